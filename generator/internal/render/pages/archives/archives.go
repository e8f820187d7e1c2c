// Package archives plans the list of snapshots, and writes the banner of a published one.
package archives

import (
	"cmp"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// Add plans the list of snapshots.
func Add(c pages.Context) {
	if len(c.Archives) == 0 {
		return
	}
	c.AddPart(urls.Archives, func(plan *planner.Plan) {
		c.AddPage(plan, urls.Archives, "archives", func(page *view.Page) {
			rows := make([]view.Archive, len(c.Archives))
			for i, archive := range c.Archives {
				rows[i] = c.ArchiveRow(archive)
			}
			page.Title, page.Body = c.IndexTitle("archive"), rows
		})
	})
}

// Banner leads from a file of a published snapshot to the live page: a hand-written one to the page of its path, and
// any other to its release.
func Banner(c pages.Context, r *catalog.Release, name string) string {
	live := c.Link(c.Words.Text("go_live"), r.Path())
	live.URL = cmp.Or(c.Manual.LiveURL(r.Series, urls.OfFile(name)), live.URL)
	var out notehtml.Builder
	out.Raw(`<p class="archived">`)
	out.Text(c.Words.Text("banner_archived"))
	out.Raw(" ")
	out.Link("", live)
	out.Raw("</p>")
	return out.String()
}
