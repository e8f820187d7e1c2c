package limits

import (
	"bytes"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// The metered parsers are goldmark's own, but give up at a limit. In a page, footnotes and definitions hold blocks too.
var (
	meteredParser     = newMeteredParser()
	meteredPageParser = newMeteredParser(
		util.Prioritized(extension.NewFootnoteBlockParser(), 999),
		util.Prioritized(extension.NewDefinitionListParser(), 101),
		util.Prioritized(extension.NewDefinitionDescriptionParser(), 102),
	)
)

func newMeteredParser(more ...util.PrioritizedValue) parser.Parser {
	blocks := slices.Concat(parser.DefaultBlockParsers(), more)
	for i, block := range blocks {
		blocks[i].Value = meteredBlock{block.Value.(parser.BlockParser)}
	}
	inlines := append(parser.DefaultInlineParsers(), util.Prioritized(extension.NewStrikethroughParser(), 500))
	for i, inline := range inlines {
		inlines[i].Value = meteredInline{inline.Value.(parser.InlineParser)}
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlines...), parser.WithParagraphTransformers(
		util.Prioritized(meteredParagraph{parser.LinkReferenceParagraphTransformer, measureDefinitions}, 100),
		util.Prioritized(meteredParagraph{extension.NewTableParagraphTransformer(), measureTable}, 200),
	))
}

// meter is what one parse has used.
type meter struct {
	// block is the paragraph or cell that marks and loose count.
	block        ast.Node
	marks, loose int
	// room is what is left for the URLs and titles of links.
	room int
	// rereading is what is left of the bytes that loose marks may make goldmark read again.
	rereading int
	// cause is the first limit that was passed, at offset.
	cause  string
	offset int
}

var meterKey = parser.NewContextKey()

func meterOf(pc parser.Context) *meter { return pc.Get(meterKey).(*meter) }

func (m *meter) refuse(offset int, format string, args ...any) {
	if m.cause == "" {
		m.cause, m.offset = fmt.Sprintf(format, args...), offset
	}
}

type meteredBlock struct{ parser.BlockParser }

func (p meteredBlock) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for above := parent; above.Parent() != nil; above = above.Parent() {
		if above.Kind() != ast.KindList {
			depth++
		}
	}
	if _, at := reader.Position(); depth > MaxDepth {
		meterOf(pc).refuse(at.Start, "lists and quotations may nest %d deep, and these nest deeper", MaxDepth)
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

type meteredInline struct{ parser.InlineParser }

func (p meteredInline) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	m := meterOf(pc)
	if m.cause != "" {
		return nil
	}
	if parent != m.block {
		m.block, m.marks, m.loose = parent, 0, 0
	}
	rest, at := reader.PeekLine()
	node := p.InlineParser.Parse(parent, reader, pc)
	m.count(node, rest)
	switch {
	case m.loose > maxLooseMarks:
		m.refuse(at.Start, "a paragraph may have %d marks of emphasis and unmatched brackets, and this has more", maxLooseMarks)
	case m.marks > maxMarks:
		m.refuse(at.Start, "a paragraph may have %d brackets, tags and code spans, and this has more", maxMarks)
	case m.rereading < 0:
		m.refuse(at.Start, "a word may not be this long and hold this many unmatched marks")
	case m.room < 0:
		m.refuse(at.Start, "reference links may make a text %d times as large, and these make it larger", MaxGrowth)
	}
	return node
}

// count notes what came of the mark that the rest of a line starts with.
func (m *meter) count(node ast.Node, rest []byte) {
	m.marks++
	switch node := node.(type) {
	case nil, *parser.Delimiter, *ast.Text:
		if rest[0] != '!' {
			m.loose, m.rereading = m.loose+1, m.rereading-searched(rest)
		}
	case *ast.Link:
		m.room -= len(node.Destination) + len(node.Title)
	case *ast.Image:
		m.room -= len(node.Destination) + len(node.Title)
	}
}

// searched returns how far goldmark reads on from a loose mark, for the end of a link's URL or of an e-mail address.
func searched(rest []byte) int {
	isAddress, end := bytes.HasPrefix(rest, []byte("](")), 0
	if isAddress && bytes.HasPrefix(rest[2:], []byte("<")) {
		return len(rest)
	}
	for end < len(rest) && rest[end] > ' ' && (isAddress || rest[end] < utf8.RuneSelf) {
		end++
	}
	return end
}

// CloseBlock implements parser.CloseBlocker, by which the parser of links forgets a paragraph's brackets.
func (p meteredInline) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, pc)
	}
}

// meteredParagraph lets a transformer work only on a paragraph that measure has passed.
type meteredParagraph struct {
	parser.ParagraphTransformer
	measure func(m *meter, lines *text.Segments, source []byte)
}

func (p meteredParagraph) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	if p.measure(meterOf(pc), node.Lines(), reader.Source()); meterOf(pc).cause == "" {
		p.ParagraphTransformer.Transform(node, reader, pc)
	}
}

func measureDefinitions(m *meter, lines *text.Segments, source []byte) {
	if lines.Len() > maxLookups && bytes.Count(lines.Value(source), []byte("]:")) > maxLookups {
		m.refuse(lines.At(0).Start, "a paragraph may define %d links, and this defines more", maxLookups)
	}
}

func measureTable(m *meter, lines *text.Segments, source []byte) {
	for i := 1; i < lines.Len(); i++ {
		line := lines.At(i)
		rule := bytes.TrimSpace(line.Value(source))
		if !bytes.Contains(rule, []byte("|")) || len(bytes.Trim(rule, "|-: \t")) > 0 {
			continue
		}
		start := lines.At(i - 1).Start
		table := source[start:lines.At(lines.Len()-1).Stop]
		columns, rows := 1+bytes.Count(bytes.Trim(rule, "|"), []byte("|")), lines.Len()-i
		if columns*rows > maxCells(len(table)) {
			m.refuse(start, "a table may not have more cells than characters, and this has %d columns and %d rows", columns, rows)
		}
	}
	if lines.Len() > 1 && bytes.Count(lines.Value(source), []byte(`\|`)) > maxLookups {
		m.refuse(lines.At(0).Start, `a table may have \| %d times, and this has it more often`, maxLookups)
	}
}
