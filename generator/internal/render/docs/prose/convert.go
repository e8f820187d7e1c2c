package prose

import (
	"bytes"
	"cmp"
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	emoji "github.com/yuin/goldmark-emoji"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/base/anchor"
	"github.com/annals/annals/generator/internal/base/markup"
)

// Document is a text as HTML, but for what depends on the site: the addresses of its links, and the theme's words.
type Document struct {
	Outline
	Omissions []Omission
	pieces    []piece
}

// piece is some HTML and then at most one thing to fill in.
type piece struct {
	html string
	// link counts from 1. With attribute it is printed as that, or not at all if it leads nowhere.
	link      int
	attribute string
	// word is a key of the theme, and otherwise what is shown if the theme lacks it.
	word, otherwise string
	code            code
}

type code struct{ text, language string }

// Highlighter colours each block of code once, however many pages and versions have it. The zero value is ready.
type Highlighter struct{ done sync.Map }

func (h *Highlighter) highlight(c code) string {
	work, _ := h.done.LoadOrStore(c, sync.OnceValue(func() string { return markup.Highlight(c.text, c.language) }))
	return work.(func() string)()
}

// Filling is what a site puts into a Document.
type Filling struct {
	// Address returns "" for a link that leads nowhere, and Word for a key that the theme lacks.
	Address     func(Link) string
	Word        func(key string) string
	Highlighter *Highlighter
}

// HTML returns the whole markup.
func (d *Document) HTML(with Filling) string {
	var out strings.Builder
	for _, p := range d.pieces {
		out.WriteString(p.html)
		switch {
		case p.word != "":
			out.WriteString(html.EscapeString(cmp.Or(with.Word(p.word), p.otherwise)))
		case p.code.text != "":
			out.WriteString(with.Highlighter.highlight(p.code))
		case p.link > 0:
			link := d.Links[p.link-1]
			if address := with.Address(link); p.attribute == "" {
				out.WriteString(html.EscapeString(cmp.Or(address, link.Destination)))
			} else if address != "" {
				out.WriteString(" " + p.attribute + `="` + html.EscapeString(address) + `"`)
			}
		}
	}
	return out.String()
}

// HasID reports whether an element has an id that the text states or a footnote makes.
func (d *Document) HasID(id string) bool {
	return slices.ContainsFunc(d.pieces, func(p piece) bool { return strings.Contains(p.html, ` id="`+html.EscapeString(id)+`"`) })
}

func newMarkdown() goldmark.Markdown {
	markdown := goldmark.New(goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe()), goldmark.WithExtensions(
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), // the policy forbids styles
		extension.Strikethrough, extension.Linkify, extension.TaskList, extension.DefinitionList, extension.Footnote,
	))
	markdown.Parser().AddOptions(parser.WithParagraphTransformers(util.Prioritized(alerts{}, 50)))
	emoji.New(emoji.WithRenderingMethod(emoji.Unicode)).Extend(markdown)
	markdown.Parser().AddOptions(
		parser.WithBlockParsers(
			util.Prioritized(boxParser{}, 50),
			util.Prioritized(omittedBlockParser{}, 60),
			util.Prioritized(afterBoxParser{parser.NewParagraphParser()}, 999),
		),
		parser.WithInlineParsers(util.Prioritized(omittedInlineParser{}, 150)),
	)
	return markdown
}

var pageParser = newMarkdown().Parser()

// Convert reads a text. titleID is the id of the page's title, if that has one. Any text can be converted.
func Convert(source []byte, titleID string) *Document {
	tree := pageParser.Parse(text.NewReader(source))
	if cleaned, found := withoutSpanningComments(source, tree); found {
		source, tree = cleaned, pageParser.Parse(text.NewReader(cleaned))
	}
	c := &conversion{source: source, lineAt: lineFinder(source)}
	taken := anchor.Set{titleID: 1}
	c.Sections = readSections(tree, source, func(heading *ast.Heading) string {
		return taken.Next(Anchor(strings.TrimSpace(anchor.Shown(heading, source))))
	})
	render := newMarkdown().Renderer()
	render.AddOptions(renderer.WithNodeRenderers(util.Prioritized(c, 1)))
	_ = render.Render(&c.out, source, tree) // writing to memory cannot fail
	c.cut(piece{})
	return &c.Document
}

// AsText shows a text as it was typed, without its comments.
func AsText(source []byte) *Document {
	typed := string(bytes.Trim(dropComments(source), "\n"))
	return &Document{
		Outline: Outline{Sections: []Section{{Text: strings.Join(strings.Fields(typed), " ")}}},
		pieces:  []piece{{html: `<pre class="as-text" tabindex="0">` + html.EscapeString(typed) + "</pre>\n"}},
	}
}
