package evidence

import (
	"cmp"
	"context"
	"slices"
	"sort"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
)

// reach is how long before or after a commit its twin on another branch is looked for, in seconds.
// A twin of the same title is found at any distance.
const reach = 90 * 24 * 60 * 60

// linkByPatches links the commits of equal patches. Reading a patch is costly, so it looks only for the twins of cited
// commits that a later series seems to lack: first among those of the same title, then among all of their time.
func (g *graph) linkByPatches(ctx context.Context, works []*work) error {
	for _, candidatesFor := range []func([]*repo.Commit) []*repo.Commit{g.titledAs, g.madeAround} {
		sought := g.unaccounted(works)
		if err := g.linkTwins(ctx, sought, candidatesFor(sought)); err != nil {
			return err
		}
		g.spread()
	}
	return nil
}

// linkTwins reads the patches of only those commits that change the same files.
func (g *graph) linkTwins(ctx context.Context, sought, candidates []*repo.Commit) error {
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

// identity is the same for equal patches. A line or two may well be added in two places, so there the place counts too.
func identity(patch *repo.Patch) uint64 {
	const telling = 3
	if len(patch.Lines) < telling {
		return patch.ID
	}
	return patch.BareID
}

// unaccounted returns the cited commits that the newest release of some later series has in no known way.
func (g *graph) unaccounted(works []*work) (sought []*repo.Commit) {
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

// mayBeTwins is false for two commits of one branch, and for a commit that is in no release.
func (g *graph) mayBeTwins(a, b *repo.Commit) bool {
	x, y := g.reaches(nodeOf(a)), g.reaches(nodeOf(b))
	return !x.covers(y) && !y.covers(x)
}

func (g *graph) titledAs(sought []*repo.Commit) (candidates []*repo.Commit) {
	for _, c := range sought {
		isTwin := func(other *repo.Commit) bool { return len(other.Parents) == 1 && g.mayBeTwins(c, other) }
		candidates = append(candidates, only(g.units.byTitle[titleKey(g.titleOf(c))], isTwin)...)
	}
	return candidates
}

func (g *graph) madeAround(sought []*repo.Commit) (candidates []*repo.Commit) {
	byTime := slices.SortedFunc(slices.Values(sought), func(a, b *repo.Commit) int { return cmp.Compare(a.Time, b.Time) })
	for _, c := range g.Commits {
		first := sort.Search(len(byTime), func(i int) bool { return byTime[i].Time >= c.Time-reach })
		end := sort.Search(len(byTime), func(i int) bool { return byTime[i].Time > c.Time+reach })
		mayBeTwin := func(other *repo.Commit) bool { return g.mayBeTwins(c, other) }
		if len(c.Parents) == 1 && slices.ContainsFunc(byTime[first:end], mayBeTwin) {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

func (g *graph) titleOf(c *repo.Commit) string {
	if unit := g.units.byCommit[c]; unit != nil {
		return unit.Title
	}
	return c.Subject()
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
	seekers, members := map[string][]*repo.Commit{}, map[string][]*repo.Commit{}
	for _, c := range sought {
		key := keyOf(c)
		if seekers[key] == nil && key != "" {
			keys = append(keys, key)
		}
		seekers[key] = append(seekers[key], c)
	}
	for _, c := range repo.Distinct(slices.Concat(sought, candidates)) {
		key := keyOf(c)
		belongs := func(seeker *repo.Commit) bool { return c == seeker || g.mayBeTwins(c, seeker) }
		if slices.ContainsFunc(seekers[key], belongs) {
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
