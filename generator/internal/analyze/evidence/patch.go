package evidence

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/commit"
)

// maxTimeApart bounds, in seconds, the search for an equal patch on another branch.
// A commit of the same title is found at any distance.
const maxTimeApart = 90 * 24 * 60 * 60

// linkByPatches links the commits of equal patches. Reading a patch is costly, so it starts only from cited commits
// that a later series seems to lack. It tries commits of the same title first, then all that are close in time.
func (g *graph) linkByPatches(ctx context.Context, works []*work) error {
	for _, candidatesFor := range []func([]*repo.Commit) []*repo.Commit{g.withSameTitle, g.closeInTime} {
		sought := g.missingFromLaterSeries(works)
		if err := g.linkEqualPatches(ctx, sought, candidatesFor(sought)); err != nil {
			return err
		}
		g.spread()
	}
	return nil
}

// linkEqualPatches reads the patches of only those commits that change the same files.
func (g *graph) linkEqualPatches(ctx context.Context, sought, candidates []*repo.Commit) error {
	if err := g.diffs.readFiles(ctx, slices.Concat(sought, candidates)); err != nil {
		return err
	}
	var unsure []*repo.Commit
	for _, group := range g.groupByFiles(sought, candidates) {
		// Commits that turn the same contents into the same contents need not be read.
		differs := func(c *repo.Commit) bool { return !slices.Equal(g.diffs.files[c], g.diffs.files[group[0]]) }
		if slices.ContainsFunc(group, differs) {
			unsure = append(unsure, group...)
		} else {
			for _, c := range group[1:] {
				g.link(nodeOf(c), []node{nodeOf(group[0])}, true)
			}
		}
	}
	if err := g.diffs.readPatches(ctx, unsure); err != nil {
		return err
	}
	for _, c := range unsure {
		if patch := g.diffs.patches[c]; patch != nil {
			g.link(nodeOf(c), []node{g.extraNode(identity(patch))}, true)
		}
	}
	return nil
}

// identity is the same for equal patches. For a patch of one or two lines, the lines around it must be equal too.
func identity(patch *repo.Patch) uint64 {
	const minDistinctiveLines = 3
	if len(patch.Lines) < minDistinctiveLines {
		return patch.ID
	}
	return patch.BareID
}

// missingFromLaterSeries returns the cited commits that the newest release of some later series is not yet known to have.
func (g *graph) missingFromLaterSeries(works []*work) (sought []*repo.Commit) {
	for _, w := range works {
		later := make(set, g.words)
		product := g.releases[w.place].Product
		for above := g.series[w.place] - 1; above >= 0 && g.releases[above].Product == product; above = g.series[above] - 1 {
			later.add(g.series[above])
		}
		if !slices.ContainsFunc(w.nodes(), func(n node) bool { return !g.has(n).covers(later) }) {
			continue
		}
		for _, c := range g.plainCommits(w.nodes()) {
			if !g.has(nodeOf(c)).covers(later) {
				sought = append(sought, c)
			}
		}
	}
	return sought
}

// onParallelBranches is false for two commits of one branch, and for a commit that is in no release.
func (g *graph) onParallelBranches(a, b *repo.Commit) bool {
	x, y := g.reaches(nodeOf(a)), g.reaches(nodeOf(b))
	return !x.covers(y) && !y.covers(x)
}

func (g *graph) withSameTitle(sought []*repo.Commit) (candidates []*repo.Commit) {
	for _, c := range sought {
		isCandidate := func(other *repo.Commit) bool { return len(other.Parents) == 1 && g.onParallelBranches(c, other) }
		candidates = append(candidates, only(g.units.byTitle[titleKey(g.titleOf(c))], isCandidate)...)
	}
	return candidates
}

func (g *graph) closeInTime(sought []*repo.Commit) (candidates []*repo.Commit) {
	byTime := slices.SortedFunc(slices.Values(sought), func(a, b *repo.Commit) int { return cmp.Compare(a.Time, b.Time) })
	for _, c := range g.Commits {
		first := sort.Search(len(byTime), func(i int) bool { return byTime[i].Time >= c.Time-maxTimeApart })
		end := sort.Search(len(byTime), func(i int) bool { return byTime[i].Time > c.Time+maxTimeApart })
		isParallel := func(other *repo.Commit) bool { return g.onParallelBranches(c, other) }
		if len(c.Parents) == 1 && slices.ContainsFunc(byTime[first:end], isParallel) {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

func (g *graph) titleOf(c *repo.Commit) string {
	if unit := g.units.byCommit[c]; unit != nil {
		return unit.Title
	}
	return commit.Subject(c)
}

// groupByFiles returns each sought commit with those of other branches that change the same files.
func (g *graph) groupByFiles(sought, candidates []*repo.Commit) (groups [][]*repo.Commit) {
	keyOf := func(c *repo.Commit) string {
		var key strings.Builder
		for _, file := range g.diffs.files[c] {
			key.WriteString(file.Path + "\x00")
		}
		return key.String()
	}
	var keys []string
	soughtByKey, members := map[string][]*repo.Commit{}, map[string][]*repo.Commit{}
	for _, c := range sought {
		key := keyOf(c)
		if soughtByKey[key] == nil && key != "" {
			keys = append(keys, key)
		}
		soughtByKey[key] = append(soughtByKey[key], c)
	}
	for _, c := range repo.Distinct(slices.Concat(sought, candidates)) {
		key := keyOf(c)
		belongs := func(wanted *repo.Commit) bool { return c == wanted || g.onParallelBranches(c, wanted) }
		if slices.ContainsFunc(soughtByKey[key], belongs) {
			members[key] = append(members[key], c)
		}
	}
	for _, key := range keys {
		if len(members[key]) > 1 {
			groups = append(groups, members[key])
		}
	}
	return groups
}
