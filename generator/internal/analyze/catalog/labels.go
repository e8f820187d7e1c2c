package catalog

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/notes"
)

// maxDonors bounds the notes of one PR that give their labels to the others.
const maxDonors = 8

// labelEntries sets the labels of all entries. A final release often repeats the notes of its pre-releases without their
// SIGs, and an urgent note stands outside the heading of its kind.
func (c *Catalog) labelEntries() {
	type key struct {
		product *Product
		PR
	}
	keyOf := func(e *Entry) key { return key{e.Release.Owner, PR{e.Release.Repository, e.PRs[0]}} }
	donors := make(map[key][]*Entry, len(c.Entries)/2)
	for _, entry := range c.Entries {
		// A note that sums up several PRs does not say which label belongs to which.
		if len(entry.PRs) == 1 && len(donors[keyOf(entry)]) < maxDonors {
			donors[keyOf(entry)] = append(donors[keyOf(entry)], entry)
		}
	}
	parallel.Each(len(c.Entries), parallel.Cores(), func(i int) {
		entry := c.Entries[i]
		entry.SIGs, entry.Kinds, entry.Authors = entry.Note.SIGs, entry.Note.Kinds, entry.Note.Authors
		if len(entry.PRs) == 1 {
			for _, donor := range donors[keyOf(entry)] {
				entry.takeLabels(donor)
			}
		}
		if entry.isSecurityFix = kinds.IsSecurityFix(entry.Note); entry.isSecurityFix && !slices.Contains(entry.Kinds, notes.KindSecurity) {
			entry.Kinds = append(slices.Clip(entry.Kinds), notes.KindSecurity)
		}
	})
}

// takeLabels adds the donor's SIGs. It takes kinds and authors only where the entry has none: one PR may add a
// feature and fix a bug, each with a note of its own.
func (e *Entry) takeLabels(donor *Entry) {
	if donor == e {
		return
	}
	e.SIGs = lists.Union(e.SIGs, donor.Note.SIGs)
	if len(e.Authors) == 0 {
		e.Authors = donor.Note.Authors
	}
	// Within one release, "Other changes" is a choice. Between releases it often means that the labels came late.
	isUnsorted := slices.Equal(e.Kinds, []string{notes.KindOther}) && donor.Release != e.Release
	if statesKind(donor.Note) && (len(e.Kinds) == 0 || isUnsorted) {
		e.Kinds = donor.Note.Kinds
	}
}

func statesKind(note *notes.Note) bool {
	return len(note.Kinds) > 0 && note.Kinds[0] != notes.KindOther
}

// IsSecurityFix reports whether the note fixes a vulnerability, without reading its text again.
func (e *Entry) IsSecurityFix() bool { return e.isSecurityFix }

// FixesSecurity reports whether a release has an advisory or a security fix.
func (r *Release) FixesSecurity() bool {
	return len(r.Advisories) > 0 || slices.ContainsFunc(r.Entries, (*Entry).IsSecurityFix)
}
