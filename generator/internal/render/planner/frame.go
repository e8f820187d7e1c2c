package planner

import (
	"html"
	"strings"

	"github.com/annals/annals/generator/internal/render/view"
)

// Every page has these two parts. Go writes them, since a template takes several calls by reflection for each value.

// metaHTML returns a page's title element, and what describes the page to search engines and to sites that link it.
func metaHTML(page *view.Page) string {
	var out strings.Builder
	out.Grow(512)
	add := func(before, value, after string) {
		if value != "" {
			out.WriteString(before)
			out.WriteString(html.EscapeString(value))
			out.WriteString(after)
		}
	}
	title := page.Title
	if page.Area != "home" {
		title += " · " + page.Site.Title
	}
	add("<title>", strings.TrimSpace(title+" "+page.Site.Version), "</title>\n")
	add(`<meta name="description" property="og:description" content="`, page.Description, "\">\n")
	add(`<meta property="og:title" content="`, page.Title, `">`)
	add(`<meta property="og:image" content="`, page.Image, `">`)
	if page.HasCover {
		out.WriteString(`<meta name="twitter:card" content="summary_large_image">`)
	}
	if page.NoIndex {
		out.WriteString(`<meta name="robots" content="noindex">`)
	}
	add(`<link rel="canonical" href="`, page.Canonical, `">`)
	add(`<link rel="alternate" type="application/rss+xml" href="`, page.Feed, `" title="`+html.EscapeString(page.Title)+`">`)
	return out.String()
}

// crumbsHTML returns the links above a page's title.
func crumbsHTML(crumbs []view.Link) string {
	var out strings.Builder
	for _, crumb := range crumbs {
		out.WriteString(`<a href="` + html.EscapeString(crumb.URL) + `">` + html.EscapeString(crumb.Text) + "</a> ")
	}
	return out.String()
}
