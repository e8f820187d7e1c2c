package tree

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/search"
	"github.com/annals/annals/generator/internal/render/upgradedata"
)

// versionsData is what the version switcher lists. It is a file of its own, so that no page repeats it.
func (t *Tree) versionsData(product *catalog.Product) ([]byte, error) {
	type choice struct {
		Text       string `json:"text"`
		Series     string `json:"series"`
		Path       string `json:"path"`
		Prerelease bool   `json:"prerelease,omitempty"`
	}
	choices := make([]choice, len(product.Releases))
	for i, release := range product.Releases {
		choices[i] = choice{Text: t.versionText(release), Path: release.Path().Escaped(), Prerelease: release.Prerelease}
		if release.Series != nil {
			choices[i].Series = release.Series.Name
		}
	}
	return scriptData(choices)
}

// scriptData makes a file for the scripts' loadData.
func scriptData(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	return slices.Concat([]byte("annalsData("), data, []byte(")\n")), err
}

func (t *Tree) planUpgradeData(plan *Plan) {
	files := upgradedata.Files(upgradedata.Input{
		Catalog: t.Catalog, Index: t.index, Subjects: t.subjects(), TermName: t.termName,
		HTML: func(e *catalog.Entry) string { return t.rebase(t.noteText(e).HTML, "~/") },
	})
	for _, path := range slices.Sorted(maps.Keys(files)) {
		plan.addFile(path, func() ([]byte, error) { return files[path](), nil })
	}
}

func (t *Tree) planSearchData(plan *Plan) {
	in := search.Input{
		Catalog: t.Catalog, Subjects: t.subjects(), Targets: t.searchTargets(),
		Plain: func(e *catalog.Entry) string { return t.noteText(e).Plain },
	}
	in.Docs = t.searchDocs()
	files := search.Build(in)
	for _, path := range slices.Sorted(maps.Keys(files)) {
		plan.addFile(path, func() ([]byte, error) { return files[path], nil })
	}
}

// searchDocs are the sections of the home page's text and of every version's pages.
func (t *Tree) searchDocs() (found []search.Doc) {
	add := func(m *manual, doc *docs.Page, title string, path urls.Path) {
		for _, section := range doc.Outline().Sections {
			part := search.Doc{Title: title, Path: path, Anchor: section.ID, Text: section.Text}
			if section.ID != "" {
				part.Title += " › " + section.Title
			}
			if t.hasVersions() {
				part.Manual = cmp.Or(string(m.prefix), "/")
			}
			found = append(found, part)
		}
	}
	for _, m := range t.manuals {
		if home := t.working().Home; home.File != "" {
			add(m, home, t.Title, urls.Home)
		}
		for _, doc := range m.Pages {
			if t.publishes(m, doc) {
				add(m, doc, doc.Title, m.prefix+doc.Path)
			}
		}
	}
	return found
}

// searchTargets are the pages that a query can lead to by name.
func (t *Tree) searchTargets() []search.Target {
	var targets []search.Target
	add := func(kind, name string, path urls.Path) {
		targets = append(targets, search.Target{Kind: kind, Name: name, Path: path})
	}
	for _, product := range t.Catalog.Products {
		prefix := ""
		if product.Name != "" {
			add("product", product.Name, urls.Product(product.Slug))
			prefix = product.Name + "@"
		}
		for _, release := range product.Releases {
			add("release", release.Name(), release.Path())
		}
		for _, series := range product.Series {
			add("series", prefix+series.Name, series.Path())
		}
	}
	for _, pr := range t.index.PRs {
		add("pr", numberedPR(pr).searchName(), pr.Path())
	}
	for _, issue := range t.issues().all {
		add(issueArea, numberedIssue(issue).searchName(), issue.Path())
	}
	for _, facet := range []*catalog.Facet{t.index.Authors, t.index.SIGs, t.index.Components, t.index.Tickets} {
		for _, term := range facet.Terms {
			add(facet.Slug, term.Name, term.Path())
		}
	}
	for _, sort := range t.subjects().Sorts {
		for _, s := range sort.Subjects {
			add(sort.Slug, s.Name, s.Path())
		}
	}
	return targets
}
