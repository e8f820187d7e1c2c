package prose

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html/atom"
)

// Kind is a type of thing that needs the tool that the docs were written for.
type Kind string

// The kinds.
const (
	JSX       Kind = "JSX"
	Include   Kind = "includes"
	Macro     Kind = "macros"
	Reference Kind = "generated references"
	Diagram   Kind = "diagrams"
	Formula   Kind = "formulas"
)

// Omission is something in a page that annals cannot show.
type Omission struct {
	Kind Kind
	Line int
	// Text is its first line.
	Text string
}

// mark is what a page says in place of such a thing.
type mark struct {
	// kind is empty for what needs no showing, such as a comment.
	kind  Kind
	text  string
	start int
	// silent is set where the reader misses nothing, as with an import.
	silent bool
}

var (
	kindOmittedBlock  = ast.NewNodeKind("OmittedBlock")
	kindOmittedInline = ast.NewNodeKind("OmittedInline")
)

type omittedBlock struct {
	ast.BaseBlock
	mark
	// end is the offset at which it stops, unless it goes on over the lines that are indented.
	end           int
	takesIndented bool
}

func (o *omittedBlock) Kind() ast.NodeKind            { return kindOmittedBlock }
func (o *omittedBlock) Dump(source []byte, level int) { ast.DumpHelper(o, source, level, nil, nil) }

type omittedInline struct {
	ast.BaseInline
	mark
}

func (o *omittedInline) Kind() ast.NodeKind            { return kindOmittedInline }
func (o *omittedInline) Dump(source []byte, level int) { ast.DumpHelper(o, source, level, nil, nil) }

// construct is a row of the table of what is left out. Its pattern matches at the start of a text.
type construct struct {
	pattern *regexp.Regexp
	kind    Kind
	silent  bool
	// inLine allows it amid a paragraph. Otherwise it needs lines of its own.
	inLine bool
	// in reports whether a dialect has it. It is nil if all do.
	in func(Dialect) bool
}

const (
	snippetPattern = `-+8<-+ +["'][^\n]*`
	includePattern = `\{![^\n]+!\}|\{\* [^\n]+\*\}`
	// propsPattern allows braces three deep, as in style={{a: {b: 1}}}.
	propsPattern = `(?:\s(?:[^<>{}"']|"[^"]*"|'[^']*'|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*)?/?>`
	// longestConstruct bounds how far each mark makes the parser look ahead.
	longestConstruct = 4000
)

func leading(pattern string) *regexp.Regexp { return regexp.MustCompile(`\A(?:` + pattern + `)`) }

// FailedSnippetMark ends the line of an include whose file cannot be had. It is a space of no width.
const FailedSnippetMark = "\u200b"

var failedSnippet = regexp.MustCompile(`--8<-- "[^\n]*` + FailedSnippetMark)

func hasJSX(d Dialect) bool        { return !d.MkDocs }
func hasMacros(d Dialect) bool     { return !d.MkDocs || d.Macros }
func hasMath(d Dialect) bool       { return d.Math }
func lacksSnippets(d Dialect) bool { return !d.Snippets }

var constructs = []construct{
	{pattern: leading(`(?s)` + templateComment), silent: true, inLine: true},
	{pattern: leading(`\[TOC\]|</?Tabs` + propsPattern), silent: true},
	{pattern: leading(`import \w+ from ["']@theme/Tab(?:s|Item)["'];?`), silent: true},
	{pattern: leading(`import (?:[\w\s{},*$]+ from )?["'][^\n]+["'];?`), kind: JSX, silent: true, in: hasJSX},
	{pattern: leading(`export (?:const \w+ =|function \w+\(|default )[^\n]*(?:\n[^\n]+)*`), kind: JSX, silent: true, in: hasJSX},
	{pattern: leading(`</[A-Z][\w.]*>`), kind: JSX, silent: true, inLine: true, in: hasJSX},
	{pattern: leading(`<[A-Z][\w.]*` + propsPattern), kind: JSX, inLine: true, in: hasJSX},
	{pattern: leading(failedSnippet.String()), kind: Include},
	{pattern: leading(`-+8<-+\n(?:[^\n]+\n)+?-+8<-+|` + snippetPattern), kind: Include, in: lacksSnippets},
	{pattern: leading(includePattern + `|(?s)\{%-?\s*include.*?%\}`), kind: Include, inLine: true},
	{pattern: leading(`(?s)\{%.*?%\}|\{\{.*?\}\}`), kind: Macro, inLine: true, in: hasMacros},
	{pattern: leading(`::: +\S+`), kind: Reference},
	{pattern: leading(`(?s)\$\$.+?\$\$|\\\[\s.+?\\\]|\\begin\{.+?\\end\{\w+\*?\}`), kind: Formula, in: hasMath},
	{pattern: leading(`\$[^\s$](?:[^$\n\x60]*[^\s$\x60])?\$|\\\(.+?\\\)`), kind: Formula, inLine: true, in: hasMath},
}

