package catalog

import (
	"fmt"
	"slices"

	"github.com/annals/annals/generator/notes"
)

// mostTried bounds the earlier changes of a PR that a note is tried with, and the notes of each.
const mostTried = 8

// joinByPR joins the notes of one PR, but for sequels.
func (j *joiner) joinByPR() {
	sequels := map[int32][]int32{}
	for _, entry := range slices.Backward(j.Entries) {
		if len(entry.PRs) != 1 {
			continue
		}
		first := j.node(j.keyOf(entry, entry.PRs[0]))
		later := sequels[first]
		nodes := append([]int32{first}, later[max(0, len(later)-mostTried):]...)
		at := slices.IndexFunc(nodes, func(node int32) bool { return !j.isSequel(entry, j.members[j.root(node)]) })
		if at < 0 {
			at, nodes = len(nodes), append(nodes, j.newNode(entry.PRs[0]))
			sequels[first] = append(later, nodes[at])
		}
		j.join(nodes[at], int32(entry.Index))
	}
}

// isSequel reports whether a note tells of something else under a number that has already shipped, as notes do that
// cite a tracking issue. Joined to the old notes, it would be left out of the upgrade that brings it.
func (j *joiner) isSequel(entry *Entry, earlier []*Entry) bool {
	earlier = earlier[:min(len(earlier), mostTried)]
	if !slices.ContainsFunc(earlier, func(e *Entry) bool { return j.shippedBefore(e, entry) }) {
		return false
	}
	texts := j.derived.texts()
	return !slices.ContainsFunc(earlier, func(e *Entry) bool {
		old, text := texts[e.Index], texts[entry.Index]
		return old.Key == text.Key || old.Resembles(text) && !otherKinds(e, entry)
	})
}

// otherKinds reports whether both notes state kinds, and none in common.
func otherKinds(a, b *Entry) bool {
	states := func(e *Entry) bool { return len(e.Kinds) > 0 && e.Kinds[0] != notes.KindOther }
	return states(a) && states(b) && !slices.ContainsFunc(a.Kinds, func(kind string) bool { return slices.Contains(b.Kinds, kind) })
}

// shippedBefore reports whether a is in an earlier final release that the release of b contains.
func (c *Catalog) shippedBefore(a, b *Entry) bool {
	return !a.Release.Prerelease && a.Release != b.Release && c.Contains(b.Release, a.Release)
}

func (j *joiner) joinConfigured() {
	for _, list := range j.Config.Changes.Join {
		firstInScope := map[int]int32{}
		for _, entry := range j.Entries {
			if !slices.ContainsFunc(entry.PRs, func(number int) bool { return slices.Contains(list, number) }) {
				continue
			}
			scope := j.scopeOf(entry)
			if _, known := firstInScope[scope]; !known {
				firstInScope[scope] = int32(entry.Index)
			}
			j.join(firstInScope[scope], int32(entry.Index))
		}
	}
}

// joinCherryPicks joins a pick and its original. A PR that picks several is left alone: it would make one change of
// unrelated fixes. It counts as a mention of each.
func (j *joiner) joinCherryPicks() {
	originals := map[int32][]int{}
	var picks []*Entry
	var roots []int32
	for _, entry := range j.Entries {
		if len(entry.CherryPickOf) > 0 {
			root := j.rootOf(entry)
			originals[root] = append(originals[root], entry.CherryPickOf...)
			picks, roots = append(picks, entry), append(roots, root)
		}
	}
	for root, numbers := range originals {
		originals[root] = slices.Compact(numbers)
	}
	for i, entry := range picks {
		if numbers := originals[roots[i]]; len(numbers) == 1 {
			j.join(j.node(j.keyOf(entry, numbers[0])), int32(entry.Index))
		}
	}
}

// joinNotesOfSeveralPRs joins the notes that have the same PRs. Such a note joins the notes of its single PRs only
// where that cannot chain different work together; else it is a change of its own, and a mention of theirs.
func (j *joiner) joinNotesOfSeveralPRs() {
	type listKey struct {
		scope   int
		numbers string
	}
	first := map[listKey]int32{}
	var distinct []*Entry
	for _, entry := range j.Entries {
		if len(entry.PRs) < 2 {
			continue
		}
		key := listKey{j.scopeOf(entry), fmt.Sprint(slices.Sorted(slices.Values(entry.PRs)))}
		if node, ok := first[key]; ok && !j.isSequel(j.Entries[node], []*Entry{entry}) {
			j.join(node, int32(entry.Index))
		} else {
			first[key] = int32(entry.Index)
			distinct = append(distinct, entry)
		}
	}
	slices.SortStableFunc(distinct, func(a, b *Entry) int { return len(a.PRs) - len(b.PRs) })
	for _, entry := range distinct {
		if j.tellsOfOneWork(entry) {
			for _, number := range entry.PRs {
				j.join(j.node(j.keyOf(entry, number)), int32(entry.Index))
			}
		}
	}
}

// mostPRsOfOneWork is the number of PRs above which a note is taken for a summary.
const mostPRsOfOneWork = 3

func (j *joiner) tellsOfOneWork(entry *Entry) bool {
	if len(entry.PRs) > mostPRsOfOneWork {
		return false
	}
	var roots []int32
	for _, number := range entry.PRs {
		root := j.root(j.node(j.keyOf(entry, number)))
		if len(j.members[root]) == 0 || slices.Contains(roots, root) {
			continue
		}
		isOtherWork := func(other int32) bool { return !j.mayBeBackports(root, other) }
		if len(j.members[root]) > mostComparisons || slices.ContainsFunc(roots, isOtherWork) {
			return false
		}
		for _, member := range j.members[root] {
			overlaps := len(member.PRs) > 1 && slices.ContainsFunc(member.PRs, func(n int) bool { return !slices.Contains(entry.PRs, n) })
			if overlaps || member.Release == entry.Release || j.shippedBefore(member, entry) || j.shippedBefore(entry, member) {
				return false
			}
		}
		roots = append(roots, root)
	}
	return true
}
