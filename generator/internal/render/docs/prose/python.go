package prose

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/base/limits"
)

// This file has the places where Python-Markdown accepts what CommonMark does not.

// tightHeadingParser reads "##Title".
type tightHeadingParser struct{ oneLineBlock }

var tightHeading = regexp.MustCompile(`^(#{1,6})([^\s#].*?)#*$`)

func (tightHeadingParser) Trigger() []byte { return []byte("#") }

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

// bareDefinitionParser reads a definition that follows no term, as Material's own manual has them after a comment.
type bareDefinitionParser struct{ boxParser }

var definitionMark = regexp.MustCompile(`^: {1,3}`)

func (bareDefinitionParser) Trigger() []byte             { return []byte(":") }
func (bareDefinitionParser) CanInterruptParagraph() bool { return false }
func (bareDefinitionParser) CanAcceptIndentedLine() bool { return false }

func (bareDefinitionParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(reader)
	mark := definitionMark.Find(line)
	if mark == nil || depthOf(parent) >= limits.MaxDepth {
		return nil, parser.NoChildren
	}
	advanceTo(reader, start+len(mark))
	return &box{word: "definition", indent: 4, plainClass: "definition"}, parser.HasChildren
}

// joinReferences reads "[text] [label]" as one link, also across two lines. It moves the space into the label.
type joinReferences struct{}

var (
	definedLabels = parser.NewContextKey()
	labelLine     = regexp.MustCompile(`(?m)^ *\[([^\[\]\n]+)\]:`)
	// spacedLabel matches code, or has the label as its group.
	spacedLabel = regexp.MustCompile("`[^`]*`|" + `\](?: |\n *)\[([^\[\]^]+)\](?:[^(\[:]|$)`)
)

func (joinReferences) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	lines := paragraph.Lines()
	if lines.Len() == 0 {
		return
	}
	typed := reader.Source()[lines.At(0).Start:lines.At(lines.Len()-1).Stop]
	if bytes.Count(typed, []byte("[")) < 2 {
		return
	}
	labels := context.ComputeIfAbsent(definedLabels, func() any {
		found := map[string]bool{}
		for _, match := range labelLine.FindAllSubmatch(reader.Source(), -1) {
			found[util.ToLinkReference(match[1])] = true
		}
		return found
	}).(map[string]bool)
	for _, at := range spacedLabel.FindAllSubmatchIndex(typed, -1) {
		if at[2] >= 0 && labels[util.ToLinkReference(typed[at[2]:at[3]])] {
			typed[at[0]+1], typed[at[2]-1] = '[', ' '
		}
	}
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
