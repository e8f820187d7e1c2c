package commit

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/scan"
)

// request is what a commit's message says of the pull request that it lands.
type request struct {
	// PR is 0 if there is none.
	PR int
	// Title is the subject without the number. It is empty for a merge that does not give it.
	Title string
	// issue is the 3 of "Title (#3)" on a forge where # never means a PR.
	issue int
	// owner and branch are where the work came from, if a merge says so.
	owner, branch string
}

// mergeForms are the subjects that forges and merge bots write. Where one has no title, the body starts with it.
var mergeForms = []*regexp.Regexp{
	regexp.MustCompile(`^Merge pull request #(?P<pr>\d+)(?: in \S+)?(?: from (?:(?P<owner>[\w-]+)/)?(?P<branch>\S+))?`),
	regexp.MustCompile(`^Merge pull request '(?P<title>.*)' \(#(?P<pr>\d+)\) from (?P<branch>\S+)`),
	regexp.MustCompile(`^Pull request #(?P<pr>\d+): (?P<title>.*)`),
	regexp.MustCompile(`^Merged in (?P<branch>\S+) \(pull request #(?P<pr>\d+)\)`),
	regexp.MustCompile(`^(?:Auto|Rollup) merge of #(?P<pr>\d+) - (?P<owner>[\w-]+):(?P<branch>[^\s,]+)`),
	regexp.MustCompile(`(?i)^Merged? (?:PR )?#?(?P<pr>\d+)(?:: (?P<title>.*)| from .*| into .*)?$`),
}

var (
	gitLabBranch = regexp.MustCompile(`^Merge branch '([^']+)'`)
	// requestLine matches the line of a body by which GitLab, Gitea or a merge bot names the PR.
	requestLine = regexp.MustCompile(`(?m)^(?:See merge request \S*[!/]|(?:PR-URL|Pull-Request): \S*[/#]|` +
		`(?:Part-of|Reviewed-on): \S*/(?:merge_requests|pulls?)/)(\d+)>?\s*$`)
	// requestHints is a quick test for requestLine.
	requestHints = []string{"See merge request ", "PR-URL: ", "Pull-Request: ", "Part-of: ", "Reviewed-on: "}
	// noTitle matches what a forge puts first in the body of a merge that has no title.
	noTitle = regexp.MustCompile(`^(?:\* commit '|[\w-]+-by: |See merge request |Closes #\d)`)
	// borsTitle matches "12: Title r=ada a=bo".
	borsTitle = regexp.MustCompile(`^\d+: (.*) r=\S+ a=\S+$`)
)

func requestOf(commit *repo.Commit, repository forge.Repository) request {
	subject, body := split(commit)
	if strings.Contains(subject[:min(len(subject), len("Rollup merge"))], "erge") || strings.HasPrefix(subject, "Pull request #") {
		if r, found := mergeOf(subject, body); found {
			return r
		}
	}
	var r request
	if r.Title, r.PR = cutNumber(subject); repository.NumbersApart() && strings.Contains(subject[len(r.Title):], "#") {
		r.PR, r.issue = 0, r.PR
	}
	if r.PR == 0 && slices.ContainsFunc(requestHints, func(hint string) bool { return strings.Contains(body, hint) }) {
		r.PR = numberIn(requestLine, body)
	}
	return r
}

// titleIn returns the title of the PR from the body of its merge, or "" if that does not start with it.
func titleIn(body string) string {
	if line := firstLine(body); !noTitle.MatchString(line) {
		return borsTitle.ReplaceAllString(line, "$1")
	}
	return ""
}

func mergeOf(subject, body string) (r request, found bool) {
	for _, form := range mergeForms {
		match := form.FindStringSubmatch(subject)
		if match == nil {
			continue
		}
		group := func(name string) string {
			if at := form.SubexpIndex(name); at >= 0 {
				return match[at]
			}
			return ""
		}
		title := cmp.Or(group("title"), titleIn(body))
		return request{PR: scan.Number(group("pr")), Title: title, owner: group("owner"), branch: group("branch")}, true
	}
	if match := gitLabBranch.FindStringSubmatch(subject); match != nil {
		return request{PR: numberIn(requestLine, body), Title: cmp.Or(titleIn(body), subject), branch: match[1]}, true
	}
	return request{}, false
}

// cutNumber takes the "(#12)" or "(!12)" off the end of a subject.
func cutNumber(subject string) (rest string, number int) {
	open := strings.LastIndexByte(subject, '(')
	if open < 1 || !strings.HasSuffix(subject, ")") || !scan.StartsWithAny(subject[open+1:], "#!") {
		return subject, 0
	}
	if number = scan.Number(subject[open+2 : len(subject)-1]); number == 0 {
		return subject, 0
	}
	return strings.TrimSpace(subject[:open]), number
}

func numberIn(pattern *regexp.Regexp, text string) int {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return scan.Number(match[1])
	}
	return 0
}
