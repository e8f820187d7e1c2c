// Package prs plans the pages of pull requests and issues, and their indexes.
package prs

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

type builder struct{ pages.Context }

// Add plans the pages of pull requests and issues.
func Add(c pages.Context) {
	b := builder{c}
	c.AddPart(urls.PRIndex, b.planPRs)
	c.AddPart(urls.IssueIndex, b.planIssues)
}

func (b builder) planPRs(plan *planner.Plan) {
	prs := b.Index.PRs
	all := make([]numbered, len(prs))
	for i, pr := range prs {
		all[i] = numberedPR(pr)
	}
	b.planNumbered(plan, "pr", all, func(i int, crumbs []view.Link) {
		b.AddPage(plan, all[i].path, "pr", func(page *view.Page) { page.Crumbs = crumbs; b.fillPR(page, prs[i]) })
	})
}

func numberedPR(pr *catalog.PullRequest) numbered {
	sign := forge.Of(pr.Entries[0].Release.Release).PRSign()
	return numbered{PR: pr.PR, repositorySlug: pr.RepositorySlug, sign: sign, path: pr.Path(), entries: pr.Entries}
}

// representative picks, of notes in the catalog's order, the first of the highest release that is final, if one is.
func representative(entries []*catalog.Entry) *catalog.Entry {
	return entries[max(0, slices.IndexFunc(entries, func(e *catalog.Entry) bool { return e.Release.Stable() }))]
}

func (b builder) fillPR(page *view.Page, pr *catalog.PullRequest) {
	title := b.Link(numberedPR(pr).name(pr.Number), pr.Path())
	body := &view.PR{Upstream: notehtml.UpstreamPR(pr.Entries[0], pr.Number)}
	changes := slices.DeleteFunc(slices.Clone(b.Catalog.ChangesOfPR(pr.PR)), func(c *catalog.Change) bool { return b.describedElsewhere(c, pr) != nil })
	for _, shipped := range b.Catalog.ShippedPR(pr.PR) {
		product := shipped.Firsts[0].Release.Owner
		own := slices.DeleteFunc(slices.Clone(pr.Entries), func(e *catalog.Entry) bool { return e.Release.Owner != product })
		change := b.shippedFor(pr, shipped, title)
		b.addNotes(&change, title, own, ofProduct(changes, product))
		body.Changes = append(body.Changes, change)
	}
	page.Title, page.Area, page.Body = title.Text, "pr", b.withMarkup(body, b.Words.Text("open_pr"))
	page.Description = b.Notes.Excerpt(representative(pr.Entries))
}

// ofProduct returns the notes of those changes that belong to a product.
func ofProduct(changes []*catalog.Change, product *catalog.Product) (entries []*catalog.Entry) {
	for _, change := range changes {
		if change.Main.Release.Owner == product {
			entries = append(entries, change.Entries...)
		}
	}
	return entries
}

// addNotes shows each wording once, the page's own first, and from a final release if it can.
// The releases that the page does not link yet follow in a line.
func (b builder) addNotes(change *view.Change, title view.Link, own, related []*catalog.Entry) {
	var all []*catalog.Entry
	if len(own) > 0 {
		all = append(all, representative(own))
	}
	final := slices.DeleteFunc(slices.Clone(related), func(e *catalog.Entry) bool { return e.Release.Prerelease })
	all = slices.Concat(all, own, final, related)
	wordings := b.distinctWordings(all)
	linked := map[string]bool{}
	link := func(to view.Link) (isNew bool) {
		page, _, _ := strings.Cut(to.URL, "#")
		isNew, linked[page] = !linked[page], true
		return isNew
	}
	for _, arrival := range change.Arrivals {
		link(arrival.Release)
	}
	for _, listed := range change.AlsoListed {
		link(listed)
	}
	for _, entry := range wordings {
		change.Notes = append(change.Notes, b.Notes.OnPRPage(entry, title, len(wordings) > 1))
		if len(wordings) > 1 {
			link(b.NoteLink(entry))
		}
	}
	for _, entry := range all {
		if listed := b.NoteLink(entry); link(listed) {
			change.AlsoListed = append(change.AlsoListed, listed)
		}
	}
}

func (b builder) distinctWordings(entries []*catalog.Entry) []*catalog.Entry {
	seen := map[catalog.Wording]bool{}
	return slices.DeleteFunc(slices.Clone(entries), func(e *catalog.Entry) bool {
		key := b.Catalog.WordingOf(e)
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

// shipped lists where a change shipped. title is the link to the page itself, which no row repeats.
func (b builder) shipped(shipped catalog.Shipped, title view.Link) view.Change {
	change := view.Change{Heading: b.Words.Text("first_released"), AllSince: b.ReleaseLink(shipped.AllSince)}
	if len(shipped.Firsts) > 1 {
		change.Heading = b.Words.Text("first_in_each")
	}
	var reached []*catalog.Release
	for _, first := range shipped.Firsts {
		arrival := b.Arrival(first.Release)
		arrival.Proof = b.ProofLink(first.Release, first.Commit)
		if first.Entry.Release == first.Release {
			arrival.Release = b.NoteLink(first.Entry)
		}
		if pr := b.PRLink(first.Release, first.PR); first.PR != 0 && pr.URL != title.URL {
			arrival.PR = pr
		}
		switch {
		case first.Release.Prerelease && first.Inferred:
			arrival.Remark = b.Words.Text("prerelease_only") + "; " + b.Words.Text("inferred")
		case first.Release.Prerelease:
			arrival.Remark = b.Words.Text("prerelease_only")
		case first.Inferred:
			arrival.Remark = b.Words.Text("inferred")
		}
		change.Arrivals, reached = append(change.Arrivals, arrival), append(reached, first.Release)
	}
	for _, revert := range shipped.Reverts {
		change.Reverts = append(change.Reverts, b.RevertLink(revert))
	}
	if len(reached) == 1 && reached[0] == shipped.AllSince && len(shipped.Reverts) == 0 && change.Arrivals[0].Remark == "" {
		change.Arrivals[0].Remark, change.AllSince = b.Words.Text("and_all_since"), view.Link{}
	}
	pages.DrawArrivals(change.Arrivals, reached, shipped.Reverts...)
	return change
}
