package plain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// markdownIndent is the indentation from which Markdown takes a line for code.
const markdownIndent = 4

// logEntry matches the line that opens an entry of a GNU ChangeLog, which lists commits by their day and author.
var logEntry = regexp.MustCompile(`\b(19|20)\d\d\b.*[<(]\S+@\S+[>)]$`)

// Recognizes reports whether a file whose name leaves its markup open is plain text rather than Markdown:
// it has releases, and Markdown would miss some of them, of their dates, or most of their notes.
// inMarkdown counts the releases that Markdown finds, and those of them with a date.
func Recognizes(in syntax.Input, inMarkdown func() (releases, dated int)) bool {
	lines := compose.Lines(in.Text, "")
	titles := findTitles(lines, in.Clues)
	if len(titles) == 0 || hasMarkdownHeadings(lines, titles, in.Clues) || isLogOfCommits(lines, titles) {
		return false
	}
	if _, bodies := cut(lines, titles); !haveMarkdownNotes(bodies) {
		return true
	}
	versions, datedVersions := map[string]bool{}, map[string]bool{}
	for _, t := range titles {
		if versions[t.version] = true; t.hasSureDate() {
			datedVersions[t.version] = true
		}
	}
	releases, dated := inMarkdown()
	return len(versions) > releases || len(versions) == releases && len(datedVersions) > dated
}

func (t *title) hasSureDate() bool {
	_, isSure := dates.Parse(t.date)
	return isSure
}

// hasMarkdownHeadings reports whether the first release, or half of them, has a heading such as "## 1.2.0".
func hasMarkdownHeadings(lines []line, titles []*title, clues syntax.Clues) bool {
	count := 0
	for i, l := range lines {
		if text := strings.TrimLeft(l.Text, "#"); text != l.Text && strings.HasPrefix(text, " ") && clues.NamesRelease(text[1:]) {
			if count++; i <= titles[0].index {
				return true
			}
		}
	}
	return 2*count >= len(titles)
}

func isLogOfCommits(lines []line, titles []*title) bool {
	entries := 0
	for _, l := range lines {
		if l.Indent == 0 && strings.Contains(l.Text, "@") && logEntry.MatchString(l.Text) {
			entries++
		}
	}
	return entries > 2*len(titles)
}

// haveMarkdownNotes reports whether most releases with text have a list or a heading as Markdown writes them.
func haveMarkdownNotes(bodies [][]line) bool {
	isMarkdown := func(l line) bool {
		isList := syntax.StartsBullet(l.Text) || strings.HasPrefix(l.Text, "1. ") || l.Indent == 0 && strings.HasPrefix(l.Text, "• ")
		return l.Indent < markdownIndent && (isList || strings.HasPrefix(l.Text, "##") || strings.HasPrefix(l.Text, "```"))
	}
	balance := 0
	for _, body := range bodies {
		switch {
		case slices.ContainsFunc(body, isMarkdown):
			balance++
		case slices.ContainsFunc(body, func(l line) bool { return !isWordless(l) }):
			balance--
		}
	}
	return balance >= 0
}
