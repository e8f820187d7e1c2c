package commit

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/repo"
)

var (
	// footerStart matches "Ticket: X-9", "Closes #12" and "BREAKING CHANGE:". Its groups are the token and the separator.
	footerStart = regexp.MustCompile(`^(BREAKING[ -]CHANGES?|[A-Za-z][\w-]*)(: +| #|:$)`)
	// toolLine matches what git and the forges add to a message, and the start of each commit that a squash lists.
	toolLine = regexp.MustCompile(`^(?:\(cherry picked|This reverts commit|See merge request |-{5,}$|` + "```release-note" +
		`|\* \w+(?:\(.*\))?!?: )`)
	// blockStart matches a line that cannot continue a subject.
	blockStart = regexp.MustCompile("^(?:[-*+>] |\\d+[.)] |```|[-=]{3}|<!--|\\w+(?:\\(.*\\))?!?: )")
	// explanation matches the tokens with which a breaking change goes on to say what to do.
	explanation = regexp.MustCompile(`(?i)^(?:before|after|old|new|now|note|example|migration|workaround|solution)$`)
)

// split returns a commit's subject and its body. As in git, the subject is the first paragraph, joined into one line.
// It ends earlier where a list or a trailer follows without a blank line, or after the number of a PR.
func split(commit *repo.Commit) (subject, body string) {
	subject, body, _ = strings.Cut(strings.TrimLeft(commit.Message, " \t\n"), "\n")
	subject = strings.TrimSpace(subject)
	if body == "" || body[0] == '\n' || strings.HasPrefix(subject, "Merge") {
		return subject, body
	}
	lines := []string{subject}
	for {
		next, rest, _ := strings.Cut(body, "\n")
		next = strings.TrimSpace(next)
		_, number := cutNumber(lines[len(lines)-1])
		if number != 0 || next == "" || blockStart.MatchString(next) || footerStart.MatchString(next) || toolLine.MatchString(next) {
			return strings.Join(lines, " "), body
		}
		lines, body = append(lines, next), rest
	}
}

// Subject returns the whole subject of a commit, even if it is wrapped.
func Subject(commit *repo.Commit) string {
	subject, _ := split(commit)
	return subject
}

func bodyOf(commit *repo.Commit) string {
	_, body := split(commit)
	return body
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return strings.TrimSpace(line)
}

// breakingFooters returns the text of each BREAKING CHANGE footer, which runs to the next footer outside a code block.
func breakingFooters(body string) []string {
	if !strings.Contains(body, "BREAKING") {
		return nil
	}
	var footers [][]string
	inFooter, inCode := false, false
	for line := range strings.SplitSeq(body, "\n") {
		match := footerStart.FindStringSubmatch(line)
		switch {
		case match != nil && strings.HasPrefix(match[1], "BREAKING") && strings.Contains(match[1], "CHANGE"):
			footers, inFooter, inCode = append(footers, nil), true, false
			line = line[len(match[0]):]
		case inCode:
		case toolLine.MatchString(line), match != nil && match[2] != ":" && !explanation.MatchString(match[1]):
			inFooter = false
		}
		if inFooter {
			footers[len(footers)-1] = append(footers[len(footers)-1], line)
			inCode = inCode != strings.HasPrefix(strings.TrimSpace(line), "```")
		}
	}
	texts := make([]string, len(footers))
	for i, lines := range footers {
		texts[i] = strings.Join(lines, "\n")
	}
	return texts
}

// squashedBreaking matches "* feat!: drop v1" in the body of a squash. Its group is the subject.
var squashedBreaking = regexp.MustCompile(`(?m)^(?:[*-] +)?([A-Za-z]+(?:\([^()\n]*\))?!: +\S.*)$`)
