// Package crawlers plans the files for search engines and language models.
package crawlers

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
)

type builder struct{ pages.Context }

// Add plans llms.txt and the sitemap, which only a site with a URL of its own has.
func Add(c pages.Context) {
	b := builder{c}
	if c.IsPublished() {
		c.AddPart(urls.LLMsText, func(plan *planner.Plan) { plan.AddFile(urls.LLMsText, b.llmsText) })
		c.AddPart(urls.SitemapPrefix, b.planSitemap)
	}
}

// A sitemap of more than maxWhole URLs is split, so that a release changes only some of its parts. The protocol allows
// 50,000 in one file.
const maxWhole, minPart, maxPart = 5000, 500, 50_000

// split cuts sorted URLs where the first letters of their paths change, so that a new URL seldom moves a cut.
func split(hrefs []string, home string) (parts [][]string) {
	const letters = len("pr/12")
	start := func(href string) string { return href[:min(len(href), len(home)+letters)] }
	first := 0
	for i := 1; i < len(hrefs); i++ {
		if size := i - first; size == maxPart || size >= minPart && start(hrefs[i]) != start(hrefs[i-1]) {
			parts, first = append(parts, hrefs[first:i]), i
		}
	}
	return append(parts, hrefs[first:])
}

func (b builder) planSitemap(plan *planner.Plan) {
	var hrefs []string
	for _, part := range b.AllParts() {
		if part.Prefix == urls.SitemapPrefix || part.ScriptData {
			continue
		}
		for _, page := range part.Plan().Pages {
			if (page.Path.IsPage() || page.Doc != nil) && !page.Unlisted {
				hrefs = append(hrefs, b.Base.Absolute(page.Path))
			}
		}
	}
	slices.Sort(hrefs)
	add := func(part int, root, entry string, hrefs []string) {
		plan.AddFile(urls.Sitemap(part), func() ([]byte, error) {
			out := fmt.Appendf(nil, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<%s xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n", root)
			for _, href := range hrefs {
				out = fmt.Appendf(out, "<%s><loc>%s</loc></%[1]s>\n", entry, html.EscapeString(href))
			}
			return fmt.Appendf(out, "</%s>\n", root), nil
		})
	}
	if len(hrefs) <= maxWhole {
		add(0, "urlset", "url", hrefs)
		return
	}
	var parts []string
	for _, chunk := range split(hrefs, b.Base.Absolute(urls.Home)) {
		parts = append(parts, b.Base.Absolute(urls.Sitemap(len(parts)+1)))
		add(len(parts), "urlset", "url", chunk)
	}
	add(0, "sitemapindex", "sitemap", parts)
}

// llmsText points a language model to the Markdown of each release and to the hand-written pages.
func (b builder) llmsText() ([]byte, error) {
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "<", `\<`, "\n", " ").Replace
	out := fmt.Appendf(nil, "# %s\n\n> %s\n", escape(b.Title), escape(b.Words.Text("llms_summary")))
	if description := b.Catalog.Config.Description; description != "" {
		out = fmt.Appendf(out, "\n%s\n", escape(description))
	}
	addList := func(title string, count int, item func(i int) (string, urls.Path, string)) {
		for i := range count {
			if i == 0 {
				out = fmt.Appendf(out, "\n## %s\n\n", title)
			}
			text, path, remark := item(i)
			out = append(out, strings.TrimSuffix(fmt.Sprintf("- [%s](%s): %s", escape(text), b.Base.Absolute(path), escape(remark)), ": ")+"\n"...)
		}
	}
	listed := b.Content.ListedPages()
	addList(b.Words.Text("documentation_pages"), len(listed), func(i int) (string, urls.Path, string) {
		return listed[i].Title, listed[i].Path, listed[i].Description
	})
	addList(b.Words.Text("releases"), len(b.Catalog.Releases), func(i int) (string, urls.Path, string) {
		release := b.Catalog.Releases[i]
		return b.ReleaseText(release), urls.AsMarkdown(release.Path()), release.Date
	})
	return out, nil
}
