package evidence

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/commit"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// unitIndex finds commits by what a note may say of them. Its lists are newest first.
type unitIndex struct {
	all      []*commit.Unit
	byCommit map[*repo.Commit]*commit.Unit
	byPR     map[int][]*commit.Unit
	// byTitle also holds the commits that merges bring, and byIssue holds the commits that close an issue.
	byTitle map[string][]*repo.Commit
	byIssue map[int][]*repo.Commit
	mergeOf map[*repo.Commit]*repo.Commit
}

func indexUnits(units []*commit.Unit) *unitIndex {
	index := &unitIndex{
		all: units, byCommit: make(map[*repo.Commit]*commit.Unit, len(units)), byPR: make(map[int][]*commit.Unit, len(units)),
		byTitle: make(map[string][]*repo.Commit, len(units)), byIssue: map[int][]*repo.Commit{}, mergeOf: map[*repo.Commit]*repo.Commit{},
	}
	for _, unit := range units {
		index.byCommit[unit.Commit] = unit
		if unit.PR != 0 {
			index.byPR[unit.PR] = append(index.byPR[unit.PR], unit)
		}
		for _, c := range unit.Commits() {
			title := titleKey(unit.Title)
			if c != unit.Commit {
				index.mergeOf[c], title = unit.Commit, titleKey(commit.Subject(c))
			}
			index.byTitle[title] = append(index.byTitle[title], c)
			for _, issue := range commit.ClosedIssues(c) {
				index.byIssue[scan.Number(issue)] = append(index.byIssue[scan.Number(issue)], c)
			}
		}
	}
	delete(index.byTitle, "")
	return index
}

// titleKey is the same for a subject and for a note that repeats it.
func titleKey(title string) string {
	title = strings.ReplaceAll(strings.ReplaceAll(title, `\`, ""), "`", "")
	return strings.ToLower(strings.TrimRight(title, ". "))
}

// workOf finds the commits of a note, or returns nil. It skips those that an earlier release of the series has, since
// the note only refers to them, as in "Fix a regression from #12".
func (g *graph) workOf(note *notes.Note, place int) *work {
	before := g.finalBefore(place)
	isOld := func(c *repo.Commit) bool { return before >= 0 && g.reaches(nodeOf(c)).contains(before) }
	isNew := func(c *repo.Commit) bool { return g.reaches(nodeOf(c)).contains(place) && !isOld(c) }
	w := &work{graph: g, place: place}
	for _, cited := range g.cited(note, g.releases[place].Release) {
		if at := slices.IndexFunc(cited, isNew); at >= 0 {
			w.own = scan.AddOnce(w.own, nodeOf(cited[at]))
		} else if len(cited) > 0 && !slices.ContainsFunc(cited, isOld) {
			w.originals = scan.AddOnce(w.originals, nodeOf(cited[0]))
		}
	}
	// Only a patch release has few enough new commits for an issue to identify them.
	if len(w.nodes()) == 0 && before >= 0 {
		for _, issue := range numbersOf(note) {
			w.own = append(w.own, nodesOf(only(g.units.byIssue[issue], isNew))...)
		}
	}
	if len(w.nodes()) == 0 {
		titled := only(g.units.byTitle[titleKey(note.Text)], isNew)
		isMergeWithItsCommit := len(titled) == 2 && g.units.mergeOf[titled[1]] == titled[0]
		if len(titled) == 1 || isMergeWithItsCommit {
			w.own = nodesOf(titled[:1])
		}
	}
	if len(w.nodes()) == 0 {
		return nil
	}
	return w
}

func only(commits []*repo.Commit, keep func(*repo.Commit) bool) []*repo.Commit {
	return slices.DeleteFunc(slices.Clone(commits), func(c *repo.Commit) bool { return !keep(c) })
}

// cited returns, for each hash or number that a note gives, the commits that it may stand for.
func (g *graph) cited(note *notes.Note, release *notes.Release) (lists [][]*repo.Commit) {
	numbers := note.PRs
	if len(numbers) == 0 && !forge.Of(release).NumbersApart() {
		numbers = numbersOf(note) // /issues/12 leads to the PR, if 12 is one
	}
	for _, number := range numbers {
		var commits []*repo.Commit
		for _, unit := range g.units.byPR[number] {
			commits = append(commits, unit.Commit)
		}
		if len(commits) > 0 {
			lists = append(lists, commits)
		}
	}
	if len(lists) > 0 {
		return lists
	}
	for _, ref := range note.Refs {
		if c := g.Find(ref.ID); ref.Type == notes.RefCommit && c != nil {
			lists = append(lists, []*repo.Commit{c})
		}
	}
	return lists
}

// numbersOf returns a note's PRs and issues in its own repository.
func numbersOf(note *notes.Note) []int {
	numbers := slices.Clone(note.PRs)
	for _, ref := range note.Refs {
		if ref.Type == notes.RefIssue && ref.Repository == "" {
			numbers = append(numbers, scan.Number(ref.ID))
		}
	}
	return numbers
}

// finalBefore returns the place of the final release below one in its series, or -1.
func (g *graph) finalBefore(place int) int {
	for below := place + 1; below < len(g.releases) && g.series[below] == g.series[place]; below++ {
		if !g.releases[below].Prerelease {
			return below
		}
	}
	return -1
}

// seriesOf returns, for each release, the place of the highest one of its series.
func seriesOf(releases []repo.Release) []int {
	tops, last := make([]int, len(releases)), ""
	for place, release := range releases {
		parsed, _ := version.Parse(release.Version)
		name := release.Product + "@" + parsed.Series()
		if tops[place] = place; name == last {
			tops[place] = tops[place-1]
		}
		last = name
	}
	return tops
}
