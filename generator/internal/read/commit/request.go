package commit

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/scan"
)

// request is what a commit's message says of the pull request that it lands.
type request struct {
	// PR is 0 if there is none.
	PR int
	// Title is the subject, less the number. It is empty for a merge that does not give it.
	Title string
	// owner and branch are where the work came from, if a merge says so.
	owner, branch string
}

// mergeForms are the subjects that forges and merge bots write. Where one has no title, the body starts with it.
var mergeForms = []*regexp.Regexp{
	regexp.MustCompile(`^Merge pull request #(?P<pr>\d+)(?: in \S+)?(?: from (?:(?P<owner>[\w-]+)/)?(?P<branch>\S+))?`),
	regexp.MustCompile(`^Merge pull request '(?P<title>.*)' \(#(?P<pr>\d+)\) from (?P<branch>\S+)`),
	regexp.MustCompile(`^Merged in (?P<branch>\S+) \(pull request #(?P<pr>\d+)\)`),
	regexp.MustCompile(`^(?:Auto|Rollup) merge of #(?P<pr>\d+) - (?P<owner>[\w-]+):(?P<branch>[^\s,]+)`),
	regexp.MustCompile(`(?i)^Merged? (?:PR )?#?(?P<pr>\d+)(?:: (?P<title>.*)| from .*| into .*)?$`),
}

var (
	gitLabRequest = regexp.MustCompile(`(?m)^See merge request \S*!(\d+)\s*$`)
	gitLabBranch  = regexp.MustCompile(`^Merge branch '([^']+)'`)
	// requestTrailer is what tools add that land a PR without a merge.
	requestTrailer = regexp.MustCompile(`(?m)^(?:PR-URL|Pull-Request): \S*[/#](\d+)\s*$`)
)

func requestOf(commit *repo.Commit) request {
	subject, body := commit.Subject(), commit.Body()
	if strings.Contains(subject[:min(len(subject), len("Rollup merge"))], "erge") {
		if r, found := mergeOf(subject, body); found {
			return r
		}
	}
	title, number := cutNumber(subject)
	switch {
	case number != 0:
	case strings.Contains(body, "See merge request"):
		number = numberIn(gitLabRequest, body)
	case strings.Contains(body, "PR-URL: ") || strings.Contains(body, "Pull-Request: "):
		number = numberIn(requestTrailer, body)
	}
	return request{PR: number, Title: title}
}

func mergeOf(subject, body string) (r request, found bool) {
	firstLine, _, _ := strings.Cut(strings.TrimSpace(body), "\n")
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
		title := cmp.Or(group("title"), strings.TrimSpace(firstLine))
		return request{PR: scan.Number(group("pr")), Title: title, owner: group("owner"), branch: group("branch")}, true
	}
	if match := gitLabBranch.FindStringSubmatch(subject); match != nil {
		if gitLabRequest.MatchString(firstLine) {
			firstLine = ""
		}
		return request{PR: numberIn(gitLabRequest, body), Title: cmp.Or(firstLine, subject), branch: match[1]}, true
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
