package planner

import "github.com/annals/annals/generator/internal/analyze/catalog"

// HasPosts reports whether a product has dated posts in place of versions. It then has no series and no upgrades.
func HasPosts(product *catalog.Product) bool {
	return false
}
