package commit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/scan"
)

var (
	pickedCommit = regexp.MustCompile(`(?im)^[\s*(]*cherry[- ]picked from (?:commit )?([0-9a-f]{7,64})\b`)
	// pickWords start a title such as "[1.2] Automated cherry pick of #12: Fix it", or stand in "Fix it (backport #12)".
	pickWords = regexp.MustCompile(`(?i)(?:^(?:\[[^\]]*\]:? *)*(?:this is an? )?(?:automat\w+ |manual(?:ly)? )?|[(\[])` +
		`(?:cherry[- ]?pick(?:ed)?|backport(?:ed)?)(?: of| from)?(?: PR)?:? *(#\d+(?:(?:,| and|) #\d+)*)`)
	// laterPick is the "#13:" of "cherry pick of #12: Fix it #13: Fix that".
	laterPick = regexp.MustCompile(`#(\d+):`)
	number    = regexp.MustCompile(`#(\d+)`)
	// branchLabel is the "[release/1.2]" before a backport's title.
	branchLabel = regexp.MustCompile(`^\[[^\]]*\d[^\]]*\]:? *`)
)

// PickedFrom returns the hashes that a commit says it was picked from.
func PickedFrom(commit *repo.Commit) []string {
	if !strings.Contains(commit.Message, "picked from") {
		return nil
	}
	return scan.Submatches(pickedCommit, commit.Message)
}

// PickOf returns the PRs that a unit says it picks: in its title, or in the first line of its body.
func (u *Unit) PickOf() (picked []int) {
	for _, line := range []string{u.Title, firstLine(bodyOf(u.Commit))} {
		if !strings.Contains(line, "#") || !scan.ContainsFold(line, "pick") && !scan.ContainsFold(line, "backport") {
			continue
		}
		if match := pickWords.FindStringSubmatch(line); match != nil {
			for _, digits := range slices.Concat(scan.Submatches(number, match[1]), scan.Submatches(laterPick, line)) {
				picked = scan.AddOnce(picked, scan.Number(digits))
			}
		}
	}
	return slices.DeleteFunc(picked, func(pr int) bool { return pr == u.PR })
}

// Quote is the subject of a squashed PR, as another commit repeats it.
type Quote struct {
	PR    int
	Title string
}

// Quotes returns the subjects with numbers that a unit repeats: in "Fix it (#12) (#34)", and atop the body of a backport.
// Only the history can tell whether a number is that of a PR with this title.
func (u *Unit) Quotes() (quotes []Quote) {
	lines := []string{branchLabel.ReplaceAllString(u.Title, "")}
	if scan.ContainsFold(u.Title, "backport") {
		// A squash lists every commit of its branch, picked or not. So a listed subject counts only if the title repeats it.
		first, isListed := strings.CutPrefix(firstLine(bodyOf(u.Commit)), "* ")
		if title, _ := cutNumber(first); !isListed || strings.Contains(u.Title, title) {
			lines = append(lines, first)
		}
	}
	for _, line := range lines {
		if title, pr := cutNumber(strings.TrimSpace(line)); pr != 0 && pr != u.PR {
			quotes = append(quotes, Quote{PR: pr, Title: strings.TrimPrefix(title, "* ")})
		}
	}
	return quotes
}
