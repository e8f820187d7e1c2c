package prs

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/view"
)

// A crowded change may have a PR for each of its notes. Only the page of one of them shows all of it, and the others
// lead there, or these pages would grow with the square of the change.

// leadingPR is the PR of a change's highest note that has one, or nil.
func (b builder) leadingPR(change *catalog.Change) *catalog.PullRequest {
	for _, entry := range slices.Backward(change.Entries) {
		if len(entry.PRs) > 0 {
			return b.Index.PullRequest(entry.Release.Repository, entry.PRs[0])
		}
	}
	return nil
}

// describedElsewhere returns the PR whose page describes a change instead of that of pr, or nil.
func (b builder) describedElsewhere(change *catalog.Change, pr *catalog.PullRequest) *catalog.PullRequest {
	if !notehtml.IsCrowded(change) {
		return nil
	}
	if leading := b.leadingPR(change); leading != pr {
		return leading
	}
	return nil
}

// shippedFor shows where a PR shipped. Of a change that is described elsewhere, it keeps the series of the PR's own notes.
func (b builder) shippedFor(pr *catalog.PullRequest, shipped catalog.Shipped, title view.Link) view.Change {
	ownSeries := map[*catalog.Series]bool{}
	for _, entry := range pr.Entries {
		ownSeries[entry.Release.Series] = true
	}
	var elsewhere *catalog.PullRequest
	shipped.Firsts = slices.DeleteFunc(slices.Clone(shipped.Firsts), func(first catalog.Arrival) bool {
		other := b.describedElsewhere(b.Catalog.ChangeOf(first.Entry), pr)
		if other == nil || ownSeries[first.Release.Series] {
			return false
		}
		elsewhere = other
		return true
	})
	change := b.shipped(shipped, title)
	if elsewhere != nil {
		change.AllArrivals = b.Link(b.Words.Text("all_arrivals"), elsewhere.Path())
	}
	return change
}
