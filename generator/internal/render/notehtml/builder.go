package notehtml

import (
	"html"
	"strings"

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

// link writes only the text of a link that leads nowhere.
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

// group writes links as one item of a note's last line.
func (b *Builder) group(lead string, links []view.Link) {
	if len(links) == 0 {
		return
	}
	b.Raw(" <span>")
	if lead != "" {
		b.Raw(html.EscapeString(lead), " ")
	}
	for i, link := range links {
		if i > 0 {
			b.Raw(", ")
		}
		b.Link("", link)
	}
	b.Raw("</span>")
}
