package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// treeBuilder turns goldmark's tree of one text into blocks.
type treeBuilder struct {
	*reader
	source string
	state  *parseState
	// line is the number of the line that holds offset.
	offset, line int
}

// parse returns the blocks of source, which starts at a line of the file and stands depth containers deep.
func (r *reader) parse(source string, line, depth int) []*block {
	state := &parseState{
		krel: r.krel, depth: depth, steps: len(source) + 1<<16, refusedAt: -1,
		headless: depth == 0 && r.in.Version == "" && !strings.Contains(source, "\n#") && !strings.Contains(source, "\n---") && !strings.Contains(source, "\n==="),
		fences:   map[ast.Node]string{}, closings: map[ast.Node]string{},
	}
	context := parser.NewContext()
	context.Set(stateKey, state)
	root := blockParser.Parse(text.NewReader([]byte(source)), parser.WithContext(context))
	t := &treeBuilder{reader: r, source: source, state: state, line: line}
	if state.refusedAt >= 0 {
		r.report(codeTooDeep, t.lineAt(state.refusedAt), "Flatten the list or the quotation.",
			"lists and quotations are nested too deeply here; the limit is %d levels", maxDepth)
		return nil
	}
	r.links.define(context.References())
	return t.children(root, depth)
}

// lineAt is cheap because blocks are visited in source order.
func (t *treeBuilder) lineAt(offset int) int {
	if offset = min(offset, len(t.source)); offset > t.offset {
		t.line += strings.Count(t.source[t.offset:offset], "\n")
		t.offset = offset
	}
	return t.line
}

func (t *treeBuilder) children(parent ast.Node, depth int) []*block {
	blocks := make([]*block, 0, parent.ChildCount())
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		start := node.Pos()
		if kind := node.Kind(); node.Lines().Len() > 0 && kind != ast.KindFencedCodeBlock {
			start = node.Lines().At(0).Start
		}
		b := &block{line: t.lineAt(start), gap: t.gapBefore(start)}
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
func (t *treeBuilder) convert(blocks []*block, node ast.Node, b *block, depth int) []*block {
	switch node := node.(type) {
	case *ast.Heading:
		// A long paragraph with a separator right under it is no title.
		if b.text = t.inline(node); len(b.text) <= 4*longestHeading {
			b.kind, b.level, b.text = heading, node.Level, strings.ReplaceAll(b.text, "\n", " ")
		}
	case *ast.List:
		b.kind, b.children = list, t.children(node, depth)
		mark(node, b.children)
	case *ast.ListItem:
		b.kind, b.children = item, t.children(node, depth+1)
	case *ast.Blockquote:
		b.kind, b.children = quote, t.children(node, depth+1)
	case *ast.FencedCodeBlock:
		b.kind, b.text = fencedCode, strings.TrimRight(t.state.fences[node]+"\n"+t.raw(node)+t.state.closings[node], " \t\n")
		t.checkClosed(node, b, t.state.closings[node] != "")
	case *ast.CodeBlock:
		b.kind, b.text = indentedCode, strings.TrimRight(t.raw(node), " \t\n")
		return append(blocks, t.unindent(b, depth)...)
	case *ast.HTMLBlock:
		b.kind, b.text = rawHTML, t.html(node)
		t.checkClosed(node, b, node.HasClosure() || node.HTMLBlockType > ast.HTMLBlockType5)
		if depth == 0 {
			return append(blocks, t.splitHTMLHeading(b)...)
		}
	case *ast.ThematicBreak:
		b.kind, b.text = separator, "___"
	case *ast.LinkReferenceDefinition:
		// A bullet that holds just "[KEP]: address" is meant to be read.
		if node.Parent().Kind() != ast.KindListItem || node.PreviousSibling() != nil {
			return blocks
		}
		b.text = `\` + strings.Join(t.lines(node), " ")
	default:
		if b.text = t.inline(node); depth == 0 && strings.HasPrefix(b.text, "#") {
			return append(blocks, splitCramped(b)...)
		}
	}
	return append(blocks, b)
}

func mark(node *ast.List, items []*block) {
	for i, item := range items {
		item.text = "-"
		if node.IsOrdered() {
			item.text = strconv.Itoa(node.Start+i) + "."
		}
	}
}

// checkClosed warns of a fence or a comment that runs to the end of the file and takes headings with it.
func (t *treeBuilder) checkClosed(node ast.Node, b *block, closed bool) {
	if !closed && node.Parent().Kind() == ast.KindDocument && strings.Contains(b.text, "\n#") {
		t.report(codeUnclosed, b.line, "Close the code block or the HTML that starts here.",
			"this block is never closed, so the headings and notes after it are read as its text")
	}
}

var bulletLine = regexp.MustCompile(`^\s*[-*+][ \t]+\S`)

// unindent reads bullets that are indented too far as the list that they are meant to be.
func (t *treeBuilder) unindent(code *block, depth int) []*block {
	if !bulletLine.MatchString(code.text) {
		return []*block{code}
	}
	margin := code.text[:len(code.text)-len(strings.TrimLeft(code.text, " \t"))]
	blocks := t.parse(strings.ReplaceAll(code.text[len(margin):], "\n"+margin, "\n"), code.line, depth+1)
	if len(blocks) > 0 {
		blocks[0].gap = code.gap
	}
	return blocks
}

// splitCramped reads "##1.0.0" as the heading that it was before CommonMark.
func splitCramped(b *block) []*block {
	first, rest, _ := strings.Cut(b.text, "\n")
	match := crampedHeading.FindStringSubmatch(first)
	if match == nil || len(first) > longestHeading {
		return []*block{b}
	}
	b.kind, b.level, b.text = heading, len(match[1]+match[3]), strings.TrimRight(cmp.Or(match[2], match[4]), "# ")
	if rest == "" {
		return []*block{b}
	}
	return []*block{b, {text: rest, line: b.line + 1}}
}

func (t *treeBuilder) lines(node ast.Node) []string {
	lines := make([]string, node.Lines().Len())
	for i := range lines {
		segment := node.Lines().At(i)
		lines[i] = strings.TrimLeft(strings.TrimSuffix(t.source[segment.Start:segment.Stop], "\n"), " \t")
	}
	return lines
}

var blockStart = regexp.MustCompile("^(#{1,6}( |$)|>|```|~~~|<[!?/a-zA-Z]|[-=_* ]+$|[-*+] |1[.)] )")

// inline returns the text of a paragraph or a heading, with its reference links written inline.
func (t *treeBuilder) inline(node ast.Node) string {
	lines := t.lines(node)
	for i, line := range lines {
		// Only its indentation kept such a line from starting a block.
		if i > 0 && line != "" && strings.IndexByte("#>`~<-=_*+1", line[0]) >= 0 && blockStart.MatchString(line) && !startsInline(line) {
			lines[i] = "    " + line
		}
	}
	text := strings.TrimRight(strings.Join(lines, "\n"), " \t")
	expanded, ok := t.links.expand(text)
	if !ok && !slices.ContainsFunc(t.result.Diagnostics, isTooManyLinks) {
		t.report(codeTooManyLinks, t.line, "Use the long reference links less often.",
			"written out, the reference links would make this file over %d times as large", maxGrowth)
	}
	return expanded
}

// startsInline reports whether a line starts with an autolink, which opens no block.
func startsInline(line string) bool { return strings.HasPrefix(line, "<http") }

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
