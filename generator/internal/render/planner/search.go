package planner

import (
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/render/view"
)

// SearchControls are the search page's lists. One with a single choice would narrow nothing, and is left out.
func (s *Site) SearchControls() *view.Search {
	body := &view.Search{}
	add := func(filter string, choices []view.Choice) {
		if len(choices) > 1 {
			label, all := s.Words.Text("control_"+filter), s.Words.Text("any_"+filter)
			body.Controls = append(body.Controls, view.SearchControl{Filter: filter, Label: label, All: all, Choices: choices})
		}
	}
	for _, facet := range []*catalog.Facet{s.Index.SIGs, s.Index.Kinds} {
		var choices []view.Choice
		for _, term := range facet.Terms {
			choices = append(choices, view.Choice{Text: s.TermName(term), Value: strings.ReplaceAll(strings.ToLower(term.Name), " ", "-")})
		}
		add(facet.Slug, choices)
	}
	var versions []view.Choice
	for _, product := range s.Catalog.Products {
		for _, series := range product.Series {
			versions = append(versions, view.Choice{Text: WithProduct(product, series.Name), Value: strings.ToLower(SeriesInQuery(series))})
		}
	}
	add("version", versions)
	return body
}

// SeriesInQuery returns a series as a search names it: 1.2, or cli@1.2.
func SeriesInQuery(series *catalog.Series) string {
	return config.Qualified(series.Product.Name, series.Name)
}
