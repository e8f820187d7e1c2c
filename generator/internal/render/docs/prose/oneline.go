package prose

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// oneLineBlock is embedded by the parser of a block that has one line, and that may interrupt a paragraph.
type oneLineBlock struct{}

func (oneLineBlock) CanInterruptParagraph() bool                 { return true }
func (oneLineBlock) CanAcceptIndentedLine() bool                 { return false }
func (oneLineBlock) Close(ast.Node, text.Reader, parser.Context) {}

func (oneLineBlock) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}
