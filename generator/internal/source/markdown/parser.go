package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxDepth is how deep lists and quotes may nest.
const maxDepth = 32

// blockParser knows CommonMark's blocks and no inline syntax. Notes keep that as it was typed, and goldmark
// takes quadratic time over some runs of brackets and emphasis.
var blockParser = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(parser.NewSetextHeadingParser(), 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(shallowParser{listParser{parser.NewListParser()}}, 300),
		util.Prioritized(itemParser{parser.NewListItemParser()}, 400),
		util.Prioritized(parser.NewCodeBlockParser(), 500),
		util.Prioritized(parser.NewATXHeadingParser(), 600),
		util.Prioritized(fenceParser{parser.NewFencedCodeBlockParser()}, 700),
		util.Prioritized(shallowParser{parser.NewBlockquoteParser()}, 800),
		util.Prioritized(htmlParser{parser.NewHTMLBlockParser()}, 900),
		util.Prioritized(freshParagraphParser{parser.NewParagraphParser()}, 950),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	parser.WithInlineParsers(util.Prioritized(skipParser{}, 0)),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
)

// skipParser takes all the text of a block at once, which saves goldmark a pass over every byte.
type skipParser struct{}

func (skipParser) Trigger() []byte { return []byte(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~") }

func (skipParser) Parse(parent ast.Node, block text.Reader, _ parser.Context) ast.Node {
	for range parent.Lines().Len() {
		block.AdvanceLine()
	}
	return ast.NewText()
}

// parseState is what the parsers of this file share during one parse.
type parseState struct {
	// krel says that the document has krel's trailers, and so may have its misplaced bullets.
	krel bool
	// headless says that the text has no heading below its first line, and so may name its releases in plain lines.
	headless bool
	// misplaced is the latest list whose first bullet is so.
	misplaced ast.Node
	// depth is that of the blocks around the text, and steps what is left of the work allowed.
	depth, steps int
	// refusedAt is the offset at which the text became too deep, or -1.
	refusedAt int
	// fences holds the opening line of each fenced block, and closings its closing line.
	fences, closings map[ast.Node]string
}

var stateKey = parser.NewContextKey()

func stateOf(pc parser.Context) *parseState {
	state, _ := pc.Get(stateKey).(*parseState)
	return state
}

// refuse notes the place and skips the rest of the text.
func (s *parseState) refuse(reader text.Reader) {
	line, at := reader.Position()
	if s.refusedAt < 0 {
		s.refusedAt = at.Start
	}
	end := len(reader.Source())
	reader.SetPosition(line, text.NewSegment(end, end))
}

// shallowParser bounds the nesting of a container, and the work of keeping it open over many lines.
type shallowParser struct{ parser.BlockParser }

func (p shallowParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	state := stateOf(pc)
	if state.refusedAt >= 0 {
		return nil, parser.NoChildren
	}
	node, next := p.BlockParser.Open(parent, reader, pc)
	depth := state.depth
	for ; node != nil && parent != nil; parent = parent.Parent() {
		if parent.Kind() != ast.KindList {
			depth++
		}
	}
	if depth > maxDepth {
		state.refuse(reader)
		return nil, parser.NoChildren
	}
	return node, next
}

func (p shallowParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := stateOf(pc)
	if state.steps--; state.steps < 0 {
		state.refuse(reader)
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// itemParser mends krel's urgent notes, whose bullets are indented by one or two spaces although their text is not.
type itemParser struct{ parser.BlockParser }

func (p itemParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	state := stateOf(pc)
	line, _ := reader.PeekLine()
	misplaced := state.krel && (bytes.HasPrefix(line, []byte(" - ")) || parent == state.misplaced && bytes.HasPrefix(line, []byte("  - "))) &&
		reader.LineOffset() == 0
	node, next := p.BlockParser.Open(parent, reader, pc)
	if item, ok := node.(*ast.ListItem); ok && misplaced {
		item.Offset, state.misplaced = 2, parent
	}
	return node, next
}

// listParser tells the next misplaced bullet from a nested one: it follows a trailer.
type listParser struct{ parser.BlockParser }

func (p listParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if line, at := reader.PeekLine(); node == stateOf(pc).misplaced && bytes.HasPrefix(line, []byte("  - ")) {
		before := bytes.TrimRight(reader.Source()[:at.Start], " \n")
		if item, ok := node.LastChild().(*ast.ListItem); ok && endsLikeTrailer(string(before[bytes.LastIndexByte(before, '\n')+1:])) {
			item.Offset = 3
		}
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// fenceParser keeps the fences, which the syntax tree does not.
type fenceParser struct{ parser.BlockParser }

func (p fenceParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	node, next := p.BlockParser.Open(parent, reader, pc)
	if node != nil {
		stateOf(pc).fences[node] = string(bytes.TrimSpace(line))
	}
	return node, next
}

func (p fenceParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	next := p.BlockParser.Continue(node, reader, pc)
	if next&parser.Close != 0 {
		stateOf(pc).closings[node] = string(bytes.TrimSpace(line))
	}
	return next
}

// htmlParser ends a run of HTML at the heading of a release, where CommonMark would wait for a blank line.
type htmlParser struct{ parser.BlockParser }

func (p htmlParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if html, ok := node.(*ast.HTMLBlock); ok && html.HTMLBlockType > ast.HTMLBlockType5 && node.Parent().Kind() == ast.KindDocument &&
		bytes.HasPrefix(line, []byte("#")) && parseReleaseLine(bytes.TrimLeft(line, "#")) != nil {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

func parseReleaseLine(line []byte) *releaseHeading {
	if len(line) > longestHeading {
		return nil
	}
	return parseReleaseHeading(plain(string(bytes.TrimSpace(line))), 0)
}

// freshParagraphParser starts a paragraph at a line that CommonMark would add to the one before it, although
// its author forgot only a blank line: a label, a heading or the definition of a link.
type freshParagraphParser struct{ parser.BlockParser }

var (
	definitionLine = regexp.MustCompile(`^\[[^\]]+\]: +<?https?://\S+\s*$`)
	crampedHeading = regexp.MustCompile(`^(#{2,6})([\pL\d\[].*)|^(#)(v?\d+\.\d.*)`)
)

func (freshParagraphParser) CanInterruptParagraph() bool { return true }

func (freshParagraphParser) CanAcceptIndentedLine() bool { return true }

func (p freshParagraphParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	atMargin := len(line) > 0 && line[0] != ' ' && (at.Start == 0 || reader.Source()[at.Start-1] == '\n')
	if atMargin && stateOf(pc).startsAfresh(line, reader.Source()[at.Stop:]) || isLongRunOfDefinitions(pc.LastOpenedBlock().Node, line, reader.Source()) {
		return p.BlockParser.Open(parent, reader, pc)
	}
	return nil, parser.NoChildren
}

// isLongRunOfDefinitions finds where to cut a paragraph of definitions, over which goldmark takes quadratic time.
func isLongRunOfDefinitions(open ast.Node, line, source []byte) bool {
	if open == nil || open.Lines().Len() < 128 || !bytes.HasPrefix(bytes.TrimLeft(line, " \t"), []byte("[")) {
		return false
	}
	start := bytes.TrimLeft(source[open.Lines().At(0).Start:], " \t")
	return bytes.HasPrefix(start, []byte("[")) && bytes.Contains(start[:min(len(start), longestReference)], []byte("]:"))
}

var versionStart = regexp.MustCompile(`^(\[|[vV](ersion )?)?\d+\.\d`)

// startsRelease reports whether a line is a version over its notes. Among headings it may be the end of a wrapped note.
func (s *parseState) startsRelease(line, following []byte) bool {
	underlined := bytes.HasPrefix(following, []byte("---"))
	if !underlined && !s.headless || !versionStart.Match(line) || !parseReleaseLine(line).isPlainVersion() {
		return false
	}
	return underlined || bulletLine.Match(following[:min(len(following), 16)]) && !bytes.HasSuffix(bytes.TrimSpace(line), []byte("."))
}

func (s *parseState) startsAfresh(line, following []byte) bool {
	switch {
	case bytes.HasPrefix(following, []byte("===")), s.startsRelease(line, following):
		return true
	case line[0] == '[':
		return bytes.Contains(line, []byte("]: ")) && definitionLine.Match(line)
	case line[0] == '#':
		return crampedHeading.Match(line)
	}
	line = bytes.TrimSpace(line)
	return len(line) <= longestLabel && (bytes.HasSuffix(line, []byte(":")) || bytes.HasSuffix(line, []byte("**"))) && namesKind(string(line))
}
