// Package asciidoc parses AsciiDoc, as far as changelogs use it.
package asciidoc

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

type (
	line   = compose.Line
	blocks = []*syntax.Block
)

// Parse reads a file of AsciiDoc.
func Parse(in syntax.Input) syntax.Document {
	file := compose.Open(in)
	lines := preprocess(file, compose.Lines(in.Text, ""))
	p := &parser{File: file, attributes: newAttributes(file)}
	return p.Document(p.body(&cursor{lines: lines}))
}

const (
	deepestSection = 6
	// deepestBlock leaves room for the quotation or the item that the innermost block is put in.
	deepestBlock = syntax.MaxDepth - 2
)

type parser struct {
	*compose.File
	attributes attributes
	// level is that of the current section.
	level int
	// depth counts the lists and delimited blocks that are being read.
	depth int
}

// cursor is the lines that are left to read.
type cursor struct{ lines []line }

func (c *cursor) peek() line { return compose.At(c.lines, 0) }

func (c *cursor) take(count int) []line {
	taken := c.lines[:count]
	c.lines = c.lines[count:]
	return taken
}

// more skips blank lines, and reports whether others are left.
func (c *cursor) more() bool {
	c.take(compose.SkipBlank(c.lines, 0))
	return len(c.lines) > 0
}

func (p *parser) body(c *cursor) (out blocks) {
	for c.more() {
		out = compose.Append(out, p.block(c, nil)...)
	}
	return out
}

// nested reads the lines of a delimited block.
func (p *parser) nested(lines []line) blocks {
	if p.depth >= deepestBlock {
		return p.TooDeep(lines)
	}
	p.depth++
	defer func() { p.depth-- }()
	return p.body(&cursor{lines})
}

var (
	sectionTitle = regexp.MustCompile(`^(={1,6}|#{1,6}) +(\S.*?)(?: +=+)?$`)
	titleAnchor  = regexp.MustCompile(`\[\[([\w:.-]+)(?:,[^\]]*)?\]\]`)
	blockMacro   = regexp.MustCompile(`^([a-z][\w-]*)::(\S*)\[(.*)\]$`)
	separators   = scan.Set("''' --- *** <<< +")
	admonition   = regexp.MustCompile(`^(` + strings.ReplaceAll(alertNames, " ", "|") + `): `)
)

// block reads one block with the lines that describe it. open holds the markers of the lists that it stands in.
func (p *parser) block(c *cursor, open []string) blocks {
	about := p.metadata(c)
	if !c.more() {
		return p.caption(about)
	}
	if level, text, taken := title(c.lines); taken > 0 {
		return append(p.caption(about), p.section(c.take(taken)[0], level, text, about)...)
	}
	if about.style == "comment" {
		p.skipComment(c, open)
		return nil
	}
	caption := p.caption(about)
	if _, isItem := parseItem(c.peek()); isItem && p.depth == 0 && about.title.Text != "" {
		// ".Bug fixes" above a list is how many changelogs write a section.
		caption = blocks{about.title.Heading(p.level+1, p.inline(about.title, about.title.Text))}
	}
	return append(caption, p.content(c, about, open)...)
}

// skipComment passes the paragraph or the delimited block under [comment].
func (p *parser) skipComment(c *cursor, open []string) {
	if isDelimiter(c.peek()) {
		p.takeDelimited(c)
	} else {
		c.take(paragraphEnd(c.lines, len(open) > 0))
	}
}

func (p *parser) caption(about metadata) blocks {
	return about.title.Paragraph(compose.Emphasis("**", p.inline(about.title, about.title.Text)))
}

// underlines are those of the older form of a title, by level.
const underlines = "=-~^+"

// title returns the level and the text of the section that the lines start with, and how many lines those take.
func title(lines []line) (level int, text string, taken int) {
	first, second := lines[0], compose.At(lines, 1)
	if first.Indent > 0 {
		return 0, "", 0
	}
	if match := sectionTitle.FindStringSubmatch(first.Text); match != nil {
		return len(match[1]), match[2], 1
	}
	excess := utf8.RuneCountInString(first.Text) - len(second.Text)
	if second.IsRule(3) && max(excess, -excess) <= 2 && compose.StartsWithWord(first.Text) {
		if level = strings.IndexByte(underlines, second.Text[0]) + 1; level > 0 {
			return level, first.Text, 2
		}
	}
	return 0, "", 0
}

func (p *parser) section(at line, level int, text string, about metadata) blocks {
	if p.depth > 0 {
		return at.Paragraph(compose.Emphasis("**", p.inline(at, text)))
	}
	p.level = level
	heading := at.Heading(level, p.inline(at, text))
	heading.Anchors = slices.Concat(about.anchors, scan.Submatches(titleAnchor, text))
	return blocks{heading}
}

func (p *parser) content(c *cursor, about metadata, open []string) blocks {
	first := c.peek()
	if _, isItem := parseItem(first); isItem {
		return p.list(c, open)
	}
	if isDelimiter(first) {
		return p.delimited(c, about)
	}
	if match := blockMacro.FindStringSubmatch(first.Text); match != nil {
		return p.macro(c.take(1)[0], match[1], match[2], match[3])
	}
	if separators[first.Text] {
		c.take(1)
		return nil
	}
	lines := c.take(paragraphEnd(c.lines, len(open) > 0))
	if first.Indent > 0 || about.isVerbatim() {
		return compose.Fenced(about.language, lines)
	}
	if match := admonition.FindStringSubmatch(first.Text); match != nil {
		about.style, lines[0] = match[1], first.After(len(match[0]))
	}
	return p.styled(first, about, first.Paragraph(p.inline(first, compose.Join(lines))))
}

// paragraphEnd counts the lines of a paragraph. A list ends it within a list, and also after a line that leads in to one.
func paragraphEnd(lines []line, inList bool) int {
	for end := 1; end < len(lines); end++ {
		next := lines[end]
		_, isItem := parseItem(next)
		startsList := isItem && (inList || strings.HasSuffix(lines[end-1].Text, ":"))
		startsBlock := isDelimiter(next) || isAttributeList(next) || isSectionTitle(next)
		if next.IsBlank() || next.Text == "+" || startsBlock || startsList {
			return end
		}
	}
	return len(lines)
}

func (p *parser) macro(at line, name, target, options string) blocks {
	switch name {
	case "toc":
		return nil
	case "image":
		return at.Paragraph(p.inline(at, "image:"+target+"["+options+"]"))
	}
	p.Unknown(at, "Write a link in its place.", "annals does not know the macro %q, and shows it as it was written", name)
	return at.Paragraph(compose.Text(at.Text))
}
