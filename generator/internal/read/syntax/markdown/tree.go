package markdown

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// treeBuilder turns goldmark's tree of one text into blocks.
type treeBuilder struct {
	*file
	source string
	state  *parseState
	// line is the number of the line that holds offset.
	offset, line int
}

// parse returns the blocks of source, which starts at a line of the file and stands depth containers deep.
func (f *file) parse(source string, line, depth int) []*syntax.Block {
	state := &parseState{
		clues:     f.in.Clues,
		depth:     depth,
		steps:     len(source) + 1<<16,
		refusedAt: -1,
		fences:    map[ast.Node]string{},
		closings:  map[ast.Node]string{},
	}
	state.lastCommentEnd = strings.LastIndex(source, "-->")
	if depth == 0 && !f.in.Clues.OneRelease {
		state.headlessTail = len(source) - lastHeading(source)
	}
	pc := parser.NewContext()
	pc.Set(stateKey, state)
	root := blockParser.Parse(text.NewReader([]byte(source)), parser.WithContext(pc))
	t := &treeBuilder{file: f, source: source, state: state, line: line}
	if state.refusedAt >= 0 {
		f.report(tooDeep, t.lineAt(state.refusedAt), "Flatten the list or the quotation.",
			"lists and quotations are nested too deeply here; the limit is %d levels", syntax.MaxDepth)
		return nil
	}
	f.links.define(root, source, line)
	return t.children(root, depth)
}

// lastHeading returns the offset of what may be the last heading, or -1.
func lastHeading(source string) int {
	return max(strings.LastIndex(source, "\n#"), strings.LastIndex(source, "\n---"), strings.LastIndex(source, "\n==="))
}

// lineAt is cheap because blocks are visited in source order.
func (t *treeBuilder) lineAt(offset int) int {
	if offset = min(offset, len(t.source)); offset > t.offset {
		t.line += strings.Count(t.source[t.offset:offset], "\n")
		t.offset = offset
	}
	return t.line
}

func (t *treeBuilder) children(parent ast.Node, depth int) []*syntax.Block {
	blocks := make([]*syntax.Block, 0, parent.ChildCount())
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		start := node.Pos()
		if kind := node.Kind(); node.Lines().Len() > 0 && kind != ast.KindFencedCodeBlock {
			start = node.Lines().At(0).Start
		}
		b := &syntax.Block{Line: t.lineAt(start), Gap: t.gapBefore(start)}
		blocks = t.convert(blocks, node, b, depth)
	}
	return blocks
}

// gapBefore reports whether the line before the one that holds offset is blank.
func (t *treeBuilder) gapBefore(offset int) bool {
	before := t.source[:min(max(offset, 0), len(t.source))]
	before = before[:max(strings.LastIndexByte(before, '\n'), 0)]
	return strings.HasSuffix(strings.TrimRight(before, " \t>"), "\n")
}

