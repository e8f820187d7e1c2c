package releases

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

func (b builder) planSeries(plan *planner.Plan, product *catalog.Product) {
	for i, series := range product.Series {
		b.AddPage(plan, series.Path(), "series", func(page *view.Page) { b.fillSeries(page, series, i) })
		if series.Latest != nil && len(series.Releases) > 1 && b.Snapshot == nil && !planner.HasPosts(product) {
			b.AddRedirect(plan, urls.LatestOfSeries(product.Slug, series.Name), b.ReleaseLink(series.Latest))
		}
	}
}

func (b builder) fillReleases(page *view.Page, product *catalog.Product) {
	const maxInTimeline = 12
	body := &view.Releases{Timeline: b.Timeline(product, maxInTimeline), Feeds: b.View().Feeds}
	if first := product.Releases[0]; first.Series == nil {
		body.Series = append(body.Series, view.SeriesRows{Releases: []view.ReleaseRow{b.ReleaseRow(first)}})
	}
	if planner.HasPosts(product) {
		body.Series, body.Feeds = append(body.Series, b.postsByMonth(product)...), nil
	} else {
		for _, series := range product.Series {
			body.Series = append(body.Series, b.seriesRows(series))
		}
	}
	for _, preface := range b.Catalog.History.Prefaces {
		if b.ownerOf(preface.Product) != product {
			continue
		}
		text := markup.Render(preface.Text, b.Notes.Linker(notehtml.PrefaceOrigin(product, preface.Source.File), nil))
		if text.HTML != "" && !slices.Contains(body.PrefaceHTML, text.HTML) {
			body.PrefaceHTML = append(body.PrefaceHTML, text.HTML)
		}
	}
	page.Title, page.Area, page.Crumbs, page.Body = b.ReleasesTitle(product), b.ReleasesArea(product), b.ProductCrumbs(product), body
	if product.Name != "" {
		page.Title = b.Words.Text("releases_of", "Name", product.Name)
	}
	page.Feed = b.FeedURL(urls.Product(product.Slug))
}

func (b builder) postsByMonth(product *catalog.Product) (months []view.SeriesRows) {
	for _, post := range product.Releases {
		if post.Series == nil {
			continue
		}
		month := b.Date(post.Date[:min(len(post.Date), len("2006-01"))]).Text
		if len(months) == 0 || months[len(months)-1].Text != month {
			months = append(months, view.SeriesRows{Text: month})
		}
		last := &months[len(months)-1]
		last.Releases = append(last.Releases, b.ReleaseRow(post))
	}
	return months
}

// ownerOf finds the product that shows a preface: the one of its name, or else the first.
func (b builder) ownerOf(name string) *catalog.Product {
	return b.Catalog.Products[max(0, slices.IndexFunc(b.Catalog.Products, func(p *catalog.Product) bool { return p.Name == name }))]
}

func (b builder) seriesRows(series *catalog.Series) view.SeriesRows {
	rows := view.SeriesRows{Text: series.Name, URL: b.Base.Link(series.Path()), Support: b.Support(planner.Newest(series.Latest, series.Releases))}
	for _, release := range series.Releases {
		if release.Prerelease && series.Latest != nil && series.Latest.Index < release.Index {
			rows.Prereleases = append(rows.Prereleases, b.ReleaseRow(release))
		} else {
			rows.Releases = append(rows.Releases, b.ReleaseRow(release))
		}
	}
	rows.PrereleaseCount = b.Words.Count("prereleases", len(rows.Prereleases))
	return rows
}

func (b builder) fillSeries(page *view.Page, series *catalog.Series, place int) {
	product, start := series.Product, b.Catalog.Start(series)
	body := &view.Series{Rows: b.seriesRows(series), Start: b.ReleaseLink(start.From), StartWhy: b.Words.Text("start_" + start.Reason)}
	for _, i := range []int{place + 1, place} {
		if planner.CanUpgrade(product) && i > 0 && i < len(product.Series) && planner.AreComparable(product.Series[i], product.Series[i-1]) {
			body.Upgrades = append(body.Upgrades, b.SeriesUpgradeLink(product.Series[i], product.Series[i-1]))
		}
	}
	body.SIGs = b.sigsOf(series)
	page.Title = b.Words.Text("series_named", "Name", planner.WithProduct(product, series.Name))
	page.Area, page.Crumbs, page.Feed, page.Body = b.ReleasesArea(product), b.releaseCrumbs(product), b.FeedURL(series.Path()), body
}

// sigsOf counts a series' changes by SIG, as the pages that the counts lead to do.
func (b builder) sigsOf(series *catalog.Series) []view.Tally {
	bySIG := map[*catalog.Term][]*catalog.Entry{}
	for _, release := range series.Releases {
		for _, entry := range release.Entries {
			for _, name := range entry.SIGs {
				sig := b.Index.SIGs.Term(name)
				bySIG[sig] = append(bySIG[sig], entry)
			}
		}
	}
	var tallies []view.Tally
	for sig, entries := range bySIG {
		_, count := b.OncePerChange(slices.Compact(entries))
		link := b.Link(b.TermName(sig), urls.TermInSeries(sig.Facet.Slug, sig.Slug, series.Product.Slug, series.Name))
		tallies = append(tallies, view.Tally{Text: link.Text, URL: link.URL, Value: sig.Slug, Count: b.Words.Number(count)})
	}
	slices.SortFunc(tallies, func(a, b view.Tally) int { return strings.Compare(a.Value, b.Value) })
	return tallies
}
