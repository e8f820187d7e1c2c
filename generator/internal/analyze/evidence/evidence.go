// Package evidence finds the commits that notes describe, and works out from git which releases carry the same work.
package evidence

import (
	"context"
	"slices"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
)

// Evidence is what git shows of the notes of a history. It is safe for concurrent use.
type Evidence struct {
	works map[*notes.Note]*work
	// places holds the place of each tagged release in the sets of its graph.
	places map[*notes.Release]int
	graphs map[*notes.Release]*graph
}

// work is the commits of one note.
type work struct {
	*graph
	// place is that of the note's release.
	place int
	// own are the nodes that are new in the note's release, and originals those that it cites from other branches.
	own, originals []node
	// originalsSuffice says that a release with all the originals has the work, even if it lacks the own nodes.
	originalsSuffice bool
	// key is the same for works of the same commits, picks or patches.
	key string
}

// add looks up the notes of the releases of one checkout, which are in the order of a history.
func (e *Evidence) add(ctx context.Context, diffs *diffCache, releases []repo.Release) error {
	g := newGraph(diffs, releases)
	g.linkByMessages()
	g.spread()
	var works []*work
	for place, release := range releases {
		e.places[release.Release], e.graphs[release.Release] = place, g
		for _, note := range release.Notes {
			if w := g.workOf(note, place); w != nil {
				e.works[note], works = w, append(works, w)
			}
		}
	}
	if err := g.linkByPatches(ctx, works); err != nil {
		return err
	}
	g.diffs = new(*diffs) // as it is now: a later load adds to the original
	g.classify()
	for _, w := range works {
		w.key, w.originalsSuffice = g.keyOf(w.nodes()), w.hasOriginalOfEach()
	}
	return nil
}

func (w *work) nodes() []node {
	if len(w.own) > 0 {
		return w.own
	}
	return w.originals
}

// hasOriginalOfEach reports whether each own node can be the backport of an original, as in "Fix it (#12, #34)".
// An original that the release got through some other commit does not count: it is further work.
func (w *work) hasOriginalOfEach() bool {
	own := slices.Concat(w.own, nodesOf(w.plainCommits(w.own)))
	free := 0
	for _, n := range w.originals {
		if !w.has(n).contains(w.place) || slices.Contains(own, nodeOf(w.carrier(n, w.place))) {
			free++
		}
	}
	return len(w.originals) > 0 && free >= len(w.own)
}

// IsTagged reports whether git knows what a release has.
func (e *Evidence) IsTagged(release *notes.Release) bool {
	_, found := e.places[release]
	return found
}

// Work returns a key that is equal for the notes of the same work, or "" for a note whose commits were not found.
func (e *Evidence) Work(note *notes.Note) string {
	if w := e.works[note]; w != nil {
		return w.key
	}
	return ""
}

// Has reports whether a release of the note's product has all of the note's work.
func (e *Evidence) Has(release *notes.Release, note *notes.Note) bool {
	return e.carried(release, note) != nil
}

// Commit returns the hash of the commit by which a release has a note's work, or "" if git does not show that it has.
func (e *Evidence) Commit(release *notes.Release, note *notes.Note) string {
	if nodes := e.carried(release, note); nodes != nil {
		return e.works[note].carrier(nodes[0], e.places[release]).Hash
	}
	return ""
}

func (e *Evidence) carried(release *notes.Release, note *notes.Note) []node {
	w := e.works[note]
	place, isTagged := e.places[release]
	if w == nil || !isTagged {
		return nil
	}
	isMissing := func(n node) bool { return !w.has(n).contains(place) }
	switch {
	case len(w.own) > 0 && !slices.ContainsFunc(w.own, isMissing):
		return w.own
	case w.originalsSuffice && !slices.ContainsFunc(w.originals, isMissing):
		return w.originals
	}
	return nil
}

// Unrelated reports whether git shows two notes to describe different work. That needs commits with no file name
// or no line in common, so a backport that was reworked is still related.
func (e *Evidence) Unrelated(a, b *notes.Note) bool {
	x, y := e.works[a], e.works[b]
	if x == nil || y == nil || x.graph != y.graph || x.key == y.key {
		return false
	}
	for _, one := range x.plainCommits(slices.Concat(x.own, x.originals)) {
		for _, other := range y.plainCommits(slices.Concat(y.own, y.originals)) {
			if x.classOf(nodeOf(one)) == x.classOf(nodeOf(other)) || !x.diffs.haveNothingInCommon(one, other) {
				return false
			}
		}
	}
	return true
}

// IsAncestor reports whether the tag of one release leads to that of another. Both are tagged, and of one product.
func (e *Evidence) IsAncestor(older, newer *notes.Release) bool {
	g := e.graphs[older]
	return g.reaches(nodeOf(g.releases[e.places[older]].Tip)).contains(e.places[newer])
}
