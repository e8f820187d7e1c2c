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
	kindBox      = ast.NewNodeKind("Box")
	kindBoxTitle = ast.NewNodeKind("BoxTitle")
)

// box is an admonition or a tab. If it states a title, that is its first child.
type box struct {
	ast.BaseBlock
	// word is its type in lower case, such as note or tab.
	word string
	// folds makes it a details element. untitled is for the title "", which MkDocs takes to mean none.
	folds, open, untitled bool
	// plainClass is set for a box that has neither a title nor a frame.
	plainClass string
	// startsSet marks a tab that does not join those before it.
	startsSet bool
	// closer is the line that ends it. Without one, it holds the lines that are indented.
	closer string
	// indent is what its lines lose, or -1 until the first of them shows it.
	indent int
	// takesOptions holds for the lines right after "/// note", such as "    open: True".
	takesOptions bool
}

func (b *box) Kind() ast.NodeKind            { return kindBox }
func (b *box) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }
func (b *box) isTab() bool                   { return b.word == "tab" }

type boxTitle struct{ ast.BaseBlock }

func (t *boxTitle) Kind() ast.NodeKind            { return kindBoxTitle }
func (t *boxTitle) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

// tones gives the look of each type of admonition that the tools know. Any other looks like a note.
var tones = map[string]string{
	"note": "note", "info": "note", "abstract": "note", "summary": "note", "todo": "note", "question": "note", "help": "note",
	"faq": "note", "example": "note", "quote": "note", "seealso": "note", "details": "note", "admonition": "note",
	"tip": "tip", "hint": "tip", "success": "tip", "check": "tip", "done": "tip",
	"warning": "warning", "caution": "warning", "attention": "warning", "important": "warning",
	"danger": "danger", "error": "danger", "failure": "danger", "fail": "danger", "missing": "danger", "bug": "danger",
}

// plainBoxes gives the class of each block of pymdownx.blocks that is no admonition.
var plainBoxes = map[string]string{"caption": "caption", "figure-caption": "caption", "table-caption": "caption", "define": "define"}

// What may follow the word of a marked opener.
const (
	quotedTitle = `(?: +[\w-]+)*? +"(?P<title>.*)"`
	placement   = `(?: +inline| +end)*`
	bareTitle   = ` +(?P<title>.+)`
)

// The openers. In each, the group "title" is Markdown.
var (
	// !!! note "Title", or ???+ tip inline end
	markedOpener = regexp.MustCompile(`^(?P<mark>!!!|\?\?\?\+?) ?(?P<word>[\pL\d_-]+)` +
		`(?:` + quotedTitle + `|` + placement + `|` + bareTitle + `)$`)
	// === "Title"
	tabOpener = regexp.MustCompile(`^===(?P<mark>[+!]{0,2}) +["'](?P<title>.*)["']$`)
	// :::tip Title, or :::tip[Title]{#id}
	colonOpener = regexp.MustCompile(`^(?P<fence>:{3,})(?P<space> *)(?P<word>[\pL-]+)(?:(?:\[(?P<title>.*)\])?(?:\{.*\})?| +(?P<title>.+))$`)
	// /// note | Title
	slashOpener = regexp.MustCompile(`^(?P<fence>/{3,}) *(?P<word>[\pL-]+) *(?:\| *(?P<title>.*))?$`)
	// <TabItem value="npm" label="Title">
	tabItemOpener = regexp.MustCompile(`^<TabItem\s(?:[^>]*\blabel=["'](?P<title>[^"']*)["']|[^>]*\bvalue=["'](?P<title>[^"']*)["'])[^>]*>$`)

	// option matches "    open: True".
	option = regexp.MustCompile(`^ {4}(\w+): *(.*?)\s*$`)
)

// opening is a line that one of the openers has matched.
type opening struct {
	pattern *regexp.Regexp
	line    []byte
	at      []int
}

// span returns where in the line a group matched, or -1.
func (o opening) span(name string) (start, stop int) {
	for i, group := range o.pattern.SubexpNames() {
		if group == name && o.at[2*i] >= 0 {
			return o.at[2*i], o.at[2*i+1]
		}
	}
	return -1, -1
}

func (o opening) group(name string) string {
	if start, stop := o.span(name); start >= 0 {
		return string(o.line[start:stop])
	}
	return ""
}

// box returns nil if the line only looks like an opener.
func (o opening) box() *box {
	b := &box{word: strings.ToLower(o.group("word")), closer: o.group("fence")}
	switch o.pattern {
	case markedOpener:
		b.indent, b.folds, b.open = 4, o.group("mark") != "!!!", o.group("mark") == "???+"
	case tabOpener:
		b.word, b.indent = "tab", 4
		b.startsSet, b.open = strings.Contains(o.group("mark"), "!"), strings.Contains(o.group("mark"), "+")
	case tabItemOpener:
		b.word, b.closer, b.indent = "tab", "</TabItem>", -1
	case slashOpener:
		b.takesOptions, b.plainClass = true, plainBoxes[b.word]
	case colonOpener:
		if o.group("space") != "" && tones[b.word] == "" {
			return nil // "::: name" asks a plugin for the documentation of some code
		}
	}
	b.folds = b.folds || b.word == "details"
	return b
}

