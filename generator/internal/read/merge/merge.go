// Package merge joins the parts that several documents have of one release.
package merge

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/krel"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

var (
	listedTwice  = diag.Define("release-twice", diag.Warning)
	copyDiffers  = diag.Define("copy-differs", diag.Warning)
	bodyNotShown = diag.Define("github-body-unused", diag.Info)
)

// merger makes one release of its parts.
type merger struct {
	product         string
	includeJSONOnly bool
	paths           map[string]string
	corrections     corrections
	parts           map[format.Role][]product.Part
	draft           *draft
	diagnostics     diag.List
}

// merged is a release with all that it was made from. Loads share it, so nothing changes it afterwards.
type merged struct {
	parts           []product.Part
	maps            []*format.Document
	includeJSONOnly bool

	release     *notes.Release
	diagnostics diag.List
}

// Cache holds releases by their first part.
type Cache map[product.Part]*merged

// Product merges a product's releases, and returns shallow copies that the caller may change. It reuses the unchanged ones
// in last, and stores all in next.
func Product(p *product.Product, cfg *config.Config, paths map[string]string, last, next Cache) ([]*notes.Release, diag.List) {
	mapFiles := mapFilesOf(p.Documents)
	maps, results := correctionsOf(mapFiles), make([]*merged, len(p.Listings))
	parallel.Each(len(results), parallel.Cores(), func(i int) {
		parts, include := p.Listings[i], cfg.Krel.IncludeJSONOnly
		if old := last[parts[0]]; old != nil && old.release.Product == p.Name &&
			slices.Equal(old.parts, parts) && slices.Equal(old.maps, mapFiles) && old.includeJSONOnly == include {
			results[i] = old
			return
		}
		m := merger{product: p.Name, includeJSONOnly: include, paths: paths, corrections: maps}
		release := m.merge(parts)
		results[i] = &merged{parts, mapFiles, include, release, m.diagnostics}
	})
	releases, found := make([]*notes.Release, len(results)), make([]diag.List, len(results))
	for i, result := range results {
		next[result.parts[0]], releases[i], found[i] = result, new(*result.release), result.diagnostics
	}
	shareRepository(releases, results)
	return releases, append(oncePerFile(slices.Concat(found...), copyDiffers, bodyNotShown), maps.unused(p.Listings, paths)...)
}

// shareRepository gives the most common repository, and its forge, to the releases that name none. It leaves exported
// releases as they are.
func shareRepository(releases []*notes.Release, origins []*merged) {
	repository, stated := forge.Commonest(releases), ""
	for _, release := range releases {
		if release.Repository == repository {
			stated = cmp.Or(stated, release.Forge)
		}
	}
	for i, release := range releases {
		if product.LeadingRole(origins[i].parts) != format.WholeCopy && cmp.Or(release.Repository, repository) == repository {
			release.Repository, release.Forge = repository, cmp.Or(release.Forge, stated)
		}
	}
}

func (m *merger) merge(parts []product.Part) *notes.Release {
	m.parts = map[format.Role][]product.Part{}
	for _, p := range parts {
		m.parts[p.Doc.Role] = append(m.parts[p.Doc.Role], p)
	}
	leader := product.LeadingRole(parts)
	if leader == format.WholeCopy {
		m.chooseCopy()
	}
	m.draft = newDraft(m.parts[leader][0].Release)
	m.draft.release.Product = m.product
	for i, p := range m.parts[leader] {
		if i > 0 {
			m.reportTwice(m.parts[leader][0], p)
		}
		m.addPart(p)
	}
	if leader.Outranks(format.Supplement) {
		m.addSupplements()
	}
	if leader.Outranks(format.Labels) && len(m.parts[format.Labels]) > 0 {
		m.addKrel()
	}
	m.corrections.addAdvisories(m.draft, parts)
	if leader != format.WholeCopy {
		m.checkNotes()
	}
	assignIDs(m.draft.release)
	return m.draft.release
}

