package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/read/syntax"
)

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

// parseState is what the block parsers share during one parse.
type parseState struct {
	clues syntax.Clues
	// headlessTail is the length of the text after its last heading, in which plain lines may name releases.
	headlessTail int
	// credited says that notes end with credits, up to the offset creditsKnownTo.
	credited       bool
	creditsKnownTo int
	// inComment says that the open block of HTML has an open comment. lastCommentEnd is the offset of the text's last "-->".
	inComment      bool
	lastCommentEnd int
	// misplaced is the latest list whose first bullet is indented by mistake.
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
	if depth > syntax.MaxDepth {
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
