// Package rst parses reStructuredText, with what Sphinx and its extensions for changelogs add.
//
// It forgives the slips that docutils would show as running text or as an error, such as a list
// without a blank line above it, since a changelog's author meant a list.
package rst

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

type (
	line   = compose.Line
	blocks = []*syntax.Block
)

// Parse reads a file of reStructuredText.
func Parse(in syntax.Input) syntax.Document {
	lines := compose.Lines(in.Text, "")
	// A name may be used before it is defined, so a first pass only gathers the definitions.
	first := newParser(in, newNames())
	first.body(lines)
	p := newParser(in, first.defined)
	return p.Document(p.body(lines))
}

type parser struct {
	*compose.File
	// known holds the names of the whole document, and defined those that this pass has met.
	known, defined *names
	// used counts the references that take their targets in turn.
	used struct{ anonymous, footnotes int }
	// styles holds the adornment of each level of section, and level is that of the current one.
	styles []string
	level  int
	// labels are the targets that wait for the next section.
	labels []string
	// depth counts the bodies that are being read, and inset those of them in which no section can start.
	depth, inset int
}

func newParser(in syntax.Input, known *names) *parser {
	return &parser{File: compose.Open(in), known: known, defined: newNames()}
}

// A construct reads what the lines start with, and returns how many it took: none if they start with something else.
type construct func(p *parser, lines []line) (blocks, int)

// body reads a run of constructs, which stand at the least indentation of the lines.
func (p *parser) body(lines []line) blocks {
	if p.depth >= syntax.MaxDepth {
		return p.TooDeep(lines)
	}
	p.depth++
	defer func() { p.depth-- }()

	constructs := []construct{
		(*parser).section, (*parser).transition, (*parser).explicit, (*parser).list, (*parser).fields,
		(*parser).gridTable, (*parser).simpleTable, (*parser).lineBlock, (*parser).doctest, (*parser).definition, (*parser).paragraph,
	}
	var out blocks
	margin := compose.Margin(lines)
	for at := compose.SkipBlank(lines, 0); at < len(lines); at = compose.SkipBlank(lines, at) {
		var found blocks
		taken := 0
		if lines[at].Indent > margin {
			found, taken = p.quotation(lines[at:], margin)
		}
		for i := 0; taken == 0; i++ {
			found, taken = constructs[i](p, lines[at:])
		}
		if len(found) > 0 {
			p.labels = nil
		}
		out, at = compose.Append(out, found...), at+taken
	}
	return out
}

// nested reads the body of an item, a quotation or the like.
func (p *parser) nested(lines []line) blocks {
	p.inset++
	defer func() { p.inset-- }()
	return p.body(lines)
}

// indented returns the first lines that are blank or stand to the right of the margin, less the blank ones at their end.
func indented(lines []line, margin int) []line {
	end := 0
	for i, l := range lines {
		if l.IsBlank() {
			continue
		}
		if l.Indent <= margin {
			break
		}
		end = i + 1
	}
	return lines[:end]
}

// hanging returns the text after the first line's marker of so many bytes, and the lines indented below it.
// There are as many as were taken.
func hanging(lines []line, marker int) []line {
	below := indented(lines[1:], lines[0].Indent)
	first := lines[0].After(marker)
	if len(below) > 0 {
		first.Indent = min(first.Indent, compose.Margin(below))
	}
	return append([]line{first}, below...)
}

// shortestRule is the length from which an adornment counts although its title is longer.
const shortestRule = 3

// title returns the title that the lines start with, the style of its adornment, and how many lines both take.
func title(lines []line) (text line, style string, taken int) {
	first, second, third := lines[0], compose.At(lines, 1), compose.At(lines, 2)
	isOverlined := first.IsRule(shortestRule) && third.IsRule(shortestRule) && third.Text[0] == first.Text[0]
	switch {
	case second.IsBlank():
	case isOverlined && !second.IsRule(shortestRule):
		return second, first.Text[:2], 3
	case first.IsRule(shortestRule) || second.Indent != first.Indent:
	case second.IsRule(min(shortestRule, max(2, utf8.RuneCountInString(first.Text)))):
		return first, second.Text[:1], 2
	}
	return line{}, "", 0
}

