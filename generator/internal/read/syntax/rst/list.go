package rst

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

var (
	bullet = regexp.MustCompile(`^[-*+•‣⁃]( |$)`)
	// enumerator matches "1.", "#.", "a)" and "(iv)".
	enumerator = regexp.MustCompile(`^(?:\((\d{1,9}|#|[a-z]|[ivx]+)\)|(\d{1,9}|#|[a-z]|[ivx]+)[.)])( |$)`)
)

// item is the lines of a list's item, without its marker.
type item struct {
	// marker is that of Markdown, and letter one that Markdown lacks, such as "a)".
	marker, letter string
	lines          []line
}

func (p *parser) list(lines []line) (blocks, int) {
	items, taken := cutItems(lines)
	if p.inset == 0 && isReleasesList(items) {
		return p.releasesList(items), taken
	}
	var out blocks
	for _, it := range items {
		body := p.nested(it.lines)
		if it.letter != "" {
			body = it.lines[0].Prefixed(it.letter, body)
		}
		out = compose.AddItem(out, it.lines[0].Block(syntax.Item, it.marker, body...))
	}
	return out, taken
}

// cutItems returns the items that the lines start with, and the number of their lines.
func cutItems(lines []line) (items []item, taken int) {
	number := 0
	for at := 0; at < len(lines) && lines[at].Indent == lines[0].Indent; at = compose.SkipBlank(lines, taken) {
		it, width := item{marker: "-"}, len(bullet.FindString(lines[at].Text))
		if match := enumerator.FindStringSubmatch(lines[at].Text); match != nil && (len(items) > 0 || !runsOn(lines[at:])) {
			width = len(match[0])
			switch count := match[1] + match[2]; {
			case count == "#":
				number++
				it.marker = strconv.Itoa(number) + "."
			case scan.IsDigits(count):
				number, it.marker = scan.Number(count), count+"."
			default:
				it.letter = strings.TrimSpace(match[0])
			}
		}
		if width == 0 {
			break
		}
		it.lines = hanging(lines[at:], width)
		for taken = at + len(it.lines); isLazy(lines[taken:], it.lines); taken++ {
			stray := lines[taken]
			stray.Indent = it.lines[0].Indent
			it.lines = append(it.lines, stray)
		}
		items = append(items, it)
	}
	return items, taken
}

// runsOn reports whether a line that starts like a numbered item is a title or the start of a paragraph.
func runsOn(lines []line) bool {
	next := compose.At(lines, 1)
	return !next.IsBlank() && next.Indent == lines[0].Indent && !enumerator.MatchString(next.Text)
}

// isLazy reports whether the first line goes on with an item although it lacks the indentation.
func isLazy(lines, item []line) bool {
	if len(lines) == 0 || item[0].IsBlank() || !compose.StartsWithWord(lines[0].Text) {
		return false
	}
	_, _, titleLines := title(lines)
	next := compose.At(lines, 1)
	isLabel := strings.HasSuffix(lines[0].Text, ":") || next.Indent > lines[0].Indent && bullet.MatchString(next.Text)
	return titleLines == 0 && !isLabel && !enumerator.MatchString(lines[0].Text)
}

// definition reads a term and the lines indented right under it.
func (p *parser) definition(lines []line) (blocks, int) {
	term, next := lines[0], compose.At(lines, 1)
	if next.IsBlank() || next.Indent <= term.Indent || strings.HasSuffix(term.Text, "::") {
		return nil, 0
	}
	below := indented(lines[1:], term.Indent)
	switch {
	case bullet.MatchString(next.Text) || enumerator.MatchString(next.Text):
		label := term.Paragraph(p.inline(term, term.Text))
		return append(label, p.nested(below)...), 1 + len(below)
	case p.inset > 0 || countCodeMarks(term.Text)%2 == 1:
		// Within an item this is far more often a sentence whose second line is indented too much.
		term.Indent = compose.Margin(below)
		return p.nested(append([]line{term}, below...)), 1 + len(below)
	}
	name := p.inline(term, term.Text)
	if !strings.Contains(name, "*") {
		name = compose.Emphasis("**", name)
	}
	body := append(term.Paragraph(name), p.nested(below)...)
	return compose.AddItem(nil, term.Block(syntax.Item, "-", body...)), 1 + len(below)
}
