package prose

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	// spanTags hold no paragraphs. With blockTags they are the elements that Python-Markdown takes for blocks.
	spanTags  = strings.Fields("address dd dt h1 h2 h3 h4 h5 h6 legend li p summary td th")
	blockTags = append(strings.Fields(`article aside blockquote canvas center colgroup details div dl fieldset figcaption figure
		footer form header hgroup iframe main map math menu nav noscript object ol section table tbody tfoot thead tr ul video`), spanTags...)
	// verbatimTags end at their closing tag in CommonMark too.
	verbatimTags = strings.Fields("pre script style textarea")

	// tagStart has the slash of a closing tag as its first group, and the name as its second.
	tagStart   = regexp.MustCompile(`<(/?)([A-Za-z][\w-]*)(?:[\s>/]|$)`)
	leadingTag = leading(tagStart.String())
	inlineCode = regexp.MustCompile("`[^`]*`")
	fenceStart = leading("```|~~~")
)

// depthChange counts the elements of some names that a line opens, less those that it closes.
func depthChange(line []byte, names ...string) (change int) {
	if bytes.IndexByte(line, '<') < 0 {
		return 0
	}
	for _, match := range tagStart.FindAllSubmatch(inlineCode.ReplaceAll(line, nil), -1) {
		if slices.Contains(names, strings.ToLower(string(match[2]))) {
			change += 1 - 2*len(match[1])
		}
	}
	return change
}

// rawBlockParser ends a block of HTML where its elements are closed, as Python-Markdown does, and not at a blank line.
// Markdown that a blank line sets apart inside the block is still rendered, as on GitHub.
type rawBlockParser struct{ parser.BlockParser }

// openElements holds, for the raw block at hand, how many of its elements are open.
var openElements = parser.NewContextKey()

func (p rawBlockParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := trimmedLine(reader)
	match := leadingTag.FindSubmatch(line)
	if match == nil || slices.Contains(verbatimTags, strings.ToLower(string(match[2]))) {
		return p.BlockParser.Open(parent, reader, context)
	}
	if name := strings.ToLower(string(match[2])); name != "hr" && !slices.Contains(blockTags, name) {
		return nil, parser.NoChildren
	}
	block := ast.NewHTMLBlock(ast.HTMLBlockType6)
	context.Set(openElements, depthChange(line, blockTags...))
	takeLine(block, reader)
	return block, parser.NoChildren
}

func (p rawBlockParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	if node.(*ast.HTMLBlock).HTMLBlockType != ast.HTMLBlockType6 {
		return p.BlockParser.Continue(node, reader, context)
	}
	line, _ := reader.PeekLine()
	depth, last := context.Get(openElements).(int), node.Lines().At(node.Lines().Len()-1)
	width, _ := util.IndentWidth(line, reader.LineOffset())
	trimmed := bytes.TrimSpace(line)
	isMarkdown := util.IsBlank(last.Value(reader.Source())) && len(trimmed) > 0 && trimmed[0] != '<' && width < 4
	if depth <= 0 || isMarkdown || fenceStart.Match(trimmed) {
		return parser.Close
	}
	context.Set(openElements, depth+depthChange(line, blockTags...))
	takeLine(node, reader)
	return parser.Continue | parser.NoChildren
}

func takeLine(node ast.Node, reader text.Reader) {
	_, segment := reader.PeekLine()
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
}

var kindHTMLBox = ast.NewNodeKind("HTMLBox")

// htmlBox is an element with the attribute markdown. Its first child is its opening tag.
type htmlBox struct {
	ast.BaseBlock
	name string
	// isSpan says that its text makes no paragraphs.
	isSpan bool
	// depth counts the open elements of its name. At 0 its closing tag has stood in a line of its text.
	depth int
	// indent is what its lines lose, or -1 until the first of them shows it.
	indent int
}

func (b *htmlBox) Kind() ast.NodeKind            { return kindHTMLBox }
func (b *htmlBox) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }

const markdownAttribute = `\s+markdown(?:=["']?(1|block|span)["']?)?`

var (
	// htmlBoxOpener has the element's name as its first group, and the mode as its second.
	htmlBoxOpener     = leading(`<([A-Za-z]\w*)(?:\s(?:[^<>"']|"[^"]*"|'[^']*')*?)??` + markdownAttribute + `(?:\s(?:[^<>"']|"[^"]*"|'[^']*')*)?>`)
	markdownInOpening = regexp.MustCompile(markdownAttribute + `([\s>])`)
)

type htmlBoxParser struct{}

func (htmlBoxParser) Trigger() []byte             { return []byte("<") }
func (htmlBoxParser) CanInterruptParagraph() bool { return true }
func (htmlBoxParser) CanAcceptIndentedLine() bool { return true }

func (htmlBoxParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(reader)
	match := htmlBoxOpener.FindSubmatch(line[:min(len(line), longestConstruct)])
	if match == nil || context.BlockIndent() > 3 && parent.Kind() != kindHTMLBox || depthOf(parent) >= limits.MaxDepth {
		return nil, parser.NoChildren
	}
	name, mode := strings.ToLower(string(match[1])), string(match[2])
	if !slices.Contains(blockTags, name) {
		return nil, parser.NoChildren
	}
	b := &htmlBox{name: name, depth: depthChange(line, name), indent: -1}
	b.isSpan = mode == "span" || mode != "block" && slices.Contains(spanTags, name)
	tag := ast.NewHTMLBlock(ast.HTMLBlockType6)
	tag.Lines().Append(text.NewSegment(start, start+len(match[0])))
	b.AppendChild(b, tag)
	advanceTo(reader, start+len(match[0]))
	return b, parser.HasChildren
}

func depthOf(node ast.Node) (depth int) {
	for ; node != nil; node = node.Parent() {
		depth++
	}
	return depth
}

// advanceTo moves to an offset of the source within the line at hand.
func advanceTo(reader text.Reader, offset int) {
	_, segment := reader.PeekLine()
	reader.Advance(offset - segment.Start + segment.Padding)
}

func (htmlBoxParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	b := node.(*htmlBox)
	line, _ := reader.PeekLine()
	trimmed, start := trimmedLine(reader)
	opened := context.OpenedBlocks()
	switch closer := "</" + b.name + ">"; {
	case b.depth <= 0:
		endBox(reader, context)
		return parser.Close
	case len(trimmed) == 0:
		return parser.Continue | parser.HasChildren
	case opened[len(opened)-1].Node.Kind() == ast.KindFencedCodeBlock:
	case b.depth == 1 && bytes.HasPrefix(trimmed, []byte(closer)):
		advanceTo(reader, start+len(closer))
		endBox(reader, context)
		return parser.Close
	default:
		b.depth += depthChange(trimmed, b.name)
	}
	width, _ := util.IndentWidth(line, reader.LineOffset())
	if b.indent < 0 {
		b.indent = width
	}
	reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, b.indent)))
	return parser.Continue | parser.HasChildren
}

func (htmlBoxParser) Close(ast.Node, text.Reader, parser.Context) {}

func (c *conversion) htmlBox(node ast.Node, entering bool) {
	if b := node.(*htmlBox); !entering && b.depth > 0 {
		c.write("</%s>\n", b.name)
	}
}

func (c *conversion) paragraph(node ast.Node, entering bool) {
	b, isInBox := node.Parent().(*htmlBox)
	switch {
	case isInBox && (b.isSpan || b.depth <= 0 && node.NextSibling() == nil): // the last may hold the closing tag
		c.write("\n")
	case entering:
		c.write("<p")
		c.attributes(node)
		c.write(">")
	default:
		c.write("</p>\n")
	}
}
