package changelog_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/tools/txtar"

	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/render/export/exact"
	"github.com/annals/annals/generator/notes"
)

var (
	// mayBecomeField matches the lines whose words are not all kept as they are spelt, but in fields, or that tell of
	// the file: headings and versions, the table of contents, front matter, comments and links.
	mayBecomeField = regexp.MustCompile(`^\W*#|\d\.\d|[vV]\d|(?i:version|release)|\]\(#|<!--|\]:|\(\[#[^\n]*Z`)
	marker         = regexp.MustCompile(`zq\d+x`)
)

// withMarkers makes each Z of a text a word of its own that nothing else spells.
func withMarkers(text string) string {
	var out strings.Builder
	count := 0
	for line := range strings.Lines(text) {
		for !mayBecomeField.MatchString(line) && strings.Contains(line, "Z") && count < 200 {
			count++
			line = strings.Replace(line, "Z", fmt.Sprintf("zq%dx ", count), 1)
		}
		out.WriteString(line)
	}
	return out.String()
}

// FuzzRead checks that no text makes the reader or the writer panic, and that no word that GitHub shows is lost.
func FuzzRead(f *testing.F) {
	paths, err := filepath.Glob("testdata/read/*.txtar")
	if err != nil || len(paths) == 0 {
		f.Fatalf("no seeds (%v)", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			f.Fatal(err)
		}
		for section := range strings.SplitSeq(string(archive.Files[0].Data), "\n\n#") {
			f.Add("#" + strings.NewReplacer(" the ", " Z", " a ", " Z", "- ", "- Z").Replace(section))
		}
		f.Add(strings.ReplaceAll(string(archive.Files[0].Data), " the ", " Z"))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.ContainsAny(text, "\r\x00") {
			return // sources are decoded before they are read
		}
		checkNothingIsLost(t, text)
	})
}

func checkNothingIsLost(t *testing.T, text string) {
	t.Helper()
	changelog.ReadNote(text, "")
	text = withMarkers(text)
	result := read(text)
	if err := exact.Write(io.Discard, &notes.History{Releases: result.Releases, Prefaces: result.Prefaces}); err != nil {
		t.Fatal(err)
	}
	text = strings.NewReplacer("\u00a0", " ", "\n• ", "\n- ").Replace(text)
	_, body, _ := frontmatter.ReadLeniently("", []byte(text), "title", "version", "date")
	if string(body) != text || result.Diagnostics.Err() != nil || strings.Contains(text, "<!--") {
		return
	}
	kept := bytes.ToLower(encode(result))
	for word := range renderedWords([]byte(text)) {
		if found := marker.FindString(word); !bytes.Contains(kept, []byte(found)) {
			t.Errorf("%s is lost from %q", found, text)
		}
	}
}

// TestShuffledText puts the pieces that the recognizers look for together in ways that byte mutations seldom find.
func TestShuffledText(t *testing.T) {
	t.Parallel()
	const pull = "[#1](https://github.com/example/widget/pull/1)"
	starts := strings.Split("|||- |- |* | - |  - |    - |\t- |1. |> |  |    |      |## |### |- - |-", "|")
	pieces := strings.Split("Z|Z|Z|Z.|Z:|("+pull+", [@a](https://github.com/a))|("+pull+",|"+pull+"|(#2, @b)|(#3)|#4|by @c|in|issue|[SIG Node]|"+
		"...|.|:|,|-|(|)|[|]|`|```|`Z`|`a@1.0.0`|**|[BUGFIX]|fix(Z):|Fixed|FIXES:|Known issues|Dependencies|Added|a.b/c: v1 → v2|1.0.0|2024-01-02|"+
		"CVE-2030-1234|Changelog since v0.1.0|Unreleased|===|---|<details>|</details>|[a]|[a]: https://example.com|Thanks|abc1234:|：|。", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 1500 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(starts[random.IntN(len(starts))])
			for range random.IntN(5) {
				text.WriteString(pieces[random.IntN(len(pieces))] + " "[:min(1, random.IntN(6))])
			}
			text.WriteString("\n\n"[:1+random.IntN(2)])
		}
		checkNothingIsLost(t, text.String())
		releases := read(text.String()).Releases
		for _, release := range releases {
			for _, section := range release.Sections {
				section.Prose = nil // ragged prose may come back with other indentation
			}
		}
		checkRoundTrip(t, releases)
	}
}
