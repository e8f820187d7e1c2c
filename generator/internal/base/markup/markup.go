// Package markup turns a note's Markdown into HTML that is safe to put in a page.
package markup

import (
	"bufio"
	"bytes"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	emoji "github.com/yuin/goldmark-emoji"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/base/limits"
)

// Linker says where the links of a text lead. With the zero Linker they lead where they say, and none is added.
type Linker struct {
	// Resolve gets the destination of each link or image that has no scheme or host. "" leaves only its text.
	// It may also get a URL that Find gave, and must return that as it is.
	Resolve func(destination string, image bool) string
	// Find returns what should be linked in a run of text or in a code span, in order and not overlapping.
	Find func(text string, code bool) []Span
}

// Span is a part of a text that leads somewhere.
type Span struct {
	Start, End int
	URL        string
}

// Text is rendered Markdown.
type Text struct {
	HTML string
	// Plain is the words alone, on one line.
	Plain string
}

var markdown = goldmark.New(
	goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.Strikethrough, extension.TaskList, extension.Linkify,
		emoji.New(emoji.WithRenderingMethod(emoji.Unicode)),
	),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(nodes{}, 100))),
)

// A writer with a buffer of its own saves goldmark from making one for each note.
var writers = sync.Pool{New: func() any { return bufio.NewWriter(nil) }}

// Render makes blocks of HTML.
func Render(source string, linker Linker) Text {
	input := []byte(source)
	document := parse(source, input)
	rendered := Text{Plain: PlainOf(document, input)}
	hasHTML := strings.Contains(source, "<") && hasRawHTML(document)
	if hasHTML {
		prepare(document, input, Linker{Find: linker.Find}) // sanitize resolves the links of both syntaxes
	} else {
		prepare(document, input, linker)
	}

	var out bytes.Buffer
	out.Grow(len(input) + len(input)/2 + 16)
	writer := writers.Get().(*bufio.Writer)
	defer writers.Put(writer)
	writer.Reset(&out)
	// Writing to memory cannot fail, and neither can these renderers.
	_ = markdown.Renderer().Render(writer, input, document)
	rendered.HTML = out.String()
	if hasHTML {
		rendered.HTML = sanitize(rendered.HTML, linker)
	}
	rendered.HTML = strings.TrimSpace(rendered.HTML)
	return rendered
}

// Inline renders a title, which stays one line of text even if it starts as a list or a quotation would.
func Inline(source string, linker Linker) Text {
	const lead = "x "
	rendered := Render(lead+strings.Join(strings.Fields(source), " "), linker)
	return Text{
		HTML:  strings.TrimSpace(strings.TrimSuffix(strings.TrimPrefix(rendered.HTML, "<p>x"), "</p>")),
		Plain: strings.TrimSpace(strings.TrimPrefix(rendered.Plain, "x")),
	}
}

// Plain returns the words of source on one line.
func Plain(source string) string {
	input := []byte(source)
	return PlainOf(parse(source, input), input)
}

// Parse returns the tree that Render would work on.
func Parse(source string) ast.Node { return parse(source, []byte(source)) }

// parse makes a text that is past the limits one paragraph, in which no mark means anything. input is its bytes.
func parse(source string, input []byte) ast.Node {
	if limits.Markdown("", 0, source) == nil {
		return markdown.Parser().Parse(text.NewReader(input))
	}
	typed := ast.NewString(input)
	typed.SetRaw(true)
	document, paragraph := ast.NewDocument(), ast.NewParagraph()
	paragraph.AppendChild(paragraph, typed)
	document.AppendChild(document, paragraph)
	return document
}

func hasRawHTML(node ast.Node) bool {
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		if child.Kind() == ast.KindRawHTML || child.Kind() == ast.KindHTMLBlock || hasRawHTML(child) {
			return true
		}
	}
	return false
}

// prepare adds and resolves links, and moves headings below those of the page.
func prepare(parent ast.Node, source []byte, linker Linker) {
	inRawLink := false
	for node := parent.FirstChild(); node != nil; {
		next := node.NextSibling()
		switch node := node.(type) {
		case *ast.Text:
			if !inRawLink {
				next = linkTextRun(node, source, linker)
			}
		case *ast.CodeSpan:
			if !inRawLink {
				linkCodeSpan(node, source, linker)
			}
		case *ast.Link:
			prepare(node, source, Linker{Resolve: linker.Resolve})
			node.Destination = resolve(node, node.Destination, linker)
		case *ast.Image:
			node.Destination = resolve(node, node.Destination, linker)
			if player := videoOf(node, source); player != nil {
				parent.ReplaceChild(parent, node, player)
			}
		case *ast.RawHTML:
			inRawLink = staysInRawLink(inRawLink, node.Segments.Value(source))
		case *ast.Blockquote:
			prepare(node, source, linker)
			markAlert(node, source)
		case *ast.Heading:
			node.Level = min(6, node.Level+3)
			prepare(node, source, linker)
		default:
			prepare(node, source, linker)
		}
		node = next
	}
}

// staysInRawLink follows <a> and <code>, inside which nothing is linked.
func staysInRawLink(inside bool, tag []byte) bool {
	switch name, closing := tagName(tag); name {
	case "a", "code":
		return !closing
	}
	return inside
}
