package repo

import (
	"slices"
	"sort"
)

// byDate lists the commits as one run of git log would: of those whose child has been listed, the newest comes next.
func (h *History) byDate(tips []string) []*Commit {
	// waiting ends in the next one. Among equals that is the one that has waited longest.
	var waiting []*Commit
	enqueue := func(commit *Commit) {
		if commit != nil && !commit.queued {
			at := sort.Search(len(waiting), func(i int) bool { return waiting[i].Time >= commit.Time })
			commit.queued, waiting = true, slices.Insert(waiting, at, commit)
		}
	}
	for _, tip := range tips {
		enqueue(h.byHash[tip])
	}
	listed := make([]*Commit, 0, len(h.byHash))
	for len(waiting) > 0 {
		next := waiting[len(waiting)-1]
		listed, waiting = append(listed, next), waiting[:len(waiting)-1]
		for _, parent := range next.Parents {
			enqueue(parent)
		}
	}
	return listed
}

// childrenFirst puts children before their parents, which the order by date does not where a clock was wrong.
func childrenFirst(commits []*Commit) []*Commit {
	ordered := make([]*Commit, 0, len(commits))
	var waiting []*Commit
	for _, start := range slices.Backward(commits) {
		for waiting = append(waiting, start); len(waiting) > 0; {
			commit := waiting[len(waiting)-1]
			if at := slices.IndexFunc(commit.Parents, func(parent *Commit) bool { return !parent.placed }); at >= 0 {
				waiting = append(waiting, commit.Parents[at])
				continue
			}
			waiting = waiting[:len(waiting)-1]
			if !commit.placed {
				commit.placed, ordered = true, append(ordered, commit)
			}
		}
	}
	slices.Reverse(ordered)
	return ordered
}
