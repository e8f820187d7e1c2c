package catalog

import "slices"

// joiner gathers notes into sets, by union-find. Its nodes are the entries, by their index, and then the PRs.
type joiner struct {
	*Catalog
	parent []int32
	ofPR   map[prKey]int32
	scopes []int // by Release.Index
	// These hold, for the root of a set, its entries and the PRs in it that the configuration separates from others.
	members   [][]*Entry
	separated map[int32][]int
}

// prKey is a PR number in the scope of one product and one repository. Products stay apart because each has its own
// lineage, and may word its part of a PR differently.
type prKey struct{ scope, number int }

func (j *joiner) scopeOf(e *Entry) int { return j.scopes[e.Release.Index] }

func (j *joiner) keyOf(e *Entry, number int) prKey { return prKey{j.scopeOf(e), number} }

func (c *Catalog) newJoiner() *joiner {
	nodes := 2 * len(c.Entries)
	j := &joiner{
		Catalog: c, ofPR: make(map[prKey]int32, len(c.Entries)/2), separated: map[int32][]int{},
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
	j.joinByGit()
	j.joinByIssue()
	certain := make([]int32, len(c.Entries))
	for i := range certain {
		certain[i] = j.root(int32(i))
	}
	for _, l := range <-links {
		if a, b := j.rootOf(l.a), j.rootOf(l.b); a != b && j.mayBeBackports(a, b) && !j.separatedByGit(a, b) {
			j.join(a, b)
		}
	}
	return j.collectChanges(certain)
}

func (j *joiner) node(key prKey) int32 {
	node, ok := j.ofPR[key]
	if !ok {
		node = j.newNode(key.number)
		j.ofPR[key] = node
	}
	return node
}

func (j *joiner) newNode(number int) int32 {
	node := int32(len(j.parent))
	j.parent, j.members = append(j.parent, node), append(j.members, nil)
	if slices.ContainsFunc(j.Config.Changes.Part, func(list []int) bool { return slices.Contains(list, number) }) {
		j.separated[node] = []int{number}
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

func (j *joiner) rootOf(e *Entry) int32 { return j.root(int32(e.Index)) }

// join makes one set of two, unless the configuration separates them.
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
	if numbers := j.separated[b]; numbers != nil {
		j.separated[a] = append(j.separated[a], numbers...)
	}
}

// keptApart reports whether `part` under [changes] lists a PR of each set.
func (j *joiner) keptApart(a, b int32) bool {
	for _, x := range j.separated[j.root(a)] {
		for _, y := range j.separated[j.root(b)] {
			for _, list := range j.Config.Changes.Part {
				if x != y && slices.Contains(list, x) && slices.Contains(list, y) {
					return true
				}
			}
		}
	}
	return false
}
