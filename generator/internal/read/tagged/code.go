package tagged

import (
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/product"
)

// CodeOf returns where git has the source of a product with the given tags.
func (r *Reader) CodeOf(p *product.Product, tags []repo.Tag) repo.Code {
	code := repo.Code{Checkout: r.CheckoutOf(p), Tags: tags}
	if code.Checkout != nil && p.Folder() != "" {
		code.Folder = Below(code.Checkout.Root, p.Folder())
	}
	return code
}
