// Package searchdata plans the files of the search index.
package searchdata

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/pages/prs"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/search"
)

type builder struct{ pages.Context }

// Add plans the search index.
func Add(c pages.Context) {
	b := builder{c}
	c.AddPart(urls.SearchData, b.planSearchData).ScriptData = true
}

func (b builder) planSearchData(plan *planner.Plan) {
	in := search.Input{
		Catalog: b.Catalog, Subjects: b.Subjects(), Targets: b.searchTargets(),
		Plain: func(e *catalog.Entry) string { return b.Notes.Text(e).Plain },
	}
	in.Docs, in.Announcements = b.Manual.SearchDocs(), b.Manual.SearchAnnouncements()
	plan.AddFiles(search.Build(in))
}

// searchTargets are the pages that a query can lead to by name.
func (b builder) searchTargets() []search.Target {
	var targets []search.Target
	add := func(kind, name string, path urls.Path) {
		targets = append(targets, search.Target{Kind: kind, Name: name, Path: path})
	}
	for _, product := range b.Catalog.Products {
		if product.Name != "" {
			add("product", product.Name, urls.Product(product.Slug))
		}
		for _, release := range product.Releases {
			add("release", release.Name(), release.Path())
		}
		for _, series := range product.Series {
			add("series", planner.SeriesInQuery(series), series.Path())
		}
	}
	targets = append(targets, prs.SearchTargets(b.Context)...)
	for _, facet := range []*catalog.Facet{b.Index.Authors, b.Index.SIGs, b.Index.Components, b.Index.Tickets} {
		for _, term := range facet.Terms {
			add(facet.Slug, term.Name, term.Path())
		}
	}
	for _, sort := range b.Subjects().Sorts {
		for _, s := range sort.Subjects {
			add(sort.Slug, s.Name, s.Path())
		}
	}
	return targets
}
