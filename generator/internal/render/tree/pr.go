package tree

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/picture"
	"github.com/annals/annals/generator/internal/render/view"
)

func (t *Tree) planPRs(plan *Plan) {
	prs := t.index.PRs
	all := make([]numbered, len(prs))
	for i, pr := range prs {
		all[i] = numberedPR(pr)
	}
	t.planNumbered(plan, "pr", all, func(i int, crumbs []view.Link) {
		t.addPage(plan, all[i].path, "pr", func(page *view.Page) { page.Crumbs = crumbs; t.fillPR(page, prs[i]) })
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

func (t *Tree) fillPR(page *view.Page, pr *catalog.PullRequest) {
	body := &view.PR{Upstream: upstreamPR(pr.Entries[0], pr.Number)}
	changes := slices.DeleteFunc(slices.Clone(t.Catalog.ChangesOfPR(pr.PR)), func(c *catalog.Change) bool { return t.toldElsewhere(c, pr) != nil })
	for _, shipped := range t.Catalog.ShippedPR(pr.PR) {
		product := shipped.Firsts[0].Release.Owner
		own := slices.DeleteFunc(slices.Clone(pr.Entries), func(e *catalog.Entry) bool { return e.Release.Owner != product })
		change := t.shippedFor(pr, shipped)
		change.Notes = t.distinctNotes(own, shipped, changes)
		body.Changes = append(body.Changes, change)
	}
	page.Title, page.Area, page.Body = numberedPR(pr).name(pr.Number), "pr", body
	page.Description = markup.Shorten(t.noteText(representative(pr.Entries)).Plain, summaryLength)
}

// distinctNotes gives each wording of a change once, the PR's own first. A note names the releases that repeat it.
func (t *Tree) distinctNotes(own []*catalog.Entry, shipped catalog.Shipped, changes []*catalog.Change) []*view.Note {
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
		key := wording{t.Catalog.ChangeOf(entry), entry.Text}
		unnamed := isCrowded(key.change) && i <= len(own) && shown[key] != entry
		if shown[key] == nil {
			shown[key] = entry
		} else if !unnamed {
			continue
		}
		list = append(list, t.note(entry))
	}
	return list
}

func (t *Tree) shipped(shipped catalog.Shipped) view.Change {
	change := view.Change{AllSince: t.releaseLink(shipped.AllSince)}
	var reached []*catalog.Release
	for _, first := range shipped.Firsts {
		arrival := t.arrival(first.Release)
		arrival.Proof = t.proofLink(first.Release, first.Commit)
		if first.Entry.Release == first.Release {
			arrival.Release = t.noteLink(first.Entry)
		}
		if first.PR != 0 {
			arrival.PR = t.prLink(first.Release, first.PR)
		}
		switch {
		case first.Release.Prerelease:
			arrival.Remark = t.words.Text("prerelease_only")
		case first.Inferred:
			arrival.Remark = t.words.Text("inferred")
		}
		if first.Release.Prerelease && first.Inferred {
			arrival.Remark += "; " + t.words.Text("inferred")
		}
		change.Arrivals, reached = append(change.Arrivals, arrival), append(reached, first.Release)
	}
	for _, revert := range shipped.Reverts {
		change.Reverts = append(change.Reverts, t.revertLink(revert))
	}
	change.PictureHTML = t.branchPicture(reached, shipped.Reverts...)
	return change
}

func (t *Tree) revertLink(revert catalog.Revert) view.Link {
	key := "reverted_in"
	if revert.Partial {
		key = "partly_reverted_in"
	}
	return view.Link{Text: t.words.Text(key, "Version", t.versionText(revert.Release)), URL: t.noteLink(revert.Entry).URL}
}

func (t *Tree) arrival(r *catalog.Release) view.Arrival {
	arrival := view.Arrival{Release: t.releaseLink(r), Date: t.date(r.Date)}
	if r.Series != nil {
		arrival.Series = t.link(r.Series.Name, r.Series.Path())
	}
	return arrival
}

// branchPicture is empty for a change of one series, which a line of text tells as well.
func (t *Tree) branchPicture(reached []*catalog.Release, reverts ...catalog.Revert) string {
	reached = slices.DeleteFunc(slices.Clone(reached), func(r *catalog.Release) bool { return r.Series == nil })
	if len(reached) < 2 {
		return ""
	}
	branches := make([]picture.Branch, len(reached))
	for i, r := range reached {
		branches[i] = picture.Branch{Series: r.Series.Name, Release: r.Version, At: placeInSeries(r)}
		for _, revert := range reverts {
			if revert.Release.Series == r.Series && !revert.Partial {
				branches[i].Until = placeInSeries(revert.Release)
			}
		}
	}
	return picture.Branches(t.words.Text("picture_branches"), branches)
}

// placeInSeries goes from 0 for the first final release of a series to 1 for its last.
func placeInSeries(r *catalog.Release) float64 {
	lower, finals := 0, 0
	for _, release := range r.Series.Releases {
		if release.Prerelease {
			continue
		}
		if finals++; release.Index > r.Index {
			lower++
		}
	}
	return min(1, float64(lower)/float64(max(1, finals-1)))
}
