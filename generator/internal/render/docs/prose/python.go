package prose

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file has the places where Python-Markdown accepts what CommonMark does not.

// tightHeadingParser reads "##Title".
type tightHeadingParser struct{}

var tightHeading = regexp.MustCompile(`^(#{1,6})([^\s#].*?)#*$`)

func (tightHeadingParser) Trigger() []byte                             { return []byte("#") }
func (tightHeadingParser) CanInterruptParagraph() bool                 { return true }
func (tightHeadingParser) CanAcceptIndentedLine() bool                 { return false }
func (tightHeadingParser) Close(ast.Node, text.Reader, parser.Context) {}

func (tightHeadingParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func (tightHeadingParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(reader)
	at := tightHeading.FindSubmatchIndex(line)
	if at == nil || context.BlockIndent() > 0 {
		return nil, parser.NoChildren
	}
	heading := ast.NewHeading(at[3])
	heading.Lines().Append(text.NewSegment(start+at[4], start+at[5]))
	reader.AdvanceToEOL()
	return heading, parser.NoChildren
}

// looseFenceParser reads a fence that is indented by four spaces or more, and that continues a paragraph or an item.
type looseFenceParser struct{}

type looseFence struct {
	marks  []byte
	indent int
}

var (
	openFence  = parser.NewContextKey()
	fenceMarks = regexp.MustCompile("^(`{3,}|~{3,})[ \t]*([^`]*)$")
)

func (looseFenceParser) Trigger() []byte                             { return []byte("`~") }
func (looseFenceParser) CanInterruptParagraph() bool                 { return true }
func (looseFenceParser) CanAcceptIndentedLine() bool                 { return true }
func (looseFenceParser) Close(ast.Node, text.Reader, parser.Context) {}

func (looseFenceParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(reader)
	at := fenceMarks.FindSubmatchIndex(line)
	isExample := parent.Kind() == ast.KindDocument && context.LastOpenedBlock().Node == nil
	if at == nil || context.BlockIndent() < 4 || isExample {
		return nil, parser.NoChildren
	}
	context.Set(openFence, looseFence{line[:at[3]], context.BlockIndent()})
	reader.AdvanceToEOL()
	return ast.NewFencedCodeBlock(ast.NewTextSegment(text.NewSegment(start+at[4], start+at[5]))), parser.NoChildren
}

func (looseFenceParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	fence := context.Get(openFence).(looseFence)
	line, _ := reader.PeekLine()
	width, _ := util.IndentWidth(line, reader.LineOffset())
	switch {
	case bytes.Equal(bytes.TrimSpace(line), fence.marks):
		reader.AdvanceToEOL()
		return parser.Close
	case width < fence.indent && !util.IsBlank(line):
		return parser.Close
	}
	reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, fence.indent)))
	takeLine(node, reader)
	return parser.Continue | parser.NoChildren
}

// hiddenPipe stands for a | in code while goldmark splits the rows of a table.
const hiddenPipe = '\x1f'

// hidePipes keeps `a|b` in one cell. It changes the source, which restorePipes undoes after the parse.
type hidePipes struct{}

func (hidePipes) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines := paragraph.Lines()
	for i := 2; i < lines.Len(); i++ {
		line := reader.Source()[lines.At(i).Start:lines.At(i).Stop]
		if bytes.IndexByte(line, '|') < 0 {
			continue
		}
		for _, code := range inlineCode.FindAll(line, -1) {
			for at, b := range code {
				if b == '|' && code[at-1] != '\\' {
					code[at] = hiddenPipe
				}
			}
		}
	}
}

func restorePipes(source []byte) {
	for at, b := range source {
		if b == hiddenPipe {
			source[at] = '|'
		}
	}
}
