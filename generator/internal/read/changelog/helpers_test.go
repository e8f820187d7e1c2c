package changelog_test

import (
	"bytes"
	"encoding/json"
	stdhtml "html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/render/export/exact"
	"github.com/annals/annals/generator/notes"
)

// Result is a document with its references resolved.
type Result struct {
	Releases    []*notes.Release
	Prefaces    []notes.Preface
	Title       string
	Recognized  bool
	Diagnostics diag.List
}

func readInput(in changelog.Input) Result {
	found := changelog.Read(in, markdown.Parse)
	releases, warnings := changelog.Resolve(found.Drafts, in.FindRepository(found.Evidence))
	return Result{releases, found.Prefaces, found.Title, found.Recognized, append(found.Diagnostics, warnings...)}
}

func encode(value any) []byte {
	data, _ := json.Marshal(value)
	return data
}

func copies[T any](values []*T) []*T {
	out := make([]*T, len(values))
	for i, value := range values {
		out[i] = new(*value)
	}
	return out
}

func read(source string) Result {
	return readInput(changelog.Input{Path: "in.md", Name: "in.md", Text: []byte(source)})
}

func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var (
	anyTag = regexp.MustCompile(`(?s)<!--.*?-->|<[^<>]*>`)
	// pullAddress is the part of a PR's bare URL that the release's repository stands for.
	pullAddress = regexp.MustCompile(`https://github\.com/[\w.-]+/[\w.-]+/pull/`)
)

// renderedWords counts the words that a browser shows of a document, by goldmark's whole parser. It leaves out
// the headers of tables, and the links within the document that make up a table of contents.
func renderedWords(source []byte) map[string]int {
	var shown strings.Builder
	titles := map[string]bool{}
	root := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if shown.WriteByte(' '); !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *east.TableHeader, *ast.Image:
			return ast.WalkSkipChildren, nil
		case *ast.Heading:
			// A title that comes again is the same section.
			title := string(node.Lines().Value(source))
			if titles[title] {
				return ast.WalkSkipChildren, nil
			}
			titles[title] = true
		case *ast.Link:
			if bytes.HasPrefix(node.Destination, []byte("#")) && node.Parent().Parent().Kind() == ast.KindListItem {
				return ast.WalkSkipChildren, nil
			}
		case *ast.Text:
			shown.WriteString(stdhtml.UnescapeString(string(node.Segment.Value(source))))
		case *ast.AutoLink:
			shown.Write(node.Label(source))
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			shown.Write(node.Lines().Value(source))
		case *ast.HTMLBlock:
			if node.HTMLBlockType != ast.HTMLBlockType2 {
				shown.WriteString(anyTag.ReplaceAllString(string(node.Lines().Value(source)), " "))
			}
		}
		return ast.WalkContinue, nil
	})
	return count(words(pullAddress.ReplaceAllString(shown.String(), " ")))
}

func count(words []string) map[string]int {
	counts := map[string]int{}
	for _, word := range words {
		counts[word]++
	}
	return counts
}

// withoutPlaces returns the JSON of releases without what describes the file that they were read from.
func withoutPlaces(releases []*notes.Release) []string {
	var lines []string
	for _, original := range releases {
		release := *original
		release.Advisories, release.Dependencies = slices.Clone(release.Advisories), slices.Clone(release.Dependencies)
		for _, note := range copies(release.Notes) {
			note.ID, note.Source = "", notes.Position{}
			lines = append(lines, string(encode(note)))
		}
		for _, section := range copies(release.Sections) {
			section.Prose = slices.Clone(section.Prose)
			for i := range section.Prose {
				section.Prose[i].Source = notes.Position{}
			}
			if section.Anchors = nil; len(section.Path) > 0 || len(section.Prose) > 0 {
				lines = append(lines, string(encode(section)))
			}
		}
		for i := range release.Advisories {
			release.Advisories[i].Anchors, release.Advisories[i].Source = nil, notes.Position{}
		}
		slices.SortStableFunc(release.Dependencies, func(a, b notes.Dependency) int { return slices.Compare(a.Section, b.Section) })
		release.Notes, release.Sections, release.Source = nil, nil, notes.Position{}
		if release.Version == "" {
			release.Version = notes.Unreleased
		}
		lines = append(lines, string(encode(release)))
	}
	return lines
}

// checkRoundTrip writes releases and compares them with what is read back.
func checkRoundTrip(t *testing.T, releases []*notes.Release) {
	t.Helper()
	var out bytes.Buffer
	if err := exact.Write(&out, &notes.History{Releases: releases}); err != nil {
		t.Fatal(err)
	}
	again := read(out.String())
	if want, got := withoutPlaces(releases), withoutPlaces(again.Releases); !slices.Equal(want, got) {
		at := 0
		for at < min(len(want), len(got))-1 && want[at] == got[at] {
			at++
		}
		t.Errorf("read back differently, -want +got:\n%s", cmp.Diff(want[at:min(len(want), at+2)], got[min(at, len(got)):min(len(got), at+2)]))
	}
}
