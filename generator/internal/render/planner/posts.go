package planner

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/theme"
)

// HasPosts reports whether a product has dated posts in place of versions. It then shows no series and offers no upgrades.
func HasPosts(product *catalog.Product) bool {
	// A post may lack a title, and is then known only by its day.
	isVersion := func(r *catalog.Release) bool {
		return r.Series != nil && (r.Date == "" || !strings.HasPrefix(r.Version, r.Date))
	}
	return !slices.ContainsFunc(product.Releases, isVersion) && slices.ContainsFunc(product.Releases, (*catalog.Release).IsPost)
}

// ReleasesTitle is what the menu and the crumbs call the list of a product's releases.
func (s *Site) ReleasesTitle(product *catalog.Product) string {
	if HasPosts(product) {
		return s.Words.Text("posts")
	}
	return s.Words.Text("releases")
}

// DefaultTitle is that of a site whose configuration and sources give none.
func DefaultTitle(c *catalog.Catalog, words theme.Strings) string {
	if len(c.Products) == 1 && HasPosts(c.Products[0]) {
		return words.Text("posts_title")
	}
	return words.Text("default_title")
}
