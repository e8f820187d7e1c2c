package evidence

import (
	"fmt"
	"slices"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/commit"
)

// node is a commit, by its index. Higher numbers stand for what is in no tag: a patch, or a commit that the clone lacks.
type node int

func nodeOf(c *repo.Commit) node { return node(c.Index) }

// link says that a release with the whole also has each part. The whole is a pick or a merge, and the parts are its
// originals or its commits.
type link struct {
	whole node
	parts []node
	// isExact says that the link holds both ways: a release with all the parts has the whole.
	isExact bool
}

// graph holds the commits of one checkout, and the links between them.
type graph struct {
	*repo.History
	diffs    *diffCache
	releases []repo.Release
	// series holds, for each release, the place of the highest one of its series.
	series []int
	units  *unitIndex

	// reached holds, for each commit, the releases that have it as an ancestor. carried holds, for each node, those that
	// have its work in any way. Both store one bit set after another, and words is the length of each set.
	reached, carried []uint64
	words            int
	// reverted holds the releases that have a commit's revert.
	reverted map[node]set

	links []link
	// linksOf holds the places in links of all that name a node.
	linksOf map[node][]int
	// extra holds the nodes that are no commits, by a hash.
	extra map[any]node
	// classes is a union-find forest over the nodes of the same work.
	classes map[node]node
}

func newGraph(diffs *diffCache, releases []repo.Release) *graph {
	g := &graph{
		History: diffs.history, diffs: diffs, releases: releases, series: seriesOf(releases), words: len(releases)/wordBits + 1,
		reverted: map[node]set{}, linksOf: map[node][]int{}, extra: map[any]node{}, classes: map[node]node{},
	}
	g.reached = make([]uint64, len(g.Commits)*g.words)
	for place, release := range releases {
		g.reaches(nodeOf(release.Tip)).add(place)
	}
	for _, c := range g.Commits {
		for _, parent := range c.Parents {
			g.reaches(nodeOf(parent)).gain(g.reaches(nodeOf(c)), nil)
		}
	}
	g.carried = slices.Clone(g.reached)
	var repository forge.Repository
	if len(releases) > 0 {
		repository = forge.Of(releases[0].Release)
	}
	g.units = indexUnits(commit.Units(g.Commits, repository))
	return g
}

// reaches returns the releases whose tags have a commit as an ancestor.
func (g *graph) reaches(n node) set { return g.reached[int(n)*g.words:][:g.words] }

// has returns the releases that have the work of a node.
func (g *graph) has(n node) set { return g.carried[int(n)*g.words:][:g.words] }

func (g *graph) isCommit(n node) bool { return int(n) < len(g.Commits) }

func (g *graph) extraNode(key any) node {
	if _, known := g.extra[key]; !known {
		g.extra[key] = node(len(g.carried) / g.words)
		g.carried = append(g.carried, make(set, g.words)...)
	}
	return g.extra[key]
}

func (g *graph) link(whole node, parts []node, isExact bool) {
	if len(parts) == 0 {
		return
	}
	for _, n := range append([]node{whole}, parts...) {
		g.linksOf[n] = append(g.linksOf[n], len(g.links))
	}
	g.links = append(g.links, link{whole: whole, parts: parts, isExact: isExact})
}

// spread passes releases along the links until nothing changes. A node never gets a release that has its revert.
func (g *graph) spread() {
	common := make(set, g.words)
	for grew := true; grew; {
		grew = false
		for _, l := range g.links {
			copy(common, g.has(l.parts[0]))
			for _, part := range l.parts {
				common.keepOnly(g.has(part))
				grew = g.has(part).gain(g.has(l.whole), g.reverted[part]) || grew
			}
			grew = l.isExact && g.has(l.whole).gain(common, g.reverted[l.whole]) || grew
		}
	}
}

// carrier returns the nearest commit by which the release at a place has a node. The release must have the node.
func (g *graph) carrier(start node, place int) *repo.Commit {
	seen := map[node]bool{start: true}
	for waiting := []node{start}; len(waiting) > 0; waiting = waiting[1:] {
		n := waiting[0]
		if g.isCommit(n) && g.reaches(n).contains(place) {
			return g.Commits[n]
		}
		for _, at := range g.linksOf[n] {
			next := []node{g.links[at].whole}
			if g.links[at].whole == n && g.links[at].isExact {
				next = g.links[at].parts
			}
			for _, other := range next {
				if !seen[other] && g.has(other).contains(place) {
					seen[other], waiting = true, append(waiting, other)
				}
			}
		}
	}
	return g.releases[place].Tip
}

// classify puts the nodes of the same work in one class: a whole and its only part, and wholes of the same parts.
func (g *graph) classify() {
	// One round each for picked commits, for the PRs made of them, and for the picks of several PRs.
	const rounds = 3
	for range rounds {
		wholes := map[string]node{}
		for _, l := range g.links {
			if !l.isExact {
				continue
			}
			same := l.parts[0]
			if classes := g.classesOf(l.parts); len(classes) > 1 {
				key := fmt.Sprint(classes)
				if _, known := wholes[key]; !known {
					wholes[key] = l.whole
				}
				same = wholes[key]
			}
			if a, b := g.classOf(l.whole), g.classOf(same); a != b {
				g.classes[max(a, b)] = min(a, b)
			}
		}
	}
}

func (g *graph) classOf(n node) node {
	for {
		next, found := g.classes[n]
		if !found {
			return n
		}
		n = next
	}
}

func (g *graph) classesOf(nodes []node) []node {
	classes := make([]node, len(nodes))
	for i, n := range nodes {
		classes[i] = g.classOf(n)
	}
	slices.Sort(classes)
	return slices.Compact(classes)
}

func (g *graph) keyOf(nodes []node) string { return fmt.Sprint(g.classesOf(nodes)) }

// plainCommits returns the commits of the nodes, with those that a merge brings in its place.
func (g *graph) plainCommits(nodes []node) (commits []*repo.Commit) {
	for _, n := range nodes {
		if unit := g.units.byCommit[g.Commits[n]]; unit != nil && len(unit.Inner) > 0 {
			commits = append(commits, unit.Inner...)
		} else {
			commits = append(commits, g.Commits[n])
		}
	}
	return commits
}
