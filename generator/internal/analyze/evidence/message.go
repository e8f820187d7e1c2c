package evidence

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/commit"
)

// linkByMessages records what commits say of each other: merges, picks and reverts.
func (g *graph) linkByMessages() {
	for _, c := range g.Commits {
		g.linkPick(c)
	}
	for _, unit := range g.units.all {
		g.link(nodeOf(unit.Commit), nodesOf(unit.Inner), true)
		g.linkPickedRequests(unit)
	}
	g.applyReverts()
}

func nodesOf(commits []*repo.Commit) (nodes []node) {
	for _, c := range commits {
		nodes = append(nodes, nodeOf(c))
	}
	return nodes
}

func (g *graph) linkPick(c *repo.Commit) {
	var originals []node
	for _, hash := range commit.PickedFrom(c) {
		if original := g.Find(hash); original != nil {
			originals = append(originals, nodeOf(original))
		} else {
			originals = append(originals, g.extraNode(hash))
		}
	}
	// A squash lists its commits as "* subject". With more of those than picks, the message may list a whole branch of
	// which little was taken, so it proves nothing.
	if len(originals) > 0 && strings.Count(c.Message, "\n* ") <= len(originals)+g.starsIn(originals) {
		g.link(nodeOf(c), originals, true)
	}
}

func (g *graph) starsIn(nodes []node) (count int) {
	for _, n := range nodes {
		if g.isCommit(n) {
			count += strings.Count(g.Commits[n].Message, "\n* ")
		}
	}
	return count
}

// linkPickedRequests follows "cherry pick of #12", and subjects that are repeated with their numbers.
func (g *graph) linkPickedRequests(unit *commit.Unit) {
	whole := nodeOf(unit.Commit)
	var originals []node
	picked := unit.PickOf()
	for _, number := range picked {
		if known := g.units.byPR[number]; len(known) > 0 {
			originals = append(originals, nodeOf(known[0].Commit))
		}
	}
	g.link(whole, originals, len(originals) == len(picked))

	quotes := unit.Quotes()
	if unit.PR != 0 {
		quotes = append(quotes, commit.Quote{PR: unit.PR, Title: unit.Title})
	}
	for _, quote := range quotes {
		known := g.units.byPR[quote.PR]
		at := slices.IndexFunc(known, func(other *commit.Unit) bool { return other != unit && other.Title == quote.Title })
		if at >= 0 && quote.Title != "" {
			g.link(whole, []node{nodeOf(known[at].Commit)}, strings.Contains(unit.Title, quote.Title))
		}
	}
}

// applyReverts takes the work of a commit from the releases that have its revert.
// It starts with the newest, so that a revert counts only where it is not itself reverted.
func (g *graph) applyReverts() {
	for _, c := range g.Commits {
		for _, target := range g.targetsOf(c) {
			for _, n := range g.undoneWith(target) {
				if g.reverted[n] == nil {
					g.reverted[n] = make(set, g.words)
				}
				g.reverted[n].gain(g.has(nodeOf(c)), nil)
				g.has(n).remove(g.reverted[n])
			}
		}
	}
}

// targetsOf returns what a commit reverts: by hash, by PR, and by title on its own branch, since a picked revert names
// the hash of another branch.
func (g *graph) targetsOf(c *repo.Commit) (targets []*repo.Commit) {
	for _, hash := range commit.Reverted(c) {
		if target := g.Find(hash); target != nil {
			targets = append(targets, target)
		}
	}
	unit := g.units.byCommit[c]
	if unit == nil {
		return targets
	}
	undone, isRevert := unit.Undoes()
	if !isRevert {
		return targets
	}
	for _, other := range g.units.byPR[undone.PR] {
		targets = append(targets, other.Commit)
	}
	isAncestor := func(other *repo.Commit) bool {
		return other.Index > c.Index && g.reaches(nodeOf(other)).covers(g.reaches(nodeOf(c)))
	}
	alike := g.units.byTitle[titleKey(undone.Title)]
	if at := slices.IndexFunc(alike, isAncestor); at >= 0 && !slices.ContainsFunc(targets, isAncestor) {
		targets = append(targets, alike[at])
	}
	return targets
}

// undoneWith returns what a revert of the commit undoes: itself, and the commits that it merges or the merge that brings it.
func (g *graph) undoneWith(c *repo.Commit) []node {
	nodes := []node{nodeOf(c)}
	if unit := g.units.byCommit[c]; unit != nil {
		nodes = append(nodes, nodesOf(unit.Inner)...)
	} else if merge := g.units.mergeOf[c]; merge != nil {
		nodes = append(nodes, nodeOf(merge))
	}
	return nodes
}
