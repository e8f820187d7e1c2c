package compose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax"
)

// LineBreak ends a line within a paragraph.
const LineBreak = "  \n"

const maxHeadingDepth = 6

// Block returns a block that starts at the line.
func (l Line) Block(kind syntax.Kind, text string, children ...*syntax.Block) *syntax.Block {
	return &syntax.Block{Kind: kind, Gap: true, Text: text, File: l.File, Line: l.Number, Children: children}
}

// Paragraph returns the paragraph of inline Markdown, or none if that is empty.
func (l Line) Paragraph(markdown string) []*syntax.Block {
	if markdown = guardLines(markdown); markdown == "" {
		return nil
	}
	return []*syntax.Block{l.Block(syntax.Paragraph, markdown)}
}

// DateLine returns the paragraph of a plain text that gives a release's date, or none if the text is empty.
func (l Line) DateLine(text string) []*syntax.Block {
	blocks := l.Paragraph(Text(text))
	for _, b := range blocks {
		b.Fact = syntax.StatesDate
	}
	return blocks
}

// Heading returns a heading of inline Markdown.
func (l Line) Heading(level int, markdown string) *syntax.Block {
	markdown = strings.Join(strings.Fields(markdown), " ")
	if stem := strings.TrimRight(markdown, "#"); stem != markdown && (stem == "" || strings.HasSuffix(stem, " ")) {
		markdown = stem + `\` + markdown[len(stem):] // Markdown would drop these as the heading's closing marks
	}
	heading := l.Block(syntax.Heading, markdown)
	heading.Level = min(level, maxHeadingDepth)
	return heading
}

var languageName = regexp.MustCompile(`^[\w+#.-]+$`)

// Fenced returns the lines as a block of code, or none if they are blank.
func Fenced(language string, lines []Line) []*syntax.Block {
	if lines = Trim(lines); len(lines) == 0 {
		return nil
	}
	code := Verbatim(lines)
	fence := strings.Repeat("`", max(3, longestBackticks(code)+1))
	return []*syntax.Block{lines[0].Block(syntax.FencedCode, fence+languageName.FindString(language)+"\n"+code+"\n"+fence)}
}

// IsRunningText reports whether words can be joined to a block: it is a paragraph, and no table.
func IsRunningText(b *syntax.Block) bool {
	return b.Kind == syntax.Paragraph && !strings.HasPrefix(b.Text, "|")
}

// Alert returns one of GitHub's alerts. The kind is NOTE, TIP, IMPORTANT, WARNING or CAUTION.
func (l Line) Alert(kind string, body []*syntax.Block) *syntax.Block {
	mark := l.Block(syntax.Paragraph, "[!"+kind+"]")
	if len(body) > 0 && IsRunningText(body[0]) {
		mark.Text, body = mark.Text+"\n"+body[0].Text, body[1:]
	}
	return l.Block(syntax.Quote, "", append([]*syntax.Block{mark}, body...)...)
}

// Table returns a table of cells of inline Markdown, or none without cells. Its first row is the header.
func (l Line) Table(rows [][]string) []*syntax.Block {
	if len(rows) == 0 {
		return nil
	}
	width := len(slices.MaxFunc(rows, func(a, b []string) int { return len(a) - len(b) }))
	var out strings.Builder
	for i, row := range rows {
		for _, cell := range row {
			out.WriteString("| " + strings.ReplaceAll(strings.Join(strings.Fields(cell), " "), "|", `\|`) + " ")
		}
		if i == 0 {
			out.WriteString(strings.Repeat("| ", width-len(row)) + "|\n" + strings.Repeat("| --- ", width))
		}
		out.WriteString("|\n")
	}
	return []*syntax.Block{l.Block(syntax.Paragraph, strings.TrimSpace(out.String()))}
}

// AddItem appends an item to the list that blocks end with, or else starts a list.
func AddItem(blocks []*syntax.Block, item *syntax.Block) []*syntax.Block {
	item.Gap = false
	if len(item.Children) > 1 && isBulletList(item.Children[1]) {
		item.Children[1].Gap = false // bullets may follow the item's text directly, unlike a number other than 1
	}
	if len(blocks) > 0 {
		if list := blocks[len(blocks)-1]; list.Kind == syntax.List && list.Fact == 0 && isBulletList(list) == (item.Text == "-") {
			list.Children = append(list.Children, item)
			return blocks
		}
	}
	return append(blocks, Line{File: item.File, Number: item.Line}.Block(syntax.List, "", item))
}

func isBulletList(b *syntax.Block) bool { return b.Kind == syntax.List && b.Children[0].Text == "-" }

// Append adds blocks to others. Two lists that meet become one, as they would in Markdown.
func Append(blocks []*syntax.Block, more ...*syntax.Block) []*syntax.Block {
	for _, b := range more {
		if b.Kind != syntax.List || b.Fact == syntax.IsTimeline {
			blocks = append(blocks, b)
			continue
		}
		for _, item := range b.Children {
			blocks = AddItem(blocks, item)
		}
	}
	return blocks
}

// Prefixed puts inline Markdown before the first words of the blocks.
func (l Line) Prefixed(markdown string, blocks []*syntax.Block) []*syntax.Block {
	if len(blocks) > 0 && IsRunningText(blocks[0]) {
		markdown, blocks = markdown+" "+blocks[0].Text, blocks[1:]
	}
	return append(l.Paragraph(markdown), blocks...)
}