func (p *parser) section(lines []line) (blocks, int) {
	text, style, taken := title(lines)
	if taken == 0 || taken == 2 && (bullet.MatchString(text.Text) || explicitStart.MatchString(text.Text)) {
		return nil, 0
	}
	markdown := p.inline(text, text.Text)
	p.defined.addTarget(syntax.Plain(markdown), target{})
	if p.inset > 0 {
		return text.Paragraph(compose.Emphasis("**", markdown)), taken
	}
	if !slices.Contains(p.styles, style) {
		p.styles = append(p.styles, style)
	}
	p.level = slices.Index(p.styles, style) + 1
	return blocks{p.heading(text, p.level, markdown)}, taken
}

// heading returns a heading that the waiting targets lead to.
func (p *parser) heading(at line, level int, markdown string) *syntax.Block {
	heading := at.Heading(level, markdown)
	for _, label := range p.labels {
		if id := anchor(label); id != "" {
			heading.Anchors = append(heading.Anchors, id)
		}
	}
	p.labels = nil
	return heading
}

// transition drops a separator line, as is done in Markdown.
func (p *parser) transition(lines []line) (blocks, int) {
	if !lines[0].IsRule(shortestRule+1) || !compose.At(lines, 1).IsBlank() {
		return nil, 0
	}
	return nil, 1
}

// quotation reads indented text. A list, and the later paragraphs of an item, are often indented for their looks alone.
func (p *parser) quotation(lines []line, margin int) (blocks, int) {
	quoted := indented(lines, margin)
	body := p.nested(quoted)
	isStructure := func(b *syntax.Block) bool { return b.Kind != syntax.Paragraph }
	if p.inset > 0 || len(body) == 0 || slices.ContainsFunc(body, isStructure) {
		return body, len(quoted)
	}
	return blocks{lines[0].Block(syntax.Quote, "", body...)}, len(quoted)
}

func (p *parser) paragraph(lines []line) (blocks, int) {
	end := p.paragraphEnd(lines)
	text, announcesCode := strings.CutSuffix(compose.Join(lines[:end]), "::")
	if !announcesCode {
		return lines[0].Paragraph(p.inline(lines[0], text)), end
	}
	if text != "" && strings.TrimSpace(text) == text {
		text += ":"
	}
	code := literal(lines[end:], lines[0].Indent)
	return append(lines[0].Paragraph(p.inline(lines[0], text)), compose.Fenced("", code)...), end + len(code)
}

func (p *parser) paragraphEnd(lines []line) int {
	backticks := 0
	for end := 1; end < len(lines); end++ {
		previous, next := lines[end-1], lines[end]
		backticks += countCodeMarks(previous.Text)
		switch {
		case next.IsBlank(), next.Indent < lines[0].Indent, next.Indent > previous.Indent && strings.HasSuffix(previous.Text, "::"):
			return end
		case backticks%2 == 0 && p.interrupts(lines[end:]):
			return end
		}
	}
	return len(lines)
}

// countCodeMarks counts single and double backticks alike, so that an odd count leaves code or a link open.
func countCodeMarks(text string) int { return strings.Count(strings.ReplaceAll(text, "``", "`"), "`") }

// interrupts reports whether the lines start with what their author cannot have meant to go on from the line above.
func (p *parser) interrupts(lines []line) bool {
	if _, _, taken := title(lines); taken > 0 && p.inset == 0 {
		return true
	}
	return bullet.MatchString(lines[0].Text) && len(lines[0].Text) > 1 || directiveStart.MatchString(lines[0].Text)
}

// literal returns the lines of code after "::": indented ones, or such as all start with the same mark.
func literal(lines []line, margin int) []line {
	if code := indented(lines, margin); len(code) > 0 {
		return code
	}
	start := compose.SkipBlank(lines, 0)
	end := start
	for end < len(lines) && !lines[end].IsBlank() && strings.IndexByte(">$%#", lines[end].Text[0]) >= 0 {
		end++
	}
	if end == start {
		return nil
	}
	return lines[:end]
}

func (p *parser) doctest(lines []line) (blocks, int) {
	if !strings.HasPrefix(lines[0].Text, ">>> ") {
		return nil, 0
	}
	session := compose.UntilBlank(lines)
	return compose.Fenced("pycon", session), len(session)
}

func (p *parser) lineBlock(lines []line) (blocks, int) {
	var texts []string
	at := 0
	for at < len(lines) && (lines[at].Text == "|" || strings.HasPrefix(lines[at].Text, "| ")) {
		verse := hanging(lines[at:], 1)
		if text := strings.TrimSpace(compose.Join(verse)); text != "" {
			texts = append(texts, p.inline(lines[at], text))
		}
		at += len(verse)
	}
	return lines[0].Paragraph(strings.Join(texts, compose.LineBreak)), at
}
