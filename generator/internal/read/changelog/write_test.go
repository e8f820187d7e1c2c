package changelog_test

import (
	"bytes"
	"errors"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"github.com/yuin/goldmark"

	"github.com/annals/annals/generator/internal/render/export"
	"github.com/annals/annals/generator/internal/render/export/exact"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

func TestWrite(t *testing.T) {
	testkit.Cases(t, "testdata/write/*.txtar", func(t *testing.T, files afero.Fs) string {
		t.Helper()
		result := readInput(caseInput(t, files))
		var out strings.Builder
		if err := exact.Write(&out, &notes.History{Releases: result.Releases, Prefaces: result.Prefaces}); err != nil {
			t.Fatal(err)
		}
		if again := read(out.String()); len(again.Prefaces) != 1 || again.Prefaces[0].Text != result.Prefaces[0].Text {
			t.Errorf("the preface reads back as %+v", again.Prefaces)
		}
		return out.String()
	})
}

// Other sources give texts and fields that the reader never would.
func TestAnyNoteReadsBack(t *testing.T) {
	deep := []string{"a", "b", "c", "d", "e #"}
	release := &notes.Release{
		Product: "My Product", Version: notes.Unreleased, Title: "*a* [b] 2.0", EndOfLife: "2030-01",
		Sections:   []*notes.Section{{Prose: []notes.Prose{{Text: "```\nopen"}, {Text: "## 9.9.9\n\n- no note"}, {Text: "One."}, {Text: "Two."}}}},
		Advisories: []notes.Advisory{{ID: "CVE-2030-1234", Title: "A --> B", Text: "<!-- open", Score: 5, PRs: []int{1}}},
	}
	for i := range deep {
		release.Sections = append(release.Sections, &notes.Section{Path: deep[:i+1]})
	}
	for i, text := range []string{
		"", "NONE", "* a\r\n* b  ", "```\nopen", "<!-- open", "\n\n\ntwo blank lines", "---", "# 2.0.0", "    code", "see (#9)",
		"[BUGFIX] tagged", "example.com/a: v1 → v2", "a\n<!-- annals note {\"prs\":[9]} -->", "[x]: https://example.com", "[x]", "a\u00a0b",
	} {
		release.Notes = append(release.Notes, &notes.Note{
			Text: text, Section: deep[:i%6], Kinds: []string{"flake"}, PRs: []int{i + 1}, Authors: []string{"example ada"},
			SIGs: []string{"a-and-b"}, Areas: []string{"ui"}, ActionRequired: i%2 == 0, Documentation: []notes.Link{{URL: "https://example.com"}},
		}, &notes.Note{Text: text})
	}
	checkRoundTrip(t, []*notes.Release{release})
}

type brokenWriter struct{}

var errFull = errors.New("disk full")

func (brokenWriter) Write([]byte) (int, error) { return 0, errFull }

func TestWriteReportsErrors(t *testing.T) {
	if err := exact.Write(brokenWriter{}, &notes.History{}); !errors.Is(err, errFull) {
		t.Errorf("got %v", err)
	}
}

func TestWhatLooksLikeHTMLStaysText(t *testing.T) {
	const text = "Name it <rule name>, not <!-- so"
	release := &notes.Release{
		Version:  "1.0.0",
		Sections: []*notes.Section{{Prose: []notes.Prose{{Text: text}}}, {Path: []string{text}}},
		Notes:    []*notes.Note{{Text: text, Section: []string{text}}, {Text: "The last words", Section: []string{text}}},
	}
	checkRoundTrip(t, []*notes.Release{release})
	var whole bytes.Buffer
	if err := exact.Write(&whole, &notes.History{Releases: []*notes.Release{release}}); err != nil {
		t.Fatal(err)
	}
	for _, written := range [][]byte{whole.Bytes(), export.Page(release)} {
		var page strings.Builder
		if err := goldmark.Convert(written, &page); err != nil {
			t.Fatal(err)
		}
		if strings.Count(page.String(), "Name it &lt;rule name&gt;, not &lt;!-- so") != 3 || !strings.Contains(page.String(), "The last words") {
			t.Errorf("%s is shown as\n%s", written, &page)
		}
	}
}