// convert fills b from node, and appends it to blocks.
func (t *treeBuilder) convert(blocks []*syntax.Block, node ast.Node, b *syntax.Block, depth int) []*syntax.Block {
	switch node := node.(type) {
	case *ast.Heading:
		// A long paragraph with a separator right under it is no title.
		if b.Text = t.inline(node); len(b.Text) <= 4*maxHeadingLength {
			b.Kind, b.Level, b.Text = syntax.Heading, node.Level, strings.ReplaceAll(b.Text, "\n", " ")
		}
	case *ast.List:
		b.Kind, b.Children = syntax.List, t.children(node, depth)
		setMarkers(node, b.Children)
	case *ast.ListItem:
		b.Kind, b.Children = syntax.Item, t.children(node, depth+1)
	case *ast.Blockquote:
		b.Kind, b.Children = syntax.Quote, t.children(node, depth+1)
	case *ast.FencedCodeBlock:
		opening, closing := t.state.fences[node], t.state.closings[node]
		b.Kind, b.Text = syntax.FencedCode, strings.TrimRight(opening+"\n"+t.raw(node)+closing, " \t\n")
		t.checkClosed(node, b, closing != "")
	case *ast.CodeBlock:
		b.Kind, b.Text = syntax.IndentedCode, strings.TrimRight(t.raw(node), " \t\n")
		return append(blocks, t.unindent(b, depth)...)
	case *ast.HTMLBlock:
		b.Kind, b.Text = syntax.HTML, t.html(node)
		t.checkClosed(node, b, node.HasClosure() || endsAtBlankLine(node))
		if rest := afterComment(b.Text); rest != "" {
			return append(blocks, t.parseAfterComment(b, rest, depth)...)
		}
		if depth == 0 {
			return append(blocks, t.splitHTMLHeading(b)...)
		}
	case *ast.ThematicBreak:
		b.Kind, b.Text = syntax.Separator, "___"
	case *ast.LinkReferenceDefinition:
		// A bullet that holds just "[KEP]: URL" is meant to be read, but "[//]: # (text)" is a comment.
		isComment := len(bytes.Trim(node.Destination, "#")) == 0
		if isComment || node.Parent().Kind() != ast.KindListItem || node.PreviousSibling() != nil {
			return blocks
		}
		b.Text = `\` + strings.Join(t.lines(node), " ")
	default:
		if b.Text = t.inline(node); depth == 0 && strings.HasPrefix(b.Text, "#") {
			return append(blocks, splitCramped(b)...)
		}
	}
	return append(blocks, b)
}

// afterComment returns what follows the comment that HTML starts with. CommonMark takes all of that line for HTML.
func afterComment(html string) string {
	if _, rest, _ := strings.Cut(html, "-->"); strings.HasPrefix(html, "<!--") {
		return strings.TrimSpace(rest)
	}
	return ""
}

// parseAfterComment reads the text after a comment as Markdown, so that "- <!-- 1 --> Text" is a note like any other.
func (t *treeBuilder) parseAfterComment(html *syntax.Block, rest string, depth int) []*syntax.Block {
	if afterComment(rest) != "" {
		rest = markup.WithoutComments(rest)
	}
	return t.parseInstead(html, rest, html.Line+strings.Count(html.Text, "\n"), depth)
}

// parseInstead returns the blocks of a text that takes the place of b.
func (t *treeBuilder) parseInstead(b *syntax.Block, source string, line, depth int) []*syntax.Block {
	blocks := t.parse(source, line, depth+1)
	if len(blocks) > 0 {
		blocks[0].Gap = b.Gap
	}
	return blocks
}

func setMarkers(node *ast.List, items []*syntax.Block) {
	for i, item := range items {
		item.Text = "-"
		if node.IsOrdered() {
			item.Text = strconv.Itoa(node.Start+i) + "."
		}
	}
}

// checkClosed reports a fence or HTML that runs to the end of the file and takes headings with it.
func (t *treeBuilder) checkClosed(node ast.Node, b *syntax.Block, closed bool) {
	if closed || node.Parent().Kind() != ast.KindDocument || !strings.Contains(b.Text, "\n#") {
		return
	}
	code := syntax.Unclosed
	if t.in.Clues.IsBody {
		code = syntax.UnknownMarkup // its forge shows it the same way, and no other release is lost
	}
	t.report(code, b.Line, "Close the code block or the HTML that starts here.",
		"this block is never closed, so it takes the headings and notes after it")
}

// unindent reads bullets that are indented too far as the list that they are meant to be.
func (t *treeBuilder) unindent(code *syntax.Block, depth int) []*syntax.Block {
	if !syntax.StartsBullet(code.Text) {
		return []*syntax.Block{code}
	}
	margin := code.Text[:len(code.Text)-len(strings.TrimLeft(code.Text, " \t"))]
	return t.parseInstead(code, strings.ReplaceAll(code.Text[len(margin):], "\n"+margin, "\n"), code.Line, depth)
}

func (t *treeBuilder) lines(node ast.Node) []string {
	lines := make([]string, node.Lines().Len())
	for i := range lines {
		segment := node.Lines().At(i)
		lines[i] = strings.TrimLeft(strings.TrimSuffix(t.source[segment.Start:segment.Stop], "\n"), " \t")
	}
	return lines
}

// blockStart matches a heading, a quotation, a fence, a tag, a rule, a bullet or a first number.
var blockStart = regexp.MustCompile("^(#{1,6}( |$)|>|```|~~~|<[!?/a-zA-Z]|[-=_* ]+$|[-*+] |1[.)] )")

// inline returns the text of a paragraph or a heading, with its reference links written inline.
func (t *treeBuilder) inline(node ast.Node) string {
	lines := t.lines(node)
	for i, line := range lines {
		if i > 0 && startsBlock(line) {
			lines[i] = "    " + line
		}
	}
	text := strings.TrimRight(strings.Join(lines, "\n"), " \t")
	expanded, ok := t.links.expand(text, t.line)
	if !ok {
		t.report(tooManyLinks, t.line, "Use the long reference links less often.",
			"written out, the reference links would make this file over %d times as large", limits.MaxGrowth)
	}
	return expanded
}

// startsBlock reports whether only its indentation kept a line of a paragraph from starting a block.
func startsBlock(line string) bool {
	isAutolink := strings.HasPrefix(line, "<http")
	return scan.StartsWithAny(line, "#>`~<-=_*+1") && !isAutolink && blockStart.MatchString(line)
}

func (t *treeBuilder) raw(node ast.Node) string {
	var out strings.Builder
	for i := range node.Lines().Len() {
		segment := node.Lines().At(i)
		if line := strings.TrimSuffix(t.source[segment.Start:segment.Stop], "\n"); strings.TrimSpace(line) != "" {
			out.WriteString(strings.Repeat(" ", segment.Padding))
			out.WriteString(line)
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (t *treeBuilder) html(node *ast.HTMLBlock) string {
	text := t.raw(node)
	if node.HasClosure() {
		text += t.source[node.ClosureLine.Start:node.ClosureLine.Stop]
	}
	return strings.TrimSpace(text)
}
