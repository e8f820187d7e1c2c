package catalog

import (
	"fmt"
	"slices"
)

// maxCandidates bounds the earlier changes of a PR that a note is tried with, and the notes of each.
const maxCandidates = 8

// joinByPR joins the notes of one PR, except for follow-ups.
func (j *joiner) joinByPR() {
	followUps := map[int32][]int32{}
	for _, entry := range slices.Backward(j.Entries) {
		if len(entry.PRs) != 1 {
			continue
		}
		first := j.node(j.keyOf(entry, entry.PRs[0]))
		later := followUps[first]
		nodes := append([]int32{first}, later[max(0, len(later)-maxCandidates):]...)
		at := slices.IndexFunc(nodes, func(node int32) bool { return !j.isFollowUp(entry, j.members[j.root(node)]) })
		if at < 0 {
			at, nodes = len(nodes), append(nodes, j.newNode(entry.PRs[0]))
			followUps[first] = append(later, nodes[at])
		}
		j.join(nodes[at], int32(entry.Index))
	}
}

// isFollowUp reports whether a note cites a number that has already shipped, but describes other work:
// "Fix a crash of warm caches (#12)" after "Add warm caches (#12)". Joining the two would hide the fix from upgrades.
func (j *joiner) isFollowUp(entry *Entry, earlier []*Entry) bool {
	earlier = earlier[:min(len(earlier), maxCandidates)]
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
	isShared := func(kind string) bool { return slices.Contains(b.Note.Kinds, kind) }
	return statesKind(a.Note) && statesKind(b.Note) && !slices.ContainsFunc(a.Note.Kinds, isShared)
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

// joinNotesOfSeveralPRs joins the notes that have the same list of PRs, such as "(#5, #6)". It also joins them with
// the notes of #5 and of #6, unless those are different work. Then the list is a change of its own, which mentions both.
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
		if node, ok := first[key]; ok && !j.isFollowUp(j.Entries[node], []*Entry{entry}) {
			j.join(node, int32(entry.Index))
		} else {
			first[key] = int32(entry.Index)
			distinct = append(distinct, entry)
		}
	}
	slices.SortStableFunc(distinct, func(a, b *Entry) int { return len(a.PRs) - len(b.PRs) })
	for _, entry := range distinct {
		if j.describesOneChange(entry) {
			for _, number := range entry.PRs {
				j.join(j.node(j.keyOf(entry, number)), int32(entry.Index))
			}
		}
	}
}

// maxPRsOfOneChange is the number of PRs above which a note is taken for a summary.
const maxPRsOfOneChange = 3

// describesOneChange reports whether the PRs of a note, as in "(#5, #6)", can be one change and its backports.
func (j *joiner) describesOneChange(entry *Entry) bool {
	if len(entry.PRs) > maxPRsOfOneChange {
		return false
	}
	var roots []int32
	for _, number := range entry.PRs {
		root := j.root(j.node(j.keyOf(entry, number)))
		if len(j.members[root]) == 0 || slices.Contains(roots, root) {
			continue
		}
		isOtherWork := func(other int32) bool { return !j.mayBeBackports(root, other) }
		if len(j.members[root]) > maxComparisons || slices.ContainsFunc(roots, isOtherWork) {
			return false
		}
		for _, member := range j.members[root] {
			overlaps := len(member.PRs) > 1 && slices.ContainsFunc(member.PRs, func(n int) bool { return !slices.Contains(entry.PRs, n) })
			onOneBranch := member.Release == entry.Release || j.shippedBefore(member, entry) || j.shippedBefore(entry, member)
			if overlaps || onOneBranch {
				return false
			}
		}
		roots = append(roots, root)
	}
	return true
}
