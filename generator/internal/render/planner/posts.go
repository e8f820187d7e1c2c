package planner

import (
	"regexp"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/theme"
)

var postVersion = regexp.MustCompile(`^\d{4}-\d\d-\d\d`)

// IsPost reports whether a release is a dated post, which has a title in place of a version.
func IsPost(r *catalog.Release) bool { return r.Title != "" && postVersion.MatchString(r.Version) }

// HasPosts reports whether a product has only posts. It then shows no series and offers no upgrades.
func HasPosts(product *catalog.Product) bool {
	isVersion := func(r *catalog.Release) bool { return r.Series != nil && !postVersion.MatchString(r.Version) }
	return !slices.ContainsFunc(product.Releases, isVersion) && slices.ContainsFunc(product.Releases, IsPost)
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
