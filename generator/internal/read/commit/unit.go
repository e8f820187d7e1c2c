package commit

import (
	"regexp"
	"slices"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
)

// Unit is one piece of work: a merged PR with its commits, or a commit by itself.
type Unit struct {
	Commit *repo.Commit
	// Inner are the commits that a merge brings, except merges.
	Inner []*repo.Commit
	request
}

// Commits returns the unit's own commit, then the inner ones.
func (u *Unit) Commits() []*repo.Commit { return append([]*repo.Commit{u.Commit}, u.Inner...) }

// grouper hands each commit to one unit.
type grouper struct {
	repository forge.Repository
	// left holds the commits that no unit has yet.
	left  map[*repo.Commit]bool
	units []*Unit
}

// Units groups commits, which are newest first, and returns the units in the same order. Merges of branches are in none.
func Units(commits []*repo.Commit, repository forge.Repository) []*Unit {
	g := grouper{repository: repository, left: make(map[*repo.Commit]bool, len(commits)), units: make([]*Unit, 0, len(commits))}
	for _, commit := range commits {
		g.left[commit] = true
	}
	for _, commit := range commits {
		g.branch(commit)
	}
	slices.SortFunc(g.units, func(a, b *Unit) int { return a.Commit.Index - b.Commit.Index })
	return g.units
}

// line returns a commit and its first parents, up to the first that already has a unit.
func (g *grouper) line(tip *repo.Commit) (line []*repo.Commit) {
	for g.left[tip] {
		line = append(line, tip)
		if len(tip.Parents) == 0 {
			break
		}
		tip = tip.Parents[0]
	}
	return line
}

// branch groups the commits of a branch, oldest first, so that a merge takes only the commits that were new at its time.
func (g *grouper) branch(tip *repo.Commit) {
	line := g.line(tip)
	for _, commit := range line {
		delete(g.left, commit)
	}
	for _, commit := range slices.Backward(line) {
		unit := &Unit{Commit: commit, request: requestOf(commit, g.repository)}
		switch {
		case len(commit.Parents) < 2:
			g.units = append(g.units, unit)
		case unit.PR != 0 && !g.gathersRequests(unit):
			unit.Inner = g.take(commit.Parents[1:])
			g.units = append(g.units, unit)
		default:
			for _, side := range commit.Parents[1:] {
				g.branch(side)
			}
		}
	}
}

var longLivedBranch = regexp.MustCompile(`^(?:dev|develop|development|next|staging|alpha|beta|canary|release(?:[-/]v?[\d.x]+)?)$`)

var mergeTitle = regexp.MustCompile(`^Merge (?:branch )?\W?(?:main|master|dev|develop|stable|release\S*|v?\d\S*)\W? (?:back )?(?:in)?to \S`)

// gathersRequests recognizes the PR that merges a branch such as develop. The PRs on that branch get the notes instead.
func (g *grouper) gathersRequests(merge *Unit) bool {
	isRequest := func(commit *repo.Commit) bool { return requestOf(commit, g.repository).PR != 0 }
	isOfBranch := longLivedBranch.MatchString(merge.branch) || mergeTitle.MatchString(merge.Title)
	return isOfBranch && slices.ContainsFunc(g.line(merge.Commit.Parents[1]), isRequest)
}

// take claims the ancestors of the tips that have no unit yet, and returns them newest first, without merges.
func (g *grouper) take(tips []*repo.Commit) (taken []*repo.Commit) {
	for waiting := slices.Clone(tips); len(waiting) > 0; waiting = waiting[1:] {
		if commit := waiting[0]; g.left[commit] {
			delete(g.left, commit)
			waiting = append(waiting, commit.Parents...)
			if len(commit.Parents) < 2 {
				taken = append(taken, commit)
			}
		}
	}
	slices.SortFunc(taken, func(a, b *repo.Commit) int { return a.Index - b.Index })
	return taken
}
