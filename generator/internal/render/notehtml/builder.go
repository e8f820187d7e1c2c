package notehtml

import (
	"html"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/view"
)

// Builder writes HTML from texts that it escapes.
type Builder struct{ strings.Builder }

// Raw writes markup as it is.
func (b *Builder) Raw(parts ...string) {
	for _, part := range parts {
		b.WriteString(part)
	}
}

// Text writes a text, escaped.
func (b *Builder) Text(text string) { b.WriteString(html.EscapeString(text)) }

// Link writes a link, or only its text if it has no URL. class may be empty.
func (b *Builder) Link(class string, link view.Link) {
	if link.URL == "" {
		b.Text(link.Text)
		return
	}
	b.Raw(`<a`)
	if class != "" {
		b.Raw(` class="`, class, `"`)
	}
	b.Raw(` href="`, html.EscapeString(link.URL), `">`, html.EscapeString(link.Text), `</a>`)
}

// Links writes links with commas between them.
func (b *Builder) Links(links []view.Link) {
	for i, link := range links {
		if i > 0 {
			b.Raw(", ")
		}
		b.Link("", link)
	}
}

// Span writes a text in a span of a class.
func (b *Builder) Span(class, text string) {
	b.Raw(`<span class="`, class, `">`, html.EscapeString(text), `</span>`)
}

// attribute writes the slugs of some terms, as in data-sig="auth node".
func (b *Builder) attribute(facet *catalog.Facet, names []string) {
	if len(names) == 0 {
		return
	}
	b.Raw(` data-`, facet.Slug, `="`, facet.Term(names[0]).Slug)
	for _, name := range names[1:] {
		b.Raw(" ", facet.Term(name).Slug)
	}
	b.Raw(`"`)
}
