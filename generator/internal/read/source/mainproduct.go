package source

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

var mainProduct = diag.Define("main-product", diag.Info)

const yearsUntilEnded = 3

// chooseMain returns the name of the product that stands for the whole project. In a monorepo it also returns a note that says so.
func (l *Loader) chooseMain(ctx context.Context, history *notes.History) (name string, note diag.List) {
	products := l.git.Products
	if len(products) < 2 {
		return "", nil
	}
	if products[0].Name == "" {
		if products = products[1:]; !hasEnded(history) {
			return "", nil
		}
	}
	main, reason := l.findMain(ctx, products)
	isMonorepo := len(l.git.Cfg.Products) == 0 && (main.Package.Exists() || l.git.CheckoutOf(main) != nil)
	if isMonorepo {
		note = diag.List{mainProduct.At("", 0, "took %s for the main product, since it %s", main.Name, reason)}
	}
	return main.Name, note
}

// hasEnded reports whether the unnamed product's notes were given up for those of the packages, which went on for years.
func hasEnded(history *notes.History) bool {
	var own, all time.Time
	for _, release := range history.Releases {
		day, _ := time.Parse(time.DateOnly, release.Date)
		if day.After(all) {
			all = day
		}
		if release.Product == "" && day.After(own) {
			own = day
		}
	}
	return !own.IsZero() && own.AddDate(yearsUntilEnded, 0, 0).Before(all)
}

func (l *Loader) findMain(ctx context.Context, products []*product.Product) (_ *product.Product, reason string) {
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
