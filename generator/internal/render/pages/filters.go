package pages

import (
	"cmp"
	"maps"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/view"
)

// Tally counts notes by the terms of a facet. Kinds come commonest first, and other terms in the order of their slugs.
func (c Context) Tally(entries []*catalog.Entry, facet notehtml.Labelling) (tallies []view.Tally) {
	counts := map[*catalog.Term]int{}
	for _, entry := range entries {
		for _, name := range facet.Names(entry) {
			counts[facet.Term(name)]++
		}
	}
	terms := slices.SortedFunc(maps.Keys(counts), func(a, b *catalog.Term) int { return cmp.Compare(a.Slug, b.Slug) })
	if facet.Facet == c.Index.Kinds {
		slices.SortStableFunc(terms, func(a, b *catalog.Term) int { return counts[b] - counts[a] })
	}
	for _, term := range terms {
		link := c.TermLink(term)
		tallies = append(tallies, view.Tally{Text: link.Text, URL: link.URL, Value: term.Slug, Count: c.Words.Number(counts[term])})
	}
	return tallies
}

// Filters offers words, and those of the facets that some of the notes have.
func (c Context) Filters(entries []*catalog.Entry, facets ...notehtml.Labelling) *view.Filters {
	const fewNotes = 12
	filters := &view.Filters{Few: len(entries) <= fewNotes}
	for _, facet := range facets {
		if options := c.Tally(entries, facet); len(options) > 0 {
			filters.Facets = append(filters.Facets, view.Filter{
				Name: facet.Slug, Label: c.Words.Text(facet.Slug), Any: c.Words.Text("any_" + facet.Slug), Options: options,
				OptionsHTML: notehtml.FilterOptions(options),
			})
		}
	}
	return filters
}
