package source

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/notes"
)

// Only returns the result as it would be if the sources held just these of its releases, without prefaces.
// The repository, the spelling of names and the title then owe nothing to the others, so a later release cannot change
// a snapshot.
func (r Result) Only(releases []*notes.Release) Result {
	origins := r.merges.of(releases)
	var parts []part
	for _, origin := range origins {
		parts = append(parts, origin.parts...)
	}
	alone := resolveAlone(parts)
	history := &notes.History{Releases: make([]*notes.Release, len(releases))}
	for i, origin := range origins {
		own := *origin.with(alone, r.Paths)
		own.Date, own.EndOfLife = releases[i].Date, releases[i].EndOfLife
		history.Releases[i] = &own
	}
	shareRepository(history.Releases, origins)
	documents := make([]*document, len(parts))
	for i, p := range parts {
		documents[i] = p.doc
	}
	unifyCase(history.Releases)
	r.History, r.documentTitle = history, documentTitle(documents)
	r.Title = r.title()
	return r
}

// of returns what each of the releases was made from.
func (m merges) of(releases []*notes.Release) []*merged {
	byName := make(map[[2]string]*merged, len(m))
	for _, origin := range m {
		byName[[2]string{origin.release.Product, origin.release.Version}] = origin
	}
	origins := make([]*merged, len(releases))
	for i, release := range releases {
		origins[i] = byName[[2]string{release.Product, release.Version}]
	}
	return origins
}

// with returns the release as it is merged if some of its parts are replaced.
func (m *merged) with(replacements map[part]part, paths map[string]string) *notes.Release {
	parts := slices.Clone(m.parts)
	for i, p := range parts {
		parts[i] = cmp.Or(replacements[p], p)
	}
	if slices.Equal(parts, m.parts) {
		return m.release
	}
	again := merger{product: m.release.Product, includeJSONOnly: m.includeJSONOnly, paths: paths, corrections: correctionsOf(m.maps)}
	return again.merge(parts)
}
