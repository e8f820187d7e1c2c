package tree

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/export"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/version"
)

// fewestFiltered is the number of notes from which a release gets filters.
const fewestFiltered = 3

func (t *Tree) planReleases(plan *Plan, product *catalog.Product) {
	t.addPage(plan, urls.Releases(product.Slug), "releases", func(page *view.Page) { t.fillReleases(page, product) })
	plan.addFile(urls.Versions(product.Slug), func() ([]byte, error) { return t.versionsData(product) })
	byVersion := map[string]*catalog.Release{}
	for _, release := range product.Releases {
		byVersion[release.Parsed.Key()] = release
		t.addPage(plan, release.Path(), "release", func(page *view.Page) { t.fillRelease(page, release, byVersion) })
		if !t.Embedded {
			plan.addFile(urls.AsJSON(release.Path()), func() ([]byte, error) { return releaseJSON(release) })
			plan.addFile(urls.AsMarkdown(release.Path()), func() ([]byte, error) { return export.Page(release.Release), nil })
		}
	}
	if product.Latest != nil && t.Snapshot == nil {
		t.addPage(plan, urls.Release(product.Slug, "latest"), "redirect", func(page *view.Page) {
			page.Title, page.Body = t.releaseText(product.Latest), t.releaseLink(product.Latest)
		})
	}
}

// releaseCrumbs leads down to the list of a product's releases.
func (t *Tree) releaseCrumbs(product *catalog.Product) []view.Link {
	return append(t.productCrumbs(product), t.link(t.words.Text("releases"), urls.Releases(product.Slug)))
}

func (t *Tree) productCrumbs(product *catalog.Product) []view.Link {
	if product.Name == "" {
		return nil
	}
	return []view.Link{t.link(product.Name, urls.Product(product.Slug))}
}

func (t *Tree) fillRelease(page *view.Page, r *catalog.Release, byVersion map[string]*catalog.Release) {
	writer, root := t.newSectionWriter(r), t.outline(r)
	body := &view.Release{
		Row: t.releaseRow(r), Aliases: r.Aliases, Banners: t.banners(r), Actions: t.releaseActions(r),
		Versions: urls.Versions(r.Owner.Slug).Escaped(), AllReleases: t.Base.Link(urls.Releases(r.Owner.Slug)),
		Kinds: t.tally(r.Entries, t.filterFacets()[0]), Filters: t.filters(r), Since: view.Link{Text: r.Previous},
		Anchors: writer.claim(root.anchors), Sections: writer.sections(root, 2),
		Older: t.releaseLink(t.neighbour(r, 1)), Newer: t.releaseLink(t.neighbour(r, -1)),
	}
	body.Contents = writer.contents
	if previous, ok := version.Parse(r.Previous); ok {
		body.Since.URL = t.releaseLink(byVersion[previous.Key()]).URL
	}
	slices.SortStableFunc(body.Kinds, func(a, b view.Tally) int { return cmp.Or(len(b.Count)-len(a.Count), strings.Compare(b.Count, a.Count)) })

	page.Title, page.Area, page.Crumbs, page.Body = t.releaseText(r), "releases", t.releaseCrumbs(r.Owner), body
	page.Description = t.words.Text("release_description", "Name", page.Title)
	if r.Series != nil {
		page.Crumbs = append(page.Crumbs, t.link(r.Series.Name, r.Series.Path()))
	}
}

// neighbour returns the release so many places lower in the same product, or nil.
func (t *Tree) neighbour(r *catalog.Release, lower int) *catalog.Release {
	if i := r.Index + lower; i >= 0 && i < len(t.Catalog.Releases) && t.Catalog.Releases[i].Owner == r.Owner {
		return t.Catalog.Releases[i]
	}
	return nil
}

