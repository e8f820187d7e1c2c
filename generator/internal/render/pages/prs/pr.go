// Package prs plans the pages of pull requests and issues, and their indexes.
package prs

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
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
	body := &view.PR{Upstream: notehtml.UpstreamPR(pr.Entries[0], pr.Number)}
	changes := slices.DeleteFunc(slices.Clone(b.Catalog.ChangesOfPR(pr.PR)), func(c *catalog.Change) bool { return b.describedElsewhere(c, pr) != nil })
	for _, shipped := range b.Catalog.ShippedPR(pr.PR) {
		product := shipped.Firsts[0].Release.Owner
		own := slices.DeleteFunc(slices.Clone(pr.Entries), func(e *catalog.Entry) bool { return e.Release.Owner != product })
		change := b.shippedFor(pr, shipped)
		change.Notes = b.distinctNotes(own, shipped, changes)
		body.Changes = append(body.Changes, change)
	}
	page.Title, page.Area, page.Body = numberedPR(pr).name(pr.Number), "pr", body
	page.Description = markup.Shorten(b.Notes.Text(representative(pr.Entries)).Plain, notehtml.SummaryLength)
}

// distinctNotes gives each wording of a change once, the PR's own first. A note names the releases that repeat it.
func (b builder) distinctNotes(own []*catalog.Entry, shipped catalog.Shipped, changes []*catalog.Change) []*view.Note {
	type wording struct {
		change *catalog.Change
		text   string
	}
	var candidates []*catalog.Entry
	if len(own) > 0 {
		candidates = append(append(candidates, representative(own)), own...)
	}
	for _, change := range changes {
		if change.Main.Release.Owner == shipped.Firsts[0].Release.Owner {
			candidates = append(candidates, change.Entries...)
		}
	}
	var list []*view.Note
	shown := map[wording]*catalog.Entry{}
	for i, entry := range candidates {
		key := wording{b.Catalog.ChangeOf(entry), entry.Text}
		unnamed := notehtml.IsCrowded(key.change) && i <= len(own) && shown[key] != entry
		if shown[key] == nil {
			shown[key] = entry
		} else if !unnamed {
			continue
		}
		list = append(list, b.Notes.Listed(entry))
	}
	return list
}

func (b builder) shipped(shipped catalog.Shipped) view.Change {
	change := view.Change{AllSince: b.ReleaseLink(shipped.AllSince)}
	var reached []*catalog.Release
	for _, first := range shipped.Firsts {
		arrival := b.Arrival(first.Release)
		arrival.Proof = b.ProofLink(first.Release, first.Commit)
		if first.Entry.Release == first.Release {
			arrival.Release = b.NoteLink(first.Entry)
		}
		if first.PR != 0 {
			arrival.PR = b.PRLink(first.Release, first.PR)
		}
		switch {
		case first.Release.Prerelease:
			arrival.Remark = b.Words.Text("prerelease_only")
		case first.Inferred:
			arrival.Remark = b.Words.Text("inferred")
		}
		if first.Release.Prerelease && first.Inferred {
			arrival.Remark += "; " + b.Words.Text("inferred")
		}
		change.Arrivals, reached = append(change.Arrivals, arrival), append(reached, first.Release)
	}
	for _, revert := range shipped.Reverts {
		change.Reverts = append(change.Reverts, b.RevertLink(revert))
	}
	change.PictureHTML = b.BranchPicture(reached, shipped.Reverts...)
	return change
}
