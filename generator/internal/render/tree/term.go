package tree

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/picture"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

const (
	// newestShown is how many notes stand on the page of a term that is split by series.
	newestShown = 40
	mostBars    = 30
)

// termPlan is a term with its notes, each change once.
type termPlan struct {
	*catalog.Term
	entries []*catalog.Entry
	changes int
	// parts are the term's notes by series. They have pages if split is set.
	parts []seriesPart
	split bool
}

// seriesPart is a term's notes in one series, or those of a product's unreleased notes.
type seriesPart struct {
	name    string
	product *catalog.Product
	series  *catalog.Series
	path    urls.Path
	entries []*catalog.Entry
	changes int
}

func (t *Tree) planFacet(plan *Plan, facet *catalog.Facet) {
	counts := make([]int, len(facet.Terms))
	crumbs := []view.Link{t.link(t.indexTitle(facet.Slug), urls.Index(facet.Slug))}
	for i, term := range facet.Terms {
		planned := t.planTerm(term)
		counts[i] = planned.changes
		t.addPage(plan, term.Path(), "term-notes", func(page *view.Page) { page.Crumbs = crumbs; t.fillTerm(page, planned) })
		if planned.split {
			for _, part := range planned.parts {
				t.planSeriesPart(plan, term, part, append(slices.Clone(crumbs), t.termLink(term)))
			}
		}
	}
	t.planTerms(plan, facet.Slug, t.indexTitle(facet.Slug), len(facet.Terms), func(i int) view.Tally {
		link := t.termLink(facet.Terms[i])
		return view.Tally{Text: link.Text, URL: link.URL, Count: t.words.Number(counts[i])}
	})
}

func (t *Tree) planTerm(term *catalog.Term) *termPlan {
	planned := &termPlan{Term: term}
	planned.entries, planned.changes = t.oncePerChange(term.Entries)
	planned.split = term.Facet == t.index.SIGs || len(t.paginate(planned.entries)) > 1
	if planned.split || term.Facet == t.index.Components {
		planned.parts = t.bySeries(term)
	}
	return planned
}

func (t *Tree) bySeries(term *catalog.Term) []seriesPart {
	var parts []seriesPart
	for rest := term.Entries; len(rest) > 0; {
		first, count := rest[0].Release, 1
		for count < len(rest) && rest[count].Release.Series == first.Series && rest[count].Release.Owner == first.Owner {
			count++
		}
		part, folder := seriesPart{name: t.releaseText(first), product: first.Owner, series: first.Series}, notes.Unreleased
		if first.Series != nil {
			part.name, folder = withProduct(first.Owner, first.Series.Name), first.Series.Name
		}
		part.path = urls.TermInSeries(term.Facet.Slug, term.Slug, first.Owner.Slug, folder)
		part.entries, part.changes = t.oncePerChange(rest[:count])
		parts, rest = append(parts, part), rest[count:]
	}
	return parts
}

func (t *Tree) planSeriesPart(plan *Plan, term *catalog.Term, part seriesPart, crumbs []view.Link) {
	pages := t.paginate(part.entries)
	for i, entries := range pages {
		t.addPage(plan, urls.Continued(part.path, i+1), "term-notes", func(page *view.Page) {
			page.Title = t.words.Text("term_in_series", "Name", t.termTitle(term), "Series", part.name)
			page.Area, page.Crumbs = term.Facet.Slug, crumbs
			page.Body = &view.Term{Size: t.words.Count("changes", part.changes), Groups: t.groups(entries), Pages: t.pageLinks(part.path, len(pages), i)}
		})
	}
}

func (t *Tree) fillTerm(page *view.Page, term *termPlan) {
	body := &view.Term{Size: t.words.Count("changes", term.changes), Upstream: t.termUpstream(term.Term), PictureHTML: t.activity(term.parts)}
	shown := term.entries
	if term.split {
		shown = t.paginate(shown[:min(len(shown), newestShown)])[0]
	}
	if term.split || body.PictureHTML != "" {
		for _, part := range term.parts {
			tally := view.Tally{Text: part.name, Count: t.words.Number(part.changes)}
			if term.split {
				tally.URL = t.Base.Link(part.path)
			}
			body.Series = append(body.Series, tally)
		}
	}
	body.Groups, body.Partial = t.groups(shown), len(shown) < len(term.entries)
	page.Title, page.Area, page.Body = t.termTitle(term.Term), term.Facet.Slug, body
	if term.Facet == t.index.SIGs {
		page.Feed = t.feedURL(term.Path())
	}
}

func (t *Tree) termUpstream(term *catalog.Term) view.Link {
	switch term.Facet {
	case t.index.Authors:
		return view.Link{Text: t.words.Text("profile"), URL: forge.Of(term.Entries[0].Release.Release).User(term.Name)}
	case t.index.Tickets:
		return view.Link{Text: t.words.Text("open_ticket", "Name", term.Name), URL: t.ticketURL(term.Entries[0], term.Name)}
	}
	return view.Link{}
}

// activity draws the changes per series, quiet series included, where all are of one product.
func (t *Tree) activity(parts []seriesPart) string {
	if len(parts) < 2 || parts[0].product != parts[len(parts)-1].product {
		return ""
	}
	changes := map[*catalog.Series]int{}
	for _, part := range parts {
		changes[part.series] = part.changes
	}
	all := parts[0].product.Series
	all = all[slices.IndexFunc(all, func(s *catalog.Series) bool { return changes[s] > 0 }):]
	all = all[:min(len(all), mostBars)]
	for changes[all[len(all)-1]] == 0 {
		all = all[:len(all)-1]
	}
	var bars []picture.Bar
	for _, series := range slices.Backward(all) {
		bars = append(bars, picture.Bar{Label: series.Name, Value: changes[series]})
	}
	if len(bars) < 2 {
		return ""
	}
	return picture.Activity(t.words.Text("picture_activity"), bars)
}