// addPart adds a part, corrected by the maps. If the release has krel's JSON, only that is corrected: krel has already
// applied the maps to its Markdown, and people edit it afterwards.
func (m *merger) addPart(p product.Part) {
	list := copyNotes(p.Notes)
	if p.Doc.Role == format.Labels || len(m.parts[format.Labels]) == 0 {
		for i, hidden := range m.corrections.apply(list, p) {
			if hidden {
				list[i] = nil
			}
		}
	}
	if p.Doc.Role == format.Labels {
		m.addEntries(slices.DeleteFunc(list, func(note *notes.Note) bool { return note == nil }))
		return
	}
	m.draft.add(p.Release, list)
}

func (m *merger) addEntries(list []*notes.Note) {
	m.draft.add(&notes.Release{Sections: krel.Arrange(list), Notes: list}, list)
}

// copyNotes makes notes whose fields may be set. Their lists are still shared: replace one, never write to it.
func copyNotes(list []*notes.Note) []*notes.Note {
	copies, pointers := make([]notes.Note, len(list)), make([]*notes.Note, len(list))
	for i, note := range list {
		copies[i], pointers[i] = *note, &copies[i]
	}
	return pointers
}

// reportTwice warns of a release that is listed twice, unless it is split over files on purpose, as in a folder named
// 1.2.0.
func (m *merger) reportTwice(first, again product.Part) {
	inPieces := again.Version == notes.Unreleased || again.Version == again.Doc.Implied.Version && again.Doc.Implied.Origin != discover.FromFileName
	if inPieces && first.Doc != again.Doc {
		return
	}
	m.diagnostics = append(m.diagnostics, listedTwice.At(again.Doc.Path, again.Source.Line,
		"%s is listed twice, here and at %s:%d; the two are shown as one", again.Version, first.Doc.Path, first.Source.Line).
		WithFix("Correct the version, or join them. If they belong to different projects, give each a [[product]] in annals.toml."))
}

// chooseCopy picks one of the exports and snapshots that hold the release, since each is complete. It prefers the one in
// which the release is the newest.
func (m *merger) chooseCopy() {
	copies := m.parts[format.WholeCopy]
	best := copies[max(0, slices.IndexFunc(copies, func(p product.Part) bool { return p.Doc.Releases[0] == p.Release }))]
	m.parts[format.WholeCopy] = []product.Part{best}
	for _, other := range copies {
		if !slices.EqualFunc(best.Notes, other.Notes, func(a, b *notes.Note) bool { return a.Text == b.Text }) {
			m.diagnostics = append(m.diagnostics, copyDiffers.At(other.Doc.Path, 0,
				"its notes of %s differ from those in %s, which are used", other.Version, best.Doc.Path).
				WithFix("Leave out of the sources the one that is out of date."))
		}
	}
}

// addSupplements adds what the changelog lacks from sources such as GitHub. Their text usually repeats the changelog, so
// it is used only for an empty release.
func (m *merger) addSupplements() {
	for _, p := range m.parts[format.Supplement] {
		if m.draft.isEmpty() {
			m.addPart(p)
			continue
		}
		facts := *p.Release
		facts.Notes, facts.Sections, facts.Dependencies, facts.Advisories = nil, nil, nil, nil
		m.draft.add(&facts, nil)
		if len(p.Notes) > 0 {
			m.diagnostics = append(m.diagnostics, bodyNotShown.At(p.Doc.Path, 0,
				"where another source has the same release, as it has %s, its text is shown, and this file adds only dates, links and downloads", p.Version))
		}
	}
}

// oncePerFile keeps only the first of a file's diagnostics of each of the codes.
func oncePerFile(list diag.List, codes ...diag.Code) diag.List {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(list, func(d diag.Diagnostic) bool {
		key := [2]string{d.File, d.Code}
		again := seen[key]
		seen[key] = slices.ContainsFunc(codes, func(code diag.Code) bool { return code.Name == d.Code })
		return again
	})
}
