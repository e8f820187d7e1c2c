package catalog

import (
	"fmt"
	"slices"
)

// joiner gathers notes into sets, by union-find. Its nodes are the entries, by their index, and then the PRs.
type joiner struct {
	*Catalog
	parent []int32
	ofPR   map[prKey]int32
	scopes []int // by Release.Index
	// These hold, for the root of a set, its entries and the PRs in it that the configuration parts from others.
	members [][]*Entry
	parted  map[int32][]int
}

// prKey is a PR number in the scope of one product and one repository. Products stay apart because each has its own
// lineage, and may word its part of a PR differently.
type prKey struct{ scope, number int }

func (j *joiner) keyOf(e *Entry, number int) prKey { return prKey{j.scopes[e.Release.Index], number} }

func (c *Catalog) newJoiner() *joiner {
	nodes := 2 * len(c.Entries)
	j := &joiner{
		Catalog: c, ofPR: make(map[prKey]int32, len(c.Entries)/2), parted: map[int32][]int{},
		parent: make([]int32, len(c.Entries), nodes), members: make([][]*Entry, len(c.Entries), nodes),
	}
	for i := range c.Entries {
		j.parent[i], j.members[i] = int32(i), c.Entries[i:i+1:i+1]
	}
	scopes := map[[2]string]int{}
	for _, release := range c.Releases {
		name := [2]string{release.Product, release.Repository}
		if _, known := scopes[name]; !known {
			scopes[name] = len(scopes)
		}
		j.scopes = append(j.scopes, scopes[name])
	}
	return j
}

// joinChanges applies the joins, strongest first.
func (c *Catalog) joinChanges() *changeSet {
	links := make(chan []link)
	go func() { links <- c.linksByText() }()
	j := c.newJoiner()
	j.joinByPR()
	j.joinConfigured()
	j.joinCherryPicks()
	j.joinNotesOfSeveralPRs()
	certain := make([]int32, len(c.Entries))
	for i := range certain {
		certain[i] = j.root(int32(i))
	}
	for _, l := range <-links {
		if a, b := j.root(int32(l.a.Index)), j.root(int32(l.b.Index)); a != b && j.mayBeBackports(a, b) {
			j.join(a, b)
		}
	}
	return j.collectChanges(certain)
}

func (j *joiner) node(key prKey) int32 {
	node, ok := j.ofPR[key]
	if !ok {
		node = int32(len(j.parent))
		j.ofPR[key] = node
		j.parent, j.members = append(j.parent, node), append(j.members, nil)
		if slices.ContainsFunc(j.Config.Changes.Part, func(list []int) bool { return slices.Contains(list, key.number) }) {
			j.parted[node] = []int{key.number}
		}
	}
	return node
}

func (j *joiner) root(node int32) int32 {
	for j.parent[node] != node {
		j.parent[node] = j.parent[j.parent[node]]
		node = j.parent[node]
	}
	return node
}

// join makes one set of two, unless the configuration parts them.
func (j *joiner) join(a, b int32) {
	a, b = j.root(a), j.root(b)
	if a == b || j.keptApart(a, b) {
		return
	}
	if len(j.members[a]) < len(j.members[b]) {
		a, b = b, a
	}
	j.parent[b] = a
	j.members[a], j.members[b] = append(j.members[a], j.members[b]...), nil
	if parted := j.parted[b]; parted != nil {
		j.parted[a] = append(j.parted[a], parted...)
	}
}

func (j *joiner) keptApart(a, b int32) bool {
	for _, x := range j.parted[j.root(a)] {
		for _, y := range j.parted[j.root(b)] {
			for _, list := range j.Config.Changes.Part {
				if x != y && slices.Contains(list, x) && slices.Contains(list, y) {
					return true
				}
			}
		}
	}
	return false
}

func (j *joiner) joinByPR() {
	for _, entry := range j.Entries {
		if len(entry.PRs) == 1 {
			j.join(j.node(j.keyOf(entry, entry.PRs[0])), int32(entry.Index))
		}
	}
}

func (j *joiner) joinConfigured() {
	for _, list := range j.Config.Changes.Join {
		first := map[prKey]int32{} // by product and repository
		for _, entry := range j.Entries {
			if slices.ContainsFunc(entry.PRs, func(number int) bool { return slices.Contains(list, number) }) {
				if _, ok := first[j.keyOf(entry, 0)]; !ok {
					first[j.keyOf(entry, 0)] = int32(entry.Index)
				}
				j.join(first[j.keyOf(entry, 0)], int32(entry.Index))
			}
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
			root := j.root(int32(entry.Index))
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
		prKey
		numbers string
	}
	first := map[listKey]int32{}
	var distinct []*Entry
	for _, entry := range j.Entries {
		if len(entry.PRs) < 2 {
			continue
		}
		key := listKey{j.keyOf(entry, 0), fmt.Sprint(slices.Sorted(slices.Values(entry.PRs)))}
		if node, ok := first[key]; ok {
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
		if len(j.members[root]) > mostComparisons || slices.ContainsFunc(roots, func(other int32) bool { return !j.mayBeBackports(root, other) }) {
			return false
		}
		for _, member := range j.members[root] {
			overlaps := len(member.PRs) > 1 && slices.ContainsFunc(member.PRs, func(n int) bool { return !slices.Contains(entry.PRs, n) })
			if overlaps || member.Release == entry.Release {
				return false
			}
		}
		roots = append(roots, root)
	}
	return true
}
