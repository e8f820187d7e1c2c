package export

import (
	"testing"

	"github.com/annals/annals/generator/notes"
)

func TestSectionsOfOnePathKeepAllTheirProse(t *testing.T) {
	release := &notes.Release{Version: "1.0.0", Sections: []*notes.Section{
		{Path: []string{"Care"}, Prose: []notes.Prose{{Text: "Rinse it."}}},
		{Path: []string{"Care"}, Prose: []notes.Prose{{Text: "Dry it."}}},
	}}
	if got, want := string(Page(release)), "## 1.0.0\n\n### Care\n\nRinse it.\n\nDry it.\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
