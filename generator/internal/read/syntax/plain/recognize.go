package plain

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// logEntry matches the line that opens an entry of a GNU ChangeLog, which lists commits by their day and author, or of git's log.
var logEntry = regexp.MustCompile(`\b(19|20)\d\d\b.*[<(]\S+@\S+[>)]$|^Author: .*>$`)

// markdownMark matches what plain text seldom has: a heading with #, a fence of code, a link or the definition of one.
var markdownMark = regexp.MustCompile("^(#{1,6} \\S|```|\\[[^\\]]+\\]: +(https?:|\\.*/))|\\w\\]\\((https?:|\\.*/|#)")

// Recognizes reports whether a file whose name leaves its markup open is plain text rather than Markdown.
// Bullets and underlines belong to both, so a text with no more than those is plain, and keeps its * and _ as typed.
func Recognizes(in syntax.Input) bool {
	lines := compose.Lines(in.Text, "")
	titles := findTitles(lines, in.Clues)
	switch {
	case len(titles) > 0 && hasMarkdownHeadings(lines, titles, in.Clues), isLogOfCommits(lines, titles):
		return false
	case len(titles) == 0 && !in.Clues.OneRelease && !slices.ContainsFunc(lines, isMarkdownBullet):
		return false // as a log of git, which has no notes in either markup
	case slices.ContainsFunc(titles, func(t *title) bool { return !t.isMarkdownHeading(lines) }):
		return true
	}
	return !slices.ContainsFunc(lines, func(l line) bool { return strings.ContainsAny(l.Text, "#`]") && markdownMark.MatchString(l.Text) })
}

// isMarkdownHeading reports whether Markdown would see the title too: it is underlined with = or -, or stands above a list.
func (t *title) isMarkdownHeading(lines []line) bool {
	below := compose.At(lines, compose.SkipBlank(lines, t.index+1))
	isOverList := t.Project == "" && isMarkdownBullet(below)
	return t.apart && (t.underlined && scan.StartsWithAny(below.Text, "=-") || isOverList)
}

// isMarkdownBullet is false from an indentation of four, where Markdown takes a line for code.
func isMarkdownBullet(l line) bool { return l.Indent < 4 && syntax.StartsBullet(l.Text) }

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
