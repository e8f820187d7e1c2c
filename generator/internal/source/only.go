package source

import (
	"cmp"

	"github.com/annals/annals/generator/notes"
)

// Only returns the result as it would be if the sources held just these of its releases, without prefaces.
// The spelling of names and the title then owe nothing to the others, so a later release cannot change a snapshot.
func (r Result) Only(releases []*notes.Release) Result {
	history := &notes.History{Releases: make([]*notes.Release, len(releases))}
	for i, release := range releases {
		own := *release
		own.Notes = make([]*notes.Note, len(release.Notes))
		for j, note := range release.Notes {
			own.Notes[j] = cmp.Or(r.respelt[note], note)
		}
		history.Releases[i] = &own
	}
	r.History, r.respelt = history, unifyCase(history.Releases)
	r.Title = r.title()
	return r
}
