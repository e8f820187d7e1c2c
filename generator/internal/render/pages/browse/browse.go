// Package browse plans the list of a site's indexes. A site that has many links this from its footer in their place,
// since thousands of pages repeat the footer.
package browse

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

const (
	slug = "browse"
	// maxInFooter is how many indexes the footer links itself.
	maxInFooter = 6
)

// Footer returns what the footer links for some indexes.
func Footer(c pages.Context, indexes []view.Link) []view.Link {
	isTaken := c.IsUsersPage(urls.Index(slug)) || c.FolderOwner(slug) != ""
	if len(indexes) <= maxInFooter || isTaken || c.Embedded {
		return indexes
	}
	return []view.Link{link(c)}
}

func link(c pages.Context) view.Link { return c.Link(c.Words.Text("all_indexes"), urls.Index(slug)) }

// Add plans the page, if the footer links it.
func Add(c pages.Context) {
	c.AddPart(urls.Index(slug), func(plan *planner.Plan) {
		if !slices.Contains(c.View().OtherIndexes, link(c)) {
			return
		}
		indexes := c.View().Indexes
		c.PlanIndex(plan, pages.Index{Slug: slug, Title: link(c).Text, Size: len(indexes), Row: func(i int) view.Tally {
			return view.Tally{Text: indexes[i].Text, URL: indexes[i].URL}
		}})
	})
}
