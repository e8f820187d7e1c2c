package prose

import (
	"bytes"
	"cmp"
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/base/markup"
)

// Document is a text as HTML, but for what depends on the site: the URLs of its links, and the theme's words.
type Document struct {
	Outline
	Omissions []Omission
	// HasTitle says that the text has a heading of the first level.
	HasTitle bool
	pieces   []piece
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
	lines           *codeLines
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
	// URL returns "" for a link that leads nowhere, and Word for a key that the theme lacks.
	URL         func(Link) string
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
			out.WriteString(p.lines.apply(with.Highlighter.highlight(p.code)))
		case p.link > 0:
			link := d.Links[p.link-1]
			if url := with.URL(link); p.attribute == "" {
				out.WriteString(html.EscapeString(cmp.Or(url, link.Destination)))
			} else if url != "" {
				out.WriteString(" " + p.attribute + `="` + html.EscapeString(url) + `"`)
			}
		}
	}
	return out.String()
}

// HasID reports whether an element has an id that the text states or a footnote makes.
func (d *Document) HasID(id string) bool {
	return slices.ContainsFunc(d.pieces, func(p piece) bool { return strings.Contains(p.html, ` id="`+html.EscapeString(id)+`"`) })
}

// Source is a text to convert.
type Source struct {
	Markdown []byte
	Dialect  Dialect
	// Title is the heading that was taken from its top, whose ids no other heading may have.
	Title Title
	// Lines gives the line in the page's file of each line of Markdown. It is nil unless other files were included.
	Lines []int
}

// Convert reads a text. Any text can be converted.
func Convert(from Source) *Document {
	source := slices.Clone(from.Markdown) // hidePipes and joinReferences write to it
	parse := func() ast.Node {
		defer restorePipes(source)
		return from.Dialect.parser().Parse(text.NewReader(source))
	}
	tree := parse()
	if cleaned, found := withoutSpanningComments(source, tree); found {
		source = cleaned
		tree = parse()
	}
	c := &conversion{source: source, dialect: from.Dialect, lineAt: lineFinder(from.Markdown)}
	if inMarkdown := c.lineAt; len(from.Lines) > 0 {
		c.lineAt = func(offset int) int { return from.Lines[min(inMarkdown(offset), len(from.Lines))-1] }
	}
	c.nameHeadings(tree, from.Title)
	c.nameFootnotes(tree)
	c.Sections, c.headingID = readSections(tree, source, nil), from.Title.ID
	if from.Title.GitHubID != "" && c.ids[from.Title.GitHubID] == "" {
		c.write(`<span id="%s"></span>`, from.Title.GitHubID)
	}
	render := from.Dialect.markdown().Renderer()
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
