package commit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/scan"
)

var (
	revertedCommit  = regexp.MustCompile(`This reverts\s+commit\s+([0-9a-f]{7,64})\b`)
	revertedRequest = regexp.MustCompile(`(?m)^Reverts (?:[\w.-]+/[\w.-]+)?#(\d+)\s*$`)
	// refsFooter is how Conventional Commits names the reverted commits: "Refs: 676104e, a215868".
	refsFooter = regexp.MustCompile(`(?mi)^Refs?: .*`)
	hashWord   = regexp.MustCompile(`[ ,]([0-9a-f]{7,64})\b`)
	// revertedTitle matches git's `Revert "subject"` and the `revert: subject` of Conventional Commits.
	revertedTitle = regexp.MustCompile(`^[Rr]evert(?:\([^()]*\))?!?:? +(?:"(.+)"|(.+))$`)
)

// Reverted returns the hashes that a commit says it reverts.
func Reverted(commit *repo.Commit) []string {
	if strings.Contains(commit.Message, "This reverts") {
		return scan.Submatches(revertedCommit, commit.Message)
	}
	if !strings.HasPrefix(commit.Message, "revert") && !strings.HasPrefix(commit.Message, "Revert") {
		return nil
	}
	return scan.Submatches(hashWord, refsFooter.FindString(commit.Message))
}

// Undone is what a unit says it reverts, besides hashes.
type Undone struct {
	// PR is 0 and Title empty where it does not say.
	PR    int
	Title string
}

// Undoes returns false for a unit whose title is not that of a revert.
func (u *Unit) Undoes() (Undone, bool) {
	title := u.Title
	if strings.HasPrefix(title, "[") {
		title = branchLabel.ReplaceAllString(title, "")
	}
	match := scan.MatchIf(strings.HasPrefix(title, "Revert") || strings.HasPrefix(title, "revert"), revertedTitle, title)
	if match == nil {
		return Undone{}, false
	}
	var undone Undone
	if undone.Title, undone.PR = cutNumber(match[1] + match[2]); undone.PR == 0 {
		undone.PR = numberIn(revertedRequest, bodyOf(u.Commit))
	}
	return undone, true
}

// withoutReverted drops each revert together with the units that it undoes, if all of those are among the units.
// It starts with the newest, so that the revert of a revert leaves the original standing.
func withoutReverted(units []*Unit) []*Unit {
	var older *unitIndex
	gone := map[*Unit]bool{}
	for _, unit := range units {
		undone, isTitled := unit.Undoes()
		if gone[unit] || !isTitled && !unit.isUntitledRevert() {
			continue
		}
		if older == nil {
			older = indexUnits(units)
		}
		targets := older.targetsOf(unit, undone)
		if len(targets) > 0 && !slices.ContainsFunc(targets, func(target *Unit) bool { return gone[target] }) {
			for _, target := range append(targets, unit) {
				gone[target] = true
			}
		}
	}
	return slices.DeleteFunc(units, func(unit *Unit) bool { return gone[unit] })
}

// isUntitledRevert recognizes a revert whose subject was rewritten. A squashed PR may hold one among other work.
func (u *Unit) isUntitledRevert() bool {
	if len(u.Inner) > 0 {
		return !slices.ContainsFunc(u.Inner, func(commit *repo.Commit) bool { return Reverted(commit) == nil })
	}
	return Reverted(u.Commit) != nil && !strings.Contains(u.Commit.Message, "\n* ")
}

// shortestHash is the length to which git cuts a hash.
const shortestHash = 7

type unitIndex struct {
	byHash  map[string]*Unit
	byPR    map[int]*Unit
	byTitle map[string][]*Unit
}

func indexUnits(units []*Unit) *unitIndex {
	index := &unitIndex{byHash: map[string]*Unit{}, byPR: map[int]*Unit{}, byTitle: map[string][]*Unit{}}
	for _, unit := range units {
		for _, commit := range unit.Commits() {
			index.byHash[commit.Hash[:shortestHash]] = unit
		}
		if unit.PR != 0 {
			index.byPR[unit.PR] = unit
		}
		index.byTitle[unit.Title] = append(index.byTitle[unit.Title], unit)
	}
	return index
}

// targetsOf returns nil unless the revert undoes whole units.
func (index *unitIndex) targetsOf(revert *Unit, undone Undone) (targets []*Unit) {
	if target := index.byPR[undone.PR]; target != nil && target != revert {
		return []*Unit{target}
	}
	var hashes []string
	for _, commit := range revert.Commits() {
		hashes = append(hashes, Reverted(commit)...)
	}
	isNamed := func(commit *repo.Commit) bool {
		return slices.ContainsFunc(hashes, func(hash string) bool { return strings.HasPrefix(commit.Hash, hash) })
	}
	isKept := func(commit *repo.Commit) bool { return !isNamed(commit) }
	for _, hash := range hashes {
		target := index.byHash[hash[:shortestHash]]
		if target == nil || isKept(target.Commit) && (len(target.Inner) == 0 || slices.ContainsFunc(target.Inner, isKept)) {
			return nil
		}
		targets = append(targets, target)
	}
	if len(hashes) == 0 && undone.PR == 0 {
		alike := index.byTitle[undone.Title]
		if at := slices.IndexFunc(alike, func(unit *Unit) bool { return unit.Commit.Index > revert.Commit.Index }); at >= 0 {
			return []*Unit{alike[at]}
		}
	}
	return targets
}
