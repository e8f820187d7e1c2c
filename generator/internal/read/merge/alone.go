package merge

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

// Alone returns some releases as they would be merged if the sources held no others, and the documents that hold them.
func (m Cache) Alone(releases []*notes.Release, paths map[string]string) (*notes.History, []*format.Document) {
	origins := m.of(releases)
	var parts []product.Part
	for _, origin := range origins {
		parts = append(parts, origin.parts...)
	}
	alone := resolveAlone(parts)
	history := &notes.History{Releases: make([]*notes.Release, len(releases))}
	for i, origin := range origins {
		own := *origin.with(alone, paths)
		own.Date, own.EndOfLife, own.Support = releases[i].Date, releases[i].EndOfLife, releases[i].Support
		own.AppVersion = releases[i].AppVersion
		history.Releases[i] = &own
	}
	shareRepository(history.Releases, origins)
	documents := make([]*format.Document, len(parts))
	for i, p := range parts {
		documents[i] = p.Doc
	}
	UnifyCase(history.Releases)
	return history, documents
}

// of returns the parts and maps that each release was made from.
func (m Cache) of(releases []*notes.Release) []*merged {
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

// with merges the release again, with some of its parts replaced.
func (m *merged) with(replacements map[product.Part]product.Part, paths map[string]string) *notes.Release {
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

// resolveAlone reads each part again, with the repository inferred from these parts alone. It returns the parts that
// change by that.
func resolveAlone(parts []product.Part) map[product.Part]product.Part {
	links := map[*format.Document]*credit.Evidence{}
	drafts := map[product.Part]*changelog.Draft{}
	for _, p := range parts {
		if len(p.Doc.Drafts) == 0 {
			continue
		}
		drafts[p] = p.Doc.Drafts[slices.Index(p.Doc.Releases, p.Release)]
		links[p.Doc] = cmp.Or(links[p.Doc], &credit.Evidence{})
		links[p.Doc].Add(drafts[p].Evidence)
	}
	replacements := map[product.Part]product.Part{}
	for p, draft := range drafts {
		if repository := p.Doc.Input(nil).FindRepository(*links[p.Doc]); repository != forge.Of(p.Release) {
			replacements[p] = product.Part{Release: p.Doc.ResolveDraft(draft, repository), Doc: p.Doc}
		}
	}
	return replacements
}
