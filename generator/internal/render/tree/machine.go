package tree

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

// sitemapLimit is the most addresses that the protocol allows in one file.
const sitemapLimit = 50_000

// releaseJSON is a release as it stands in `annals export`, with the format's number.
func releaseJSON(r *catalog.Release) ([]byte, error) {
	return json.Marshal(struct {
		Format int `json:"format"`
		*notes.Release
	}{1, r.Release})
}

func (t *Tree) planSitemap(plan *Plan) {
	var addresses []string
	for _, part := range t.parts {
		if part.prefix == urls.SitemapPrefix || part.prefix == urls.SearchData {
			continue
		}
		for _, page := range part.plan().Pages {
			if page.Path.IsPage() && page.Layout != "search" && page.Layout != "redirect" && !t.hasCanonicalElsewhere(page) {
				addresses = append(addresses, t.Base.Absolute(page.Path))
			}
		}
	}
	slices.Sort(addresses)
	add := func(part int, root, entry string, addresses []string) {
		plan.addFile(urls.Sitemap(part), func() ([]byte, error) {
			out := fmt.Appendf(nil, "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<%s xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n", root)
			for _, address := range addresses {
				out = fmt.Appendf(out, "<%s><loc>%s</loc></%[1]s>\n", entry, html.EscapeString(address))
			}
			return fmt.Appendf(out, "</%s>\n", root), nil
		})
	}
	if len(addresses) <= sitemapLimit {
		add(0, "urlset", "url", addresses)
		return
	}
	var parts []string
	for chunk := range slices.Chunk(addresses, sitemapLimit) {
		parts = append(parts, t.Base.Absolute(urls.Sitemap(len(parts)+1)))
		add(len(parts), "urlset", "url", chunk)
	}
	add(0, "sitemapindex", "sitemap", parts)
}

func (t *Tree) hasCanonicalElsewhere(page Page) bool {
	return page.Layout == "doc" && page.Doc != nil && t.currentOf(page.manual, page.Doc) != nil
}

// llmsText points a language model to the Markdown of each release and to the hand-written pages.
func (t *Tree) llmsText() ([]byte, error) {
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "<", `\<`, "\n", " ").Replace
	out := fmt.Appendf(nil, "# %s\n\n> %s\n", escape(t.Title), escape(t.words.Text("llms_summary")))
	if description := t.Catalog.Config.Description; description != "" {
		out = fmt.Appendf(out, "\n%s\n", escape(description))
	}
	addList := func(title string, count int, item func(i int) (string, urls.Path, string)) {
		for i := range count {
			if i == 0 {
				out = fmt.Appendf(out, "\n## %s\n\n", title)
			}
			text, path, remark := item(i)
			out = append(out, strings.TrimSuffix(fmt.Sprintf("- [%s](%s): %s", escape(text), t.Base.Absolute(path), escape(remark)), ": ")+"\n"...)
		}
	}
	addList(t.words.Text("documentation_pages"), len(t.Content.Pages), func(i int) (string, urls.Path, string) {
		return t.Content.Pages[i].Title, t.Content.Pages[i].Path, t.Content.Pages[i].Description
	})
	addList(t.words.Text("releases"), len(t.Catalog.Releases), func(i int) (string, urls.Path, string) {
		release := t.Catalog.Releases[i]
		return t.releaseText(release), urls.AsMarkdown(release.Path()), release.Date
	})
	return out, nil
}
