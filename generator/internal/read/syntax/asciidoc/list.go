package asciidoc

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

var (
	// listMarker matches "** ", ".. ", "12. " and the "<1> " of a callout. termMarker matches "Term:: ".
	listMarker = regexp.MustCompile(`^(?:(\*{1,5}|-|•|\.{1,5})|\d{1,9}(\.)|(<)(?:\d+|\.)>) +\S`)
	termMarker = regexp.MustCompile(`^(\S.*?)(:{2,4}|;;)(?: +|$)`)
	checkbox   = regexp.MustCompile(`^\[([ x*])\] `)
)

// item is the first line of a list's item.
type item struct {
	// marker is the same for the items of one list, and differs from that of every list around it.
	marker string
	// term is what an item of a description list describes.
	term string
	text line
}

func parseItem(l line) (item, bool) {
	if match := listMarker.FindStringSubmatch(l.Text); match != nil {
		marker := match[1]
		if marker == "" {
			marker = "1" + match[2] + match[3]
		}
		return item{marker: marker, text: l.After(strings.IndexByte(l.Text, ' '))}, true
	}
	if !strings.Contains(l.Text, "::") && !strings.Contains(l.Text, ";;") {
		return item{}, false
	}
	if match := termMarker.FindStringSubmatch(l.Text); match != nil && strings.Count(match[1], "`")%2 == 0 {
		return item{marker: match[2], term: match[1], text: l.After(len(match[0]))}, true
	}
	return item{}, false
}

// list reads the items that share the first one's marker. open holds the markers of the lists around it.
func (p *parser) list(c *cursor, open []string) (out blocks) {
	if p.depth >= deepestBlock {
		return p.TooDeep(c.take(len(compose.UntilBlank(c.lines))))
	}
	p.depth++
	defer func() { p.depth-- }()

	first, _ := parseItem(c.peek())
	open = append(slices.Clip(open), first.marker)
	for number := 1; ; number++ {
		start := compose.SkipBlank(c.lines, 0)
		it, isItem := parseItem(compose.At(c.lines, start))
		if !isItem || it.marker != first.marker {
			return out
		}
		c.take(start)
		body, marker := p.itemBody(c, it, open), "-"
		switch {
		case it.term != "" && p.depth == 1 && len(body) > 0 && body[0].Kind == syntax.List:
			// "Bug fixes::" above a list is how many changelogs write a section.
			out = append(append(out, it.text.Heading(p.level+1, p.inline(it.text, it.term))), body...)
			continue
		case it.term != "":
			body = it.text.Prefixed(compose.Emphasis("**", strings.Trim(p.inline(it.text, it.term), "*"))+":", body)
		case it.marker[0] == '.' || it.marker[0] == '1':
			marker = strconv.Itoa(number) + "."
		}
		out = compose.AddItem(out, it.text.Block(syntax.Item, marker, body...))
	}
}

// itemBody reads an item's text, the lists below it, and the blocks that a line of "+" joins to it.
func (p *parser) itemBody(c *cursor, it item, open []string) blocks {
	lines := c.take(paragraphEnd(c.lines, true))
	lines[0] = it.text
	if len(lines) == 1 && it.text.IsBlank() {
		if start := compose.SkipBlank(c.lines, 0); start < len(c.lines) && isDescription(c.lines[start:]) {
			c.take(start)
			lines = c.take(paragraphEnd(c.lines, true))
		}
	}
	body := p.itemText(lines)
	for {
		start := compose.SkipBlank(c.lines, 0)
		next := compose.At(c.lines, start)
		below, isItem := parseItem(next)
		switch {
		case next.Text == "+" && start == 0:
			c.take(1)
			body = compose.Append(body, p.block(c, open)...)
		case isItem && !slices.Contains(open, below.marker) && (below.term == "" || start == 0 || it.term != ""):
			c.take(start)
			body = compose.Append(body, p.list(c, open)...)
		case !isItem && next.Indent > 0:
			c.take(start)
			body = append(body, compose.Fenced("", c.take(paragraphEnd(c.lines, true)))...)
		default:
			return body
		}
	}
}

// isDescription reports whether the lines start with text that can describe a term above them.
func isDescription(lines []line) bool {
	_, isItem := parseItem(lines[0])
	_, _, titleLines := title(lines)
	return !isItem && titleLines == 0 && (lines[0].Indent > 0 || compose.StartsWithWord(lines[0].Text))
}

func (p *parser) itemText(lines []line) blocks {
	text := compose.Join(lines)
	box := checkbox.FindString(text)
	body := lines[0].Paragraph(p.inline(lines[0], text[len(box):]))
	if box != "" && len(body) > 0 {
		body[0].Text = strings.Replace(box, "*", "x", 1) + body[0].Text
	}
	return body
}