var (
	includeInCode = regexp.MustCompile(`(?m)^[ \t]*(?:` + snippetPattern + `|` + includePattern + `)$`)
	commentStart  = leading(`\{/\*|\{%-?\s*comment|\{\{[<%]\s*comment`)
	tagName       = regexp.MustCompile(`\A</?([A-Z][A-Z\d]*)[\s/>]`)
)

// findConstruct returns the construct that starts at an offset of the source, and its length, or 0.
func (d Dialect) findConstruct(source []byte, start, stop int) (found construct, m mark, length int) {
	ahead := source[start:min(stop, start+longestConstruct)]
	if name := tagName.FindSubmatch(ahead); name != nil && atom.Lookup(bytes.ToLower(name[1])) != 0 {
		return construct{}, mark{}, 0 // HTML in capitals
	}
	if commentStart.Match(ahead) {
		ahead = source[start:stop] // a comment of any length must stay hidden
	}
	for _, c := range constructs {
		if c.in != nil && !c.in(d) {
			continue
		}
		if match := c.pattern.Find(ahead); match != nil {
			first, _, _ := bytes.Cut(match, []byte("\n"))
			if c.kind == Formula {
				first = match
			}
			return c, mark{kind: c.kind, text: string(first), start: start, silent: c.silent}, len(match)
		}
	}
	return construct{}, mark{}, 0
}

// omittedBlockParser takes the constructs that have their lines to themselves.
type omittedBlockParser struct{ Dialect }

func (omittedBlockParser) Trigger() []byte                             { return []byte(`{[<ie-:$\`) }
func (omittedBlockParser) CanInterruptParagraph() bool                 { return true }
func (omittedBlockParser) CanAcceptIndentedLine() bool                 { return false }
func (omittedBlockParser) Close(ast.Node, text.Reader, parser.Context) {}

func (p omittedBlockParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	source := reader.Source()
	line, start := trimmedLine(reader)
	_, m, length := p.findConstruct(source, start, len(source))
	rest, _, _ := bytes.Cut(source[start+length:], []byte("\n"))
	if length == 0 || !util.IsBlank(rest) {
		return nil, parser.NoChildren
	}
	// A sentence may wrap so that a line starts with the word "import".
	if last := context.LastOpenedBlock().Node; last != nil && ast.IsParagraph(last) && util.IsAlphaNumeric(line[0]) {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &omittedBlock{mark: m, end: start + length, takesIndented: m.kind == Reference}, parser.NoChildren
}

func (omittedBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	omitted := node.(*omittedBlock)
	line, segment := reader.PeekLine()
	width, _ := util.IndentWidth(line, reader.LineOffset())
	if segment.Start < omitted.end || omitted.takesIndented && width >= 2 && !util.IsBlank(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	return parser.Close
}

type omittedInlineParser struct{ Dialect }

func (omittedInlineParser) Trigger() []byte { return []byte(`{<$\`) }

func (p omittedInlineParser) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	lines := parent.Lines()
	found, m, length := p.findConstruct(reader.Source(), segment.Start, lines.At(lines.Len()-1).Stop)
	if length == 0 || !found.inLine {
		return nil
	}
	for end := segment.Start + length; line != nil && segment.Stop < end; line, segment = reader.PeekLine() {
		reader.AdvanceLine()
	}
	reader.Advance(max(0, m.start+length-segment.Start))
	return &omittedInline{mark: m}
}
