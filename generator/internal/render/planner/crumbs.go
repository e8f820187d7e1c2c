package planner

import (
	"html"
	"strings"

	"github.com/annals/annals/generator/internal/render/view"
)

// crumbsHTML writes the links above a page's title, which nearly every page has. A template would take five times as long.
func crumbsHTML(crumbs []view.Link) string {
	var out strings.Builder
	for _, crumb := range crumbs {
		out.WriteString(`<a href="` + html.EscapeString(crumb.URL) + `">` + html.EscapeString(crumb.Text) + "</a> ")
	}
	return out.String()
}
