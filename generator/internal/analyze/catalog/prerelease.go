package catalog

import (
	"slices"

	"github.com/annals/annals/generator/version"
)

// Unconfirmed reports whether e is in a pre-release whose changes the final releases repeat, though not this one.
func (c *Catalog) Unconfirmed(e *Entry) bool {
	return e.Release.Prerelease && c.repeatsPrereleases(e.Release.Series) && !c.ChangeOf(e).confirmedIn(e.Release.Series)
}

func (c *Catalog) repeatsPrereleases(s *Series) bool { return c.derived.repeating()[s] }

// confirmedIn reports whether a final release of the series lists the change.
func (ch *Change) confirmedIn(s *Series) bool {
	confirms := func(e *Entry) bool { return e.Release.Series == s && !e.Release.Prerelease }
	return slices.ContainsFunc(ch.Entries, confirms) || slices.ContainsFunc(ch.Mentions, confirms)
}

// findRepeatingSeries finds those whose final releases list at least half of what their pre-releases do.
// In the others a final release lists only what is new since the last candidate, and its silence says nothing.
func (c *Catalog) findRepeatingSeries() map[*Series]bool {
	// With fewer notes the share means little. Then it decides whether the final release says "since" another final one.
	const fewNotes = 5
	repeating := map[*Series]bool{}
	for _, product := range c.Products {
		for _, series := range product.Series {
			listed, confirmed := c.countPrereleaseNotes(series)
			repeatsMost := confirmed > 0 && 2*confirmed >= listed
			repeating[series] = repeatsMost || listed < fewNotes && series.FirstFinal().followsFinal()
		}
	}
	return repeating
}

// countPrereleaseNotes counts the notes of a series' pre-releases, and those of them that a final release confirms.
func (c *Catalog) countPrereleaseNotes(series *Series) (listed, confirmed int) {
	for _, release := range series.Releases {
		if !release.Prerelease {
			continue
		}
		listed += len(release.Entries)
		for _, entry := range release.Entries {
			if c.ChangeOf(entry).confirmedIn(series) {
				confirmed++
			}
		}
	}
	return listed, confirmed
}

// followsFinal reports whether r is a final release whose notes say that they go back to another.
func (r *Release) followsFinal() bool {
	previous, ok := version.Parse(r.Previous)
	return ok && !previous.IsPrerelease() && !r.Prerelease
}
