package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
)

// addMovedParts keeps the former paths of products working.
func (t *Tree) addMovedParts() {
	for _, product := range t.Catalog.Products {
		// Its snapshots tell that it was once the only product, and so had no name.
		wasUnnamed := func(archive Archive) bool { return archive.Former && archive.Product == product.Name }
		if slices.ContainsFunc(t.Archives, wasUnnamed) {
			t.addMove("", product)
		}
		if name := t.FormerNames[product.Name]; name != "" && t.isPublished() {
			t.addMove(urls.Slugs([]string{name})[name], product)
		}
	}
}

// addMove plans a product again under a former slug, unless another has that now.
func (t *Tree) addMove(former string, product *catalog.Product) {
	oldHome := urls.Product(former)
	if t.generatedPage(urls.Releases(former)) != nil || former != "" && t.generatedPage(oldHome) != nil {
		return
	}
	move := func(prefix urls.Path, fill func(*Plan, *catalog.Product)) {
		t.addPart(prefix, func(moved *Plan) {
			var now Plan
			fill(&now, product)
			t.planAgainAt(moved, oldHome, product, now)
		})
	}
	move(urls.Releases(former), t.planReleases)
	move(urls.Upgrade(former), t.planUpgrades)
	move(oldHome+urls.Index("series"), t.planSeries)
	if t.isPublished() {
		move(oldHome+urls.Index("series"), t.planSeriesFeeds)
	}
	if former != "" {
		move(oldHome, func(plan *Plan, product *catalog.Product) {
			plan.Pages = append(plan.Pages, Page{Path: urls.Product(product.Slug)}) // a redirect needs only the path
			t.addProductFeed(plan, product)
		})
	}
}

// planAgainAt puts what a product has now under its old home. A page redirects. A feed or a file stands there again,
// since programs do not follow a page that leads on.
func (t *Tree) planAgainAt(moved *Plan, oldHome urls.Path, product *catalog.Product, now Plan) {
	oldPath := func(path urls.Path) urls.Path {
		return oldHome + urls.Path(strings.TrimPrefix(string(path), string(urls.Product(product.Slug))))
	}
	for _, page := range now.Pages {
		switch old := oldPath(page.Path); {
		case t.Content.At(old) != nil:
		case old.IsPage():
			t.addRedirect(moved, old, t.link(cmp.Or(product.Name, t.Title), page.Path))
		case page.Layout == FeedLayout:
			moved.Pages = append(moved.Pages, Page{Path: old, Layout: FeedLayout, Data: page.Data})
		}
	}
	for _, file := range now.Files {
		if old := oldPath(file.Path); t.Content.At(old) == nil && file.Path != urls.Versions(product.Slug) {
			moved.addFile(old, file.Data)
		}
	}
}
