package tree

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/view"
)

// How much the home page shows.
const (
	recentSeries   = 4
	recentReleases = 5
	longestStory   = 25
	storyExcerpt   = 8
	// largeProduct is the number of releases from which a reader comes to look something up, not for the latest notes.
	largeProduct = 100
)

func (t *Tree) planHome(plan *Plan) {
	plan.Pages = append(plan.Pages, t.homePage(t.working().Home))
	for _, product := range t.Catalog.Products {
		if product.Name != "" {
			t.addPage(plan, urls.Product(product.Slug), "landing", func(page *view.Page) {
				body := t.productHome(product)
				body.Actions = t.productActions(product)
				page.Title, page.Feed, page.Body = product.Name, t.feedURL(urls.Product(product.Slug)), body
			})
		}
	}
	t.addPage(plan, urls.Search, "search", func(page *view.Page) { page.Title = t.words.Text("search") })
	if t.isPublished() {
		t.addPage(plan, urls.NotFound, "not-found", func(page *view.Page) { page.Title = t.words.Text("not_found") })
		plan.addFile(urls.LLMsText, t.llmsText)
	}
	for _, name := range []string{"main.css", "main.js", "head.js", "upgrade.js", "icon.svg"} {
		plan.addFile(t.Bundles[name].Path, func() ([]byte, error) { return t.Bundles[name].Data, nil })
	}
}

func (t *Tree) homePage(text *docs.Page) Page {
	page := t.page(urls.Home, "landing", func(page *view.Page) { t.fillHome(page, text) })
	if text.File != "" {
		page.Doc, page.manual = text, t.working()
	}
	return page
}

func (t *Tree) productActions(product *catalog.Product) []view.Link {
	actions := []view.Link{t.link(t.words.Text("releases"), urls.Releases(product.Slug))}
	if canUpgrade(product) {
		actions = append(actions, t.link(t.words.Text("upgrade"), urls.Upgrade(product.Slug)))
	}
	return actions
}

func (t *Tree) fillHome(page *view.Page, text *docs.Page) {
	body := &view.Home{}
	if products := t.Catalog.Products; len(products) == 1 || len(products) > 1 && products[0].Name == "" && t.isMain(products[0]) {
		body = t.productHome(products[0])
	}
	for _, product := range t.Catalog.Products {
		if len(t.Catalog.Products) > 1 {
			row := view.ProductRow{Text: product.Name, URL: t.Base.Link(urls.Product(product.Slug)), Newest: t.releaseRow(newest(product.Latest, product.Releases))}
			if product.Name == "" {
				row.Text, row.URL = t.Title, t.Base.Link(urls.Releases(""))
			}
			body.Products = append(body.Products, row)
		}
	}
	body.Lead = t.Catalog.Config.Description
	body.Links, body.TextHTML = t.textOf(t.plain(), text)
	page.Title, page.Area, page.Body = t.Title, "home", body
}

// isMain tells the unnamed product of a project from what is left of the time before it had packages.
func (t *Tree) isMain(product *catalog.Product) bool {
	return !slices.ContainsFunc(t.Catalog.Products, func(p *catalog.Product) bool { return len(p.Releases) > len(product.Releases) })
}

func (t *Tree) productHome(product *catalog.Product) *view.Home {
	body := &view.Home{
		Picker: t.picker(product), Security: t.recentFixes(product),
		AllReleases: t.link(t.words.Count("all_releases", len(product.Releases)), urls.Releases(product.Slug)),
	}
	if t.hasBranches(product) {
		body.Large = len(product.Releases) >= largeProduct
		t.addSeriesCards(body, product)
		body.Latest = []view.Story{t.story(newest(product.Latest, product.Releases))}
		return body
	}
	for _, release := range product.Releases {
		emptyUnreleased := release.Series == nil && len(release.Entries) == 0 && len(product.Releases) > 1
		if len(body.Latest) < recentReleases && !emptyUnreleased {
			body.Latest = append(body.Latest, t.story(release))
		}
	}
	return body
}

// hasBranches reports whether the newest series of a product are kept up side by side. One late patch does not
// show that in a long history.
func (t *Tree) hasBranches(product *catalog.Product) bool {
	branches := 0
	for i, series := range product.Series[:min(len(product.Series), 2*recentSeries)] {
		if i == 0 {
			continue
		}
		highest := newest(series.Latest, series.Releases)
		if highest.EndOfLife != "" {
			return true
		}
		if above := product.Series[i-1]; i <= recentSeries && !t.Catalog.Contains(above.Releases[0], highest) {
			branches++
		}
	}
	return branches > 1 || branches == 1 && len(product.Series) <= recentSeries
}

func (t *Tree) addSeriesCards(body *view.Home, product *catalog.Product) {
	for i, series := range product.Series {
		release := newest(series.Latest, series.Releases)
		card := view.SeriesCard{Text: series.Name, URL: t.Base.Link(series.Path()), Newest: t.releaseRow(release), Support: t.support(release)}
		if i == 0 || !card.Support.Ended && (card.Support.EndOfLife != "" || i < recentSeries) {
			body.Series = append(body.Series, card)
		} else if body.Large {
			body.OlderSeries = append(body.OlderSeries, card)
		}
	}
}

// story tells a small release whole, but for what is folded, and of a large one its first notes.
func (t *Tree) story(r *catalog.Release) view.Story {
	story, writer, root := view.Story{Release: t.releaseRow(r)}, &sectionWriter{Tree: t, release: r}, t.outline(r)
	root.children = slices.DeleteFunc(root.children, func(h *heading) bool { return h.class == dependenciesClass || h.class == downloadsClass })
	if len(r.Entries) > longestStory {
		excerpt := &heading{}
		root.walk(plainClass, func(h *heading, _ string) { excerpt.entries = append(excerpt.entries, h.entries...) })
		excerpt.entries = slices.DeleteFunc(excerpt.entries, func(e *catalog.Entry) bool { return e == nil })[:storyExcerpt]
		root, story.More = excerpt, t.link(t.words.Count("all_notes", len(r.Entries)), r.Path())
	}
	story.Sections = writer.sections(root, 3)
	return story
}
