// Package syntaxtest is what the tests of the parsers share.
package syntaxtest

import (
	"fmt"
	"path"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/testkit"
)

// Input returns a text as a file that includes nothing.
func Input(text string) syntax.Input {
	return syntax.Input{Path: "changes", Text: text, Clues: changelog.Clues}
}

// Open returns a file that may include the others.
func Open(tb testing.TB, files afero.Fs, name string) syntax.Input {
	tb.Helper()
	text, err := afero.ReadFile(files, name)
	if err != nil {
		tb.Fatal(err)
	}
	in := Input(string(text))
	in.Path = name
	in.Include = func(from, name string) (string, string, error) {
		name = path.Join(path.Dir(from), name)
		text, err := afero.ReadFile(files, name)
		return name, string(text), err
	}
	return in
}

// Cases parses the file of that name in each of testdata/*.txtar. Its "want" has the blocks, the diagnostics,
// and the releases that are found in those blocks.
func Cases(t *testing.T, name string, parse syntax.Parser) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		in := Open(t, files, name)
		document := parse(in)
		checkBlocks(t, document.Blocks, 0)
		return outline(document) + releasesOf(changelog.Read(changelog.Input{Path: name, Text: []byte(in.Text), Include: in.Include}, parse))
	})
}

// releasesOf shows what the heading of each release says, and the lines of its notes.
func releasesOf(result changelog.Result) string {
	var out strings.Builder
	releases, _ := changelog.Resolve(result.Drafts, forge.Repository{})
	for _, r := range releases {
		var lines []int
		for _, note := range r.Notes {
			lines = append(lines, note.Source.Line)
		}
		fmt.Fprintf(&out, "release %q date=%q title=%q previous=%q upcoming=%v notes=%v\n", r.Version, r.Date, r.Title, r.Previous, r.Upcoming, lines)
	}
	return strings.NewReplacer(` date=""`, "", ` title=""`, "", ` previous=""`, "", " upcoming=false", "", " notes=[]", "").Replace(out.String())
}

// outline shows each block with its line, and its Markdown as it would stand in a file.
func outline(document syntax.Document) string {
	var out strings.Builder
	for _, b := range document.Blocks {
		parts := []*syntax.Block{b}
		if b.Kind == syntax.List {
			parts = b.Children
		}
		for _, part := range parts {
			text := strings.ReplaceAll(syntax.Markdown(part), "  \n", "⏎\n")
			if len(part.Anchors) > 0 {
				text += " {" + strings.Join(part.Anchors, " ") + "}"
			}
			place := fmt.Sprintf("%3s │ ", strings.TrimPrefix(fmt.Sprint(part.File, ":", part.Line), ":"))
			out.WriteString(syntax.Indent(text, place, "    │ ") + "\n")
		}
	}
	for _, d := range document.Diagnostics {
		out.WriteString(d.Error() + "\n")
	}
	return out.String()
}

var renderer = goldmark.New(goldmark.WithExtensions(extension.GFM))

// HTML renders Markdown as GitHub would.
func HTML(tb testing.TB, markdown string) string {
	tb.Helper()
	var out strings.Builder
	if err := renderer.Convert([]byte(markdown), &out); err != nil {
		tb.Fatal(err)
	}
	return out.String()
}
