package terms

import (
	"html"
	"slices"

	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/picture"
)

// activity draws a bar for each series in which a term has changes, newest first. If the series have pages, the bars
// are their links. It is empty for a single series, and for a mix of products, whose series have no common order.
func (b builder) activity(term *termPlan) string {
	parts := term.parts
	if len(parts) < 2 || parts[0].product != parts[len(parts)-1].product {
		return ""
	}
	highest := slices.MaxFunc(parts, func(a, b seriesPart) int { return a.changes - b.changes }).changes
	var out notehtml.Builder
	out.Raw(`<ul class="activity"`)
	if !term.split {
		out.Raw(` tabindex="0"`) // without links in it, a keyboard could not scroll it
	}
	out.Raw(">")
	for _, part := range parts {
		start, end := "<div>", "</div>"
		if term.split {
			start, end = `<a href="`+html.EscapeString(b.Base.Link(part.path))+`">`, "</a>"
		}
		name := part.name
		if part.series != nil {
			name = part.series.Name
		}
		out.Raw("<li>", start, "<b>", html.EscapeString(name), "</b> ", picture.Bar(max(0.03, float64(part.changes)/float64(highest))))
		out.Raw("<span>", html.EscapeString(b.Words.Number(part.changes)), "</span>", end, "</li>")
	}
	out.Raw("</ul>")
	return out.String()
}
