package changelog

import (
	"strings"

	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/version"
)

// MissedHeading is a line that looks like the heading of a release, but was not read as one.
type MissedHeading struct {
	Version string
	Line    int
	// Dated says that the line has a date too, which a mere mention of a version seldom has.
	Dated bool
}

// findMissedHeadings looks at the text itself, so that it also sees what the parser has misread.
func (r *reader) findMissedHeadings() (missed []MissedHeading) {
	known := map[string]bool{}
	for _, d := range r.result.Drafts {
		for _, name := range append([]string{d.Release.Version}, d.Release.Aliases...) {
			known[keyOf(name)] = true
		}
	}
	foundNone := r.isExcerpt && r.in.Version == ""
	for _, h := range heading.OutsideLists(r.in.Text) {
		if h.Wordy && !foundNone || h.ByDate || !strings.Contains(h.Version(), ".") {
			continue
		}
		if known[keyOf(h.Version())] || known[keyOf(heading.FinalOf(h.Version()))] {
			continue
		}
		// "Go 1.21 (2023-08-08)" is a subject, unless the releases have that name too, or none was found.
		isOwnName := h.Project == "" || foundNone || strings.EqualFold(h.Project, r.project)
		if h.IsSure() || h.IsDated() && isOwnName {
			known[keyOf(h.Version())] = true
			missed = append(missed, MissedHeading{Version: h.Version(), Line: h.Number, Dated: h.IsDated()})
		}
	}
	return missed
}

func keyOf(name string) string {
	v, _ := version.Parse(name)
	return v.Key()
}
