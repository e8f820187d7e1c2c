package source

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/internal/read/product"
)

var mainProduct = diag.Define("main-product", diag.Info)

// chooseMain returns the name of the product that stands for the whole project. In a monorepo it adds a note that says so.
func (l *Loader) chooseMain(ctx context.Context, problems diag.List) (string, diag.List) {
	products := l.git.Products
	if len(products) < 2 || products[0].Name == "" {
		return "", problems
	}
	main, reason := l.findMain(ctx)
	isMonorepo := len(l.git.Cfg.Products) == 0 && (main.Package.Exists() || l.git.CheckoutOf(main) != nil)
	if isMonorepo {
		problems = append(problems, mainProduct.At("", 0, "took %s for the main product, since it %s", main.Name, reason))
	}
	return main.Name, problems
}

func (l *Loader) findMain(ctx context.Context) (_ *product.Product, reason string) {
	products := l.git.Products
	byReleases := func(a, b *product.Product) int { return len(a.Listings) - len(b.Listings) }
	named := slices.DeleteFunc(slices.Clone(products), func(p *product.Product) bool { return !l.isNamedLikeRepository(p) })
	if len(named) > 0 {
		return slices.MaxFunc(named, byReleases), "is named like the repository"
	}
	for _, p := range products {
		if l.git.OwnsPlainTags(ctx, p) {
			return p, "has the plain version tags"
		}
	}
	return slices.MaxFunc(products, byReleases), "has the most releases"
}

// isNamedLikeRepository is false of a chart, which is named like the program that it installs.
func (l *Loader) isNamedLikeRepository(p *product.Product) bool {
	repository := cmp.Or(l.git.Cfg.Repository, product.RepositoryOf(l.git.CheckoutOf(p)), forge.Commonest(p.AsRead()))
	return p.Package.Ecosystem != manifest.Helm && strings.EqualFold(path.Base(p.Name), path.Base(repository))
}