func (t *Tree) banners(r *catalog.Release) []view.Banner {
	var banners []view.Banner
	add := func(class, key string, better *catalog.Release, values ...string) {
		banner := view.Banner{Class: class, Text: t.words.Text(key, values...)}
		if better != nil && better != r {
			banner.Link = t.link(t.words.Text("go_to", "Version", better.Version), better.Path())
		}
		banners = append(banners, banner)
	}
	switch {
	case r.Series == nil:
		add("info", "banner_unreleased", r.Owner.Latest)
	case r.Yanked && t.support(r).Ended:
		add("danger", "banner_yanked", nil) // the next banner leads to a supported release
	case r.Yanked:
		add("danger", "banner_yanked", cmp.Or(r.Series.Latest, r.Owner.Latest))
	case r.Upcoming:
		add("info", "banner_upcoming", cmp.Or(r.Series.Latest, r.Owner.Latest))
	case r.Prerelease:
		add("warning", "banner_prerelease", cmp.Or(r.Series.Latest, r.Owner.Latest))
	case r.Series.Latest != r:
		add("info", "banner_newer_patch", r.Series.Latest, "Series", r.Series.Name)
	}
	if support := t.support(r); support.EndOfLife != "" && r.Series != nil {
		add("danger", "banner_end_of_life", r.Owner.Latest, "Series", r.Series.Name, "Date", t.date(r.EndOfLife).Text)
		if !support.Ended {
			banners[len(banners)-1].From = r.EndOfLife
		}
	}
	return banners
}

func (t *Tree) releaseActions(r *catalog.Release) []view.Link {
	var actions []view.Link
	add := func(key, address string) {
		if address != "" {
			actions = append(actions, view.Link{Text: t.words.Text(key), URL: address})
		}
	}
	if latest := r.Owner.Latest; latest != nil && latest.Index < r.Index {
		add("upgrade_from_here", t.upgradeURL(r, latest))
	}
	add("manual", t.manualURL(r.Series))
	add("upstream", markup.SafeURL(r.URL))
	if archive, found := t.archives[[2]string{r.Product, r.Version}]; found {
		row := t.archiveRow(archive)
		add("archived_site", row.Site)
		add("download_snapshot", row.Download)
	}
	if !t.Embedded {
		add("as_markdown", t.Base.Link(urls.AsMarkdown(r.Path())))
		add("as_json", t.Base.Link(urls.AsJSON(r.Path())))
	}
	return actions
}

func (t *Tree) upgradeURL(from, to *catalog.Release) string {
	return t.Base.Link(urls.Upgrade(to.Owner.Slug)) + "?" + url.Values{"from": {from.Version}, "to": {to.Version}}.Encode()
}

func (t *Tree) filters(r *catalog.Release) *view.Filters {
	// A SIG's feed leads to the release with a filter set, however short it is.
	hasSIGs := slices.ContainsFunc(r.Entries, func(e *catalog.Entry) bool { return len(e.SIGs) > 0 })
	if len(r.Entries) < fewestFiltered && (!hasSIGs || len(r.Entries) == 1) {
		return nil
	}
	filters := &view.Filters{}
	for _, facet := range t.filterFacets() {
		if options := t.tally(r.Entries, facet); len(options) > 0 {
			filters.Facets = append(filters.Facets, view.Filter{
				Name: facet.Slug, Label: t.words.Text(facet.Slug), Any: t.words.Text("any_" + facet.Slug), Options: options,
			})
		}
	}
	if slices.ContainsFunc(r.Entries, func(e *catalog.Entry) bool { return e.ActionRequired }) {
		filters.Action = t.words.Text("action_required")
	}
	return filters
}

// tally counts notes by the terms of a facet, in the order of their slugs.
func (t *Tree) tally(entries []*catalog.Entry, facet labelling) []view.Tally {
	counts := map[*catalog.Term]int{}
	for _, entry := range entries {
		for _, name := range facet.names(entry) {
			counts[facet.Term(name)]++
		}
	}
	var tallies []view.Tally
	for term, count := range counts {
		link := t.termLink(term)
		tallies = append(tallies, view.Tally{Text: link.Text, URL: link.URL, Value: term.Slug, Count: t.words.Number(count)})
	}
	slices.SortFunc(tallies, bySlug)
	return tallies
}

func bySlug(a, b view.Tally) int { return strings.Compare(a.Value, b.Value) }
