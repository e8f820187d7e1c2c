package tree

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/view"
)

func (t *Tree) planSeries(plan *Plan, product *catalog.Product) {
	for i, series := range product.Series {
		t.addPage(plan, series.Path(), "series", func(page *view.Page) { t.fillSeries(page, series, i) })
	}
}

func (t *Tree) fillReleases(page *view.Page, product *catalog.Product) {
	body := &view.Releases{}
	if first := product.Releases[0]; first.Series == nil {
		body.Series = append(body.Series, view.SeriesRows{Releases: []view.ReleaseRow{t.releaseRow(first)}})
	}
	for _, series := range product.Series {
		body.Series = append(body.Series, t.seriesRows(series))
	}
	for _, preface := range t.Catalog.History.Prefaces {
		if t.ownerOf(preface.Product) != product {
			continue
		}
		text := markup.Render(preface.Text, t.linker(origin{file: preface.Source.File, repository: forge.Of(product.Releases[0].Release)}, nil))
		if text.HTML != "" && !slices.Contains(body.PrefaceHTML, text.HTML) {
			body.PrefaceHTML = append(body.PrefaceHTML, text.HTML)
		}
	}
	page.Title, page.Area, page.Crumbs, page.Body = t.words.Text("releases"), "releases", t.productCrumbs(product), body
	if product.Name != "" {
		page.Title = t.words.Text("releases_of", "Name", product.Name)
	}
	page.Feed = t.feedURL(urls.Product(product.Slug))
}

// ownerOf finds the product that shows a preface: the one of its name, or else the first.
func (t *Tree) ownerOf(name string) *catalog.Product {
	return t.Catalog.Products[max(0, slices.IndexFunc(t.Catalog.Products, func(p *catalog.Product) bool { return p.Name == name }))]
}

func (t *Tree) seriesRows(series *catalog.Series) view.SeriesRows {
	rows := view.SeriesRows{Text: series.Name, URL: t.Base.Link(series.Path()), Support: t.support(newest(series.Latest, series.Releases))}
	for _, release := range series.Releases {
		if release.Prerelease && series.Latest != nil && series.Latest.Index < release.Index {
			rows.Prereleases = append(rows.Prereleases, t.releaseRow(release))
		} else {
			rows.Releases = append(rows.Releases, t.releaseRow(release))
		}
	}
	rows.PrereleaseCount = t.words.Count("prereleases", len(rows.Prereleases))
	return rows
}

func (t *Tree) fillSeries(page *view.Page, series *catalog.Series, place int) {
	product, start := series.Product, t.Catalog.Start(series)
	body := &view.Series{Rows: t.seriesRows(series), Start: t.releaseLink(start.From), StartWhy: t.words.Text("start_" + start.Reason)}
	for _, i := range []int{place + 1, place} {
		if i > 0 && i < len(product.Series) && areComparable(product.Series[i], product.Series[i-1]) {
			body.Upgrades = append(body.Upgrades, t.seriesUpgradeLink(product.Series[i], product.Series[i-1]))
		}
	}
	body.SIGs = t.sigsOf(series)
	page.Title = t.words.Text("series_named", "Name", withProduct(product, series.Name))
	page.Area, page.Crumbs, page.Feed, page.Body = "releases", t.releaseCrumbs(product), t.feedURL(series.Path()), body
}

// sigsOf counts a series' changes by SIG, as the pages that the counts lead to do.
func (t *Tree) sigsOf(series *catalog.Series) []view.Tally {
	bySIG := map[*catalog.Term][]*catalog.Entry{}
	for _, release := range series.Releases {
		for _, entry := range release.Entries {
			for _, name := range entry.SIGs {
				sig := t.index.SIGs.Term(name)
				bySIG[sig] = append(bySIG[sig], entry)
			}
		}
	}
	var tallies []view.Tally
	for sig, entries := range bySIG {
		_, count := t.oncePerChange(slices.Compact(entries))
		link := t.link(t.termName(sig), urls.TermInSeries(sig.Facet.Slug, sig.Slug, series.Product.Slug, series.Name))
		tallies = append(tallies, view.Tally{Text: link.Text, URL: link.URL, Value: sig.Slug, Count: t.words.Number(count)})
	}
	slices.SortFunc(tallies, bySlug)
	return tallies
}
