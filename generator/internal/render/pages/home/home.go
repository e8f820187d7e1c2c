// Package home plans the home pages of the site and of its products.
package home

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/pages/releases"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

type builder struct{ pages.Context }

// Add plans the home pages, those for search and for 404, and the bundles of the theme.
func Add(c pages.Context) {
	b := builder{c}
	c.AddPart(urls.Home, b.planHome)
}

// How much the home page shows.
const (
	recentSeries   = 4
	recentReleases = 5
	maxInTimeline  = 6
	// storiesAboveTimeline keeps the picture of the series near the top.
	storiesAboveTimeline = 3
	// largeProduct is the number of releases from which a reader comes to look something up, not for the latest notes.
	largeProduct = 100
)

func (b builder) planHome(plan *planner.Plan) {
	plan.Pages = append(plan.Pages, b.Manual.HomePages(b.fillHome)...)
	for _, product := range b.Catalog.Products {
		if product.Name != "" {
			b.AddPage(plan, urls.Product(product.Slug), "landing", func(page *view.Page) {
				body := b.productHome(product, recentReleases)
				body.Actions = b.productActions(product)
				page.Title, page.Feed, page.Body = product.Name, b.FeedURL(urls.Product(product.Slug)), body
			})
		}
	}
	b.AddPage(plan, urls.Search, "search", func(page *view.Page) { page.Title, page.Body = b.Words.Text("search"), b.SearchControls() })
	if b.IsPublished() {
		b.AddPage(plan, urls.NotFound, "not-found", func(page *view.Page) { page.Title = b.Words.Text("not_found") })
	}
	for _, name := range []string{"main.css", "main.js", "head.js", "search-controls.js", "upgrade.js", "redirect.js", "icon.svg"} {
		plan.AddFile(b.Bundles[name].Path, func() ([]byte, error) { return b.Bundles[name].Data, nil })
	}
}

func (b builder) productActions(product *catalog.Product) []view.Link {
	actions := []view.Link{b.Link(b.ReleasesTitle(product), urls.Releases(product.Slug))}
	if planner.CanUpgrade(product) {
		actions = append(actions, b.Link(b.Words.Text("upgrade"), urls.Upgrade(product.Slug)))
	}
	return actions
}

func (b builder) fillHome(page *view.Page, links map[string]string, textHTML string) {
	body := &view.Home{}
	switch leading := b.LeadingProduct(); {
	case len(b.Catalog.Products) == 1:
		body = b.productHome(leading, recentReleases)
	case leading != nil:
		body = b.productHome(leading, 1)
		b.nameProduct(body, leading)
	}
	if len(b.Catalog.Products) > 1 {
		body.Products = b.productRows()
	}
	body.Lead = cmp.Or(b.Catalog.Config.Description, body.Lead)
	body.Links, body.TextHTML = links, textHTML
	page.Title, page.Area, page.Body = b.Title, "home", body
}

// nameProduct says whose releases the home page of several products shows.
func (b builder) nameProduct(body *view.Home, product *catalog.Product) {
	for i := range body.Latest {
		body.Latest[i].Release.Text = planner.WithProduct(product, body.Latest[i].Release.Text)
	}
	if body.Featured != nil {
		body.Featured.Release.Text = planner.WithProduct(product, body.Featured.Release.Text)
	}
}

func (b builder) productRows() (rows []view.ProductRow) {
	for _, product := range b.Catalog.Products {
		row := view.ProductRow{
			Text: product.Name, URL: b.Base.Link(urls.Product(product.Slug)),
			Newest: b.ReleaseRow(planner.Newest(product.Latest, product.Releases)),
		}
		if product.Name == "" {
			row.Text, row.URL = b.Title, b.Base.Link(urls.Releases(""))
		}
		rows = append(rows, row)
	}
	return rows
}

// productHome shows up to maxStories releases, or only the highlights of the latest if older series are kept up too.
func (b builder) productHome(product *catalog.Product, maxStories int) *view.Home {
	body := &view.Home{
		Picker: b.Picker(product), Security: b.recentFixes(product), Timeline: b.Timeline(product, maxInTimeline),
		AllReleases: b.Link(b.Words.Count("all_releases", len(product.Releases)), urls.Releases(product.Slug)),
	}
	if planner.HasPosts(product) {
		body.Lead, body.AllReleases.Text = b.Words.Text("posts_lead"), b.ReleasesTitle(product)
		body.Latest = b.stories(product, 2*maxStories)
		return body
	}
	if b.hasBranches(product) {
		body.Large = len(product.Releases) >= largeProduct
		b.addSeriesCards(body, product)
		maxStories = 1
	}
	if body.Timeline != nil {
		maxStories = min(maxStories, storiesAboveTimeline)
	}
	if maxStories == 1 {
		body.Latest = []view.Story{releases.Highlights(b.Context, planner.Newest(product.Latest, product.Releases))}
	} else {
		body.Latest = b.stories(product, maxStories)
	}
	b.feature(body, product)
	return body
}

func (b builder) stories(product *catalog.Product, limit int) (stories []view.Story) {
	for _, release := range product.Releases {
		emptyUnreleased := release.Series == nil && len(release.Entries) == 0 && len(product.Releases) > 1
		if len(stories) < limit && !emptyUnreleased {
			stories = append(stories, releases.Story(b.Context, release))
		}
	}
	return stories
}

// feature opens the page with the newest announcement of the latest series, so that a patch does not push it away.
func (b builder) feature(body *view.Home, product *catalog.Product) {
	newest := planner.Newest(product.Latest, product.Releases)
	if newest.Series == nil {
		return
	}
	for _, release := range newest.Series.Releases {
		announcement := b.Announcement(release)
		if announcement == nil || release != newest && !release.Stable() {
			continue
		}
		row := b.ReleaseRow(release)
		body.Featured = &view.Story{Release: row, Announcement: announcement, More: b.Link(b.Words.Text("read_release"), release.Path())}
		if i := slices.IndexFunc(body.Latest, func(story view.Story) bool { return story.Release.URL == row.URL }); i >= 0 {
			body.Latest[i].Announcement, body.Latest[i].Release.Title = nil, ""
			if len(body.Latest[i].Sections) == 0 {
				body.Latest[i].More = body.Featured.More
			}
		}
		return
	}
}

// hasBranches reports whether the newest series of a product are kept up side by side. One late patch does not
// show that in a long history.
func (b builder) hasBranches(product *catalog.Product) bool {
	branches := 0
	for i, series := range product.Series[:min(len(product.Series), 2*recentSeries)] {
		if i == 0 {
			continue
		}
		highest := planner.Newest(series.Latest, series.Releases)
		if highest.EndOfLife != "" {
			return true
		}
		if above := product.Series[i-1]; i <= recentSeries && !b.Catalog.Contains(above.Releases[0], highest) {
			branches++
		}
	}
	return branches > 1 || branches == 1 && len(product.Series) <= recentSeries
}

func (b builder) addSeriesCards(body *view.Home, product *catalog.Product) {
	for i, series := range product.Series {
		release := planner.Newest(series.Latest, series.Releases)
		card := view.SeriesCard{Text: series.Name, URL: b.Base.Link(series.Path()), Newest: b.ReleaseRow(release), Support: b.Support(release)}
		if i == 0 || !card.Support.Ended && (card.Support.EndOfLife != "" || i < recentSeries) {
			body.Series = append(body.Series, card)
		} else if body.Large {
			body.OlderSeries = append(body.OlderSeries, card)
		}
	}
}