type boxParser struct{}

func (boxParser) Trigger() []byte                             { return []byte("!?=:/<") }
func (boxParser) CanInterruptParagraph() bool                 { return true }
func (boxParser) CanAcceptIndentedLine() bool                 { return true }
func (boxParser) Close(ast.Node, text.Reader, parser.Context) {}

func (boxParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(reader)
	if len(context.OpenedBlocks()) >= limits.MaxDepth {
		return nil, parser.NoChildren
	}
	for _, pattern := range []*regexp.Regexp{markedOpener, tabOpener, colonOpener, slashOpener, tabItemOpener} {
		o := opening{pattern, line, pattern.FindSubmatchIndex(line)}
		isCode := context.BlockIndent() > 3 && pattern != tabItemOpener
		if o.at == nil || isCode {
			continue
		}
		b := o.box()
		if b == nil {
			break
		}
		if from, to := o.span("title"); to > from && b.plainClass == "" {
			title := &boxTitle{}
			title.Lines().Append(text.NewSegment(start+from, start+to))
			b.AppendChild(b, title)
		} else {
			b.untitled = from >= 0 && !b.folds
		}
		reader.AdvanceToEOL()
		return b, parser.HasChildren
	}
	return nil, parser.NoChildren
}

// trimmedLine returns the rest of the line without the space around it, and where that starts in the source.
func trimmedLine(reader text.Reader) (line []byte, start int) {
	_, segment := reader.PeekLine()
	whole := reader.Source()[segment.Start:segment.Stop]
	return bytes.TrimSpace(whole), segment.Start + util.TrimLeftSpaceLength(whole)
}

func (boxParser) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	b := node.(*box)
	line, _ := reader.PeekLine()
	if b.takesOptions = b.takesOptions && b.takeOption(line); b.takesOptions || util.IsBlank(line) {
		reader.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	if b.closer != "" && string(bytes.TrimSpace(line)) == b.closer && !b.isClosedWithin(context) {
		reader.AdvanceToEOL()
		return parser.Close
	}
	width, _ := util.IndentWidth(line, reader.LineOffset())
	if b.indent < 0 {
		b.indent = width
	}
	if b.closer == "" && width < b.indent {
		endBox(reader, context)
		return parser.Close
	}
	reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, b.indent)))
	return parser.Continue | parser.HasChildren
}

var lineAfterBox = parser.NewContextKey()

// endBox records that a box ends on the line at hand, for afterBoxParser.
func endBox(reader text.Reader, context parser.Context) {
	number, _ := reader.Position()
	context.Set(lineAfterBox, number)
}

// afterBoxParser starts a paragraph on the line that ends an indented box, which CommonMark would add to the one before.
type afterBoxParser struct{ parser.BlockParser }

func (afterBoxParser) CanInterruptParagraph() bool { return true }

func (p afterBoxParser) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if number, _ := reader.Position(); context.Get(lineAfterBox) != number {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

func (b *box) takeOption(line []byte) bool {
	match := option.FindSubmatch(line)
	if match == nil {
		return false
	}
	switch value := strings.ToLower(string(match[2])); string(match[1]) {
	case "type":
		if tones[value] != "" {
			b.word = value
		}
	case "new":
		b.startsSet = value == "true"
	case "open", "select":
		b.open = value == "true"
	}
	return true
}

// isClosedWithin reports whether the closer at hand belongs to code or to another box inside this one.
func (b *box) isClosedWithin(context parser.Context) bool {
	opened := context.OpenedBlocks()
	own := slices.IndexFunc(opened, func(block parser.Block) bool { return block.Node == b })
	return slices.ContainsFunc(opened[own+1:], func(block parser.Block) bool {
		inner, isBox := block.Node.(*box)
		return isBox && inner.closer == b.closer || block.Node.Kind() == ast.KindFencedCodeBlock
	})
}

var alertMark = regexp.MustCompile(`^\[!([A-Za-z]+)\]\s*$`)

// alerts makes admonitions of GitHub's quotes that start with [!NOTE].
type alerts struct{}

func (alerts) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	quote, lines := paragraph.Parent(), paragraph.Lines()
	if quote == nil || quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || lines.Len() == 0 {
		return
	}
	first := lines.At(0)
	match := alertMark.FindSubmatch(bytes.TrimSpace(first.Value(reader.Source())))
	if match == nil {
		return
	}
	quote.SetAttributeString("alert", strings.ToLower(string(match[1])))
	if lines.SetSliced(1, lines.Len()); lines.Len() == 0 {
		quote.RemoveChild(quote, paragraph)
	}
}
