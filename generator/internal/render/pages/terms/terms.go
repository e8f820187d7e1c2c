// Package terms plans the pages of SIGs, authors, kinds, areas, components and tickets.
package terms

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

type builder struct{ pages.Context }

// Add plans the index and the terms of every facet.
func Add(c pages.Context) {
	b := builder{c}
	for _, facet := range c.Index.Facets() {
		c.AddPart(urls.Index(facet.Slug), func(p *planner.Plan) { b.planFacet(p, facet) })
	}
}

const (
	// newestShown is how many notes are shown on the page of a term that is split by series.
	newestShown = 40
	// minFiltered is the number of notes from which a page gets a filter.
	minFiltered = 20
)

// termPlan is a term with its notes, each change once.
type termPlan struct {
	*catalog.Term
	entries []*catalog.Entry
	changes int
	// parts are the term's notes by series. They have pages if split is set.
	parts []seriesPart
	split bool
	// vulnerabilities are set for the kind "security", whose page lists the advisories too.
	vulnerabilities []*catalog.Vulnerability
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

func (b builder) planFacet(plan *planner.Plan, facet *catalog.Facet) {
	counts := make([]int, len(facet.Terms))
	crumbs := []view.Link{b.Link(b.IndexTitle(facet.Slug), urls.Index(facet.Slug))}
	for i, term := range facet.Terms {
		planned := b.planTerm(term)
		counts[i] = planned.changes
		b.AddPage(plan, term.Path(), "term-notes", func(page *view.Page) { page.Crumbs = crumbs; b.fillTerm(page, planned) })
		if planned.split {
			for _, part := range planned.parts {
				b.planSeriesPart(plan, term, part, append(slices.Clone(crumbs), b.TermLink(term)))
			}
		}
	}
	b.PlanIndex(plan, pages.Index{
		Slug: facet.Slug, Title: b.IndexTitle(facet.Slug), Size: len(facet.Terms), Changes: counts,
		Row: func(i int) view.Tally {
			link := b.TermLink(facet.Terms[i])
			return view.Tally{Text: link.Text, URL: link.URL, Count: b.Words.Number(counts[i])}
		},
	})
}

func (b builder) planTerm(term *catalog.Term) *termPlan {
	planned := &termPlan{Term: term}
	planned.entries, planned.changes = b.OncePerChange(term.Entries)
	if term.Facet == b.Index.Kinds && term.Name == notes.KindSecurity {
		planned.vulnerabilities = b.fixedVulnerabilities()
		planned.changes += len(planned.vulnerabilities)
	}
	planned.split = term.Facet == b.Index.SIGs || len(b.Paginate(planned.entries)) > 1
	if planned.split || term.Facet == b.Index.Components {
		planned.parts = b.bySeries(term)
	}
	return planned
}

func (b builder) bySeries(term *catalog.Term) []seriesPart {
	var parts []seriesPart
	for rest := term.Entries; len(rest) > 0; {
		first, count := rest[0].Release, 1
		for count < len(rest) && inOneSeries(rest[count].Release, first) {
			count++
		}
		part, folder := seriesPart{name: b.seriesName(first), product: first.Owner, series: first.Series}, notes.Unreleased
		if first.Series != nil {
			folder = first.Series.Name
		}
		part.path = urls.TermInSeries(term.Facet.Slug, term.Slug, first.Owner.Slug, folder)
		part.entries, part.changes = b.OncePerChange(rest[:count])
		parts, rest = append(parts, part), rest[count:]
	}
	return parts
}

func (b builder) planSeriesPart(plan *planner.Plan, term *catalog.Term, part seriesPart, crumbs []view.Link) {
	chunks := b.Paginate(part.entries)
	for i, entries := range chunks {
		b.AddPage(plan, urls.Continued(part.path, i+1), "term-notes", func(page *view.Page) {
			page.Title = b.Words.Text("term_in_series", "Name", b.TermTitle(term), "Series", part.name)
			page.Area, page.Crumbs = term.Facet.Slug, crumbs
			body := &view.Term{Size: b.Words.Count("changes", part.changes), Pages: b.PageLinks(part.path, len(chunks), i)}
			b.addNotes(body, term, entries)
			page.Body = body
		})
	}
}

func (b builder) fillTerm(page *view.Page, term *termPlan) {
	body := &view.Term{Size: b.Words.Count("changes", term.changes), Upstream: b.termUpstream(term.Term), PictureHTML: b.activity(term)}
	body.Advisories = b.advisories(term.vulnerabilities)
	shown := term.entries
	if term.split {
		shown = b.Paginate(shown[:min(len(shown), newestShown)])[0]
	}
	if term.split || body.PictureHTML != "" {
		for _, part := range term.parts {
			tally := view.Tally{Text: part.name, Count: b.Words.Number(part.changes)}
			if term.split {
				tally.URL = b.Base.Link(part.path)
			}
			body.Series = append(body.Series, tally)
		}
	}
	if body.Partial = len(shown) < len(term.entries); body.Partial {
		body.Groups = b.Groups(shown) // a filter would seem to search all of the term's notes
	} else {
		b.addNotes(body, term.Term, shown)
	}
	page.Title, page.Area, page.Body = b.TermTitle(term.Term), term.Facet.Slug, body
	if term.Facet == b.Index.SIGs {
		page.Feed = b.FeedURL(term.Path())
	}
}

// addNotes gives a long page a filter, and a link to the start of each series.
func (b builder) addNotes(body *view.Term, term *catalog.Term, entries []*catalog.Entry) {
	if body.Groups = b.Groups(entries); len(entries) < minFiltered {
		return
	}
	if body.Filters = b.Filters(entries, b.Notes.FilterFacets()[0]); term.Facet == b.Index.Kinds {
		body.Filters.Facets = nil
	}
	group := -1
	for i, entry := range entries {
		if i == 0 || entries[i-1].Release != entry.Release {
			group++
		}
		if i == 0 || !inOneSeries(entries[i-1].Release, entry.Release) {
			name := b.seriesName(entry.Release)
			body.Groups[group].ID = "_series-" + urls.Slug(name)
			body.Contents = append(body.Contents, view.Heading{Text: name, ID: body.Groups[group].ID})
		}
	}
}

func inOneSeries(a, b *catalog.Release) bool { return a.Series == b.Series && a.Owner == b.Owner }

func (b builder) seriesName(r *catalog.Release) string {
	if r.Series == nil {
		return b.ReleaseText(r)
	}
	return planner.WithProduct(r.Owner, r.Series.Name)
}

func (b builder) termUpstream(term *catalog.Term) view.Link {
	switch term.Facet {
	case b.Index.Authors:
		return view.Link{Text: b.Words.Text("profile"), URL: forge.Of(term.Entries[0].Release.Release).User(term.Name)}
	case b.Index.Tickets:
		return view.Link{Text: b.Words.Text("open_ticket", "Name", term.Name), URL: b.TicketURL(term.Entries[0], term.Name)}
	}
	return view.Link{}
}
