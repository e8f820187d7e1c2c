package tree

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/urls"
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
	oldHome, home := urls.Product(former), urls.Product(product.Slug)
	if t.generatedPage(urls.Releases(former)) != nil || former != "" && t.generatedPage(oldHome) != nil {
		return
	}
	oldPath := func(path urls.Path) (old urls.Path, isFree bool) {
		old = oldHome + urls.Path(strings.TrimPrefix(string(path), string(home)))
		return old, t.Content.At(old) == nil
	}
	// A page redirects. A feed or a file stands there again, since programs do not follow a page that leads on.
	move := func(prefix urls.Path, fill func(*Plan, *catalog.Product)) {
		t.addPart(prefix, func(moved *Plan) {
			var now Plan
			fill(&now, product)
			for _, page := range now.Pages {
				if old, isFree := oldPath(page.Path); isFree && old.IsPage() {
					t.addRedirect(moved, old, t.link(cmp.Or(product.Name, t.Title), page.Path))
				} else if isFree && page.Layout == FeedLayout {
					moved.Pages = append(moved.Pages, Page{Path: old, Layout: FeedLayout, Data: page.Data})
				}
			}
			for _, file := range now.Files {
				if old, isFree := oldPath(file.Path); isFree && file.Path != urls.Versions(product.Slug) {
					moved.addFile(old, file.Data)
				}
			}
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
			plan.Pages = append(plan.Pages, Page{Path: home})
			t.addProductFeed(plan, product)
		})
	}
}
