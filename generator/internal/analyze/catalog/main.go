package catalog

import "slices"

// Main returns the product that stands for the whole project, or nil if there are no releases.
// Where the sources do not show one, it is the one with the most releases.
func (c *Catalog) Main() *Product {
	if len(c.Products) == 0 {
		return nil
	}
	if at := slices.IndexFunc(c.Products, func(p *Product) bool { return p.Name == c.History.Main }); at >= 0 {
		return c.Products[at]
	}
	return slices.MaxFunc(c.Products, func(a, b *Product) int { return len(a.Releases) - len(b.Releases) })
}
