package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// itemParser fixes krel's urgent notes, whose bullets are indented by one or two spaces although their text is not.
type itemParser struct{ parser.BlockParser }

func (p itemParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	state := stateOf(pc)
	line, at := reader.PeekLine()
	indented := bytes.HasPrefix(line, []byte(" - ")) || parent == state.misplaced && bytes.HasPrefix(line, []byte("  - "))
	misplaced := indented && reader.LineOffset() == 0 && state.isCredited(reader.Source(), at.Start)
	node, next := p.BlockParser.Open(parent, reader, pc)
	if item, ok := node.(*ast.ListItem); ok && misplaced {
		item.Offset, state.misplaced = len("- "), parent
	}
	return node, next
}

// isCredited reports whether a note ends with credits between an offset and the next heading.
func (s *parseState) isCredited(source []byte, offset int) bool {
	if offset < s.creditsKnownTo {
		return s.credited
	}
	stretch, _, _ := bytes.Cut(source[offset:], []byte("\n#"))
	s.credited, s.creditsKnownTo = false, offset+len(stretch)
	for line := range bytes.Lines(stretch) {
		if s.clues.EndsNote(string(bytes.TrimSpace(line))) {
			s.credited = true
			break
		}
	}
	return s.credited
}

// listParser tells the next misplaced bullet from a nested one: it follows the end of a note.
type listParser struct{ parser.BlockParser }

func (p listParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := stateOf(pc)
	if line, at := reader.PeekLine(); node == state.misplaced && bytes.HasPrefix(line, []byte("  - ")) {
		before := bytes.TrimRight(reader.Source()[:at.Start], " \n")
		lastLine := string(before[bytes.LastIndexByte(before, '\n')+1:])
		if item, ok := node.LastChild().(*ast.ListItem); ok && state.clues.EndsNote(lastLine) {
			item.Offset = len(" - ")
		}
	}
	return p.BlockParser.Continue(node, reader, pc)
}
