package planner

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
)

// ProductsArea is the entry of the menu for the products other than the leading one.
const ProductsArea = "products"

// LeadingProduct returns the product whose releases the home page and the menu show. It is nil if there are several
// and none stands for the project.
func (s *Site) LeadingProduct() *catalog.Product {
	main := s.Catalog.Main()
	if len(s.Catalog.Products) < 2 || main.Name != "" && main.Name == s.Catalog.History.Main {
		return main
	}
	// An unnamed product with fewer releases than another is left from before the project had packages.
	hasMore := func(p *catalog.Product) bool { return len(p.Releases) > len(main.Releases) }
	if main.Name != "" || slices.ContainsFunc(s.Catalog.Products, hasMore) {
		return nil
	}
	return main
}

// ReleasesArea is the entry of the menu that the releases of a product belong to.
func (s *Site) ReleasesArea(product *catalog.Product) string {
	if product == s.LeadingProduct() {
		return "releases"
	}
	return ProductsArea
}
