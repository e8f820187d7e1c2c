// Package releases plans the pages of releases and series, and their lists.
package releases

import (
	"encoding/json"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/export"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

type builder struct{ pages.Context }

// Add plans the releases and series of every product.
func Add(c pages.Context) {
	b := builder{c}
	for _, product := range c.Catalog.Products {
		c.AddPart(urls.Releases(product.Slug), func(p *planner.Plan) { b.planReleases(p, product) })
		c.AddPart(urls.Product(product.Slug), func(p *planner.Plan) { b.planSeries(p, product) })
	}
}

// releaseJSON is a release as `annals export` writes it, with the format's number.
func releaseJSON(r *catalog.Release) ([]byte, error) {
	return json.Marshal(struct {
		Format int `json:"format"`
		*notes.Release
	}{1, r.Release})
}

// minFiltered is the number of notes from which a release gets filters.
const minFiltered = 3

func (b builder) planReleases(plan *planner.Plan, product *catalog.Product) {
	b.AddPage(plan, urls.Releases(product.Slug), "releases", func(page *view.Page) { b.fillReleases(page, product) })
	plan.AddFile(urls.Versions(product.Slug), func() ([]byte, error) { return b.versionsData(product) })
	byVersion := map[string]*catalog.Release{}
	for _, release := range product.Releases {
		byVersion[release.Parsed.Key()] = release
		b.Manual.PlanRelease(plan, release, func(page *view.Page, text *docs.Page, links map[string]string, html string) {
			body := b.fillRelease(page, release, text, byVersion)
			body.Links, body.TextHTML = links, html
		})
		if !b.Embedded {
			plan.AddFile(urls.AsJSON(release.Path()), func() ([]byte, error) { return releaseJSON(release) })
			plan.AddFile(urls.AsMarkdown(release.Path()), func() ([]byte, error) { return export.Page(release.Release), nil })
		}
	}
	if product.Latest != nil && b.Snapshot == nil {
		b.AddRedirect(plan, urls.Release(product.Slug, "latest"), b.ReleaseLink(product.Latest))
	}
}

// releaseCrumbs leads down to the list of a product's releases.
func (b builder) releaseCrumbs(product *catalog.Product) []view.Link {
	return append(b.ProductCrumbs(product), b.Link(b.ReleasesTitle(product), urls.Releases(product.Slug)))
}

func (b builder) fillRelease(page *view.Page, r *catalog.Release, text *docs.Page, byVersion map[string]*catalog.Release) *view.Release {
	writer, root := b.newSectionWriter(r), b.outline(r)
	writer.stages = b.stageChanges(r)
	if text != nil {
		writer.listHeadings(text)
	}
	body := &view.Release{
		Name: b.ReleaseText(r), Row: b.ReleaseRow(r), Aliases: r.Aliases, Banners: b.banners(r), Actions: b.releaseActions(r),
		Versions: urls.Versions(r.Owner.Slug).Escaped(), AllReleases: b.Base.Link(urls.Releases(r.Owner.Slug)),
		Kinds: b.Tally(r.Entries, b.Notes.FilterFacets()[0]), Filters: b.filters(r), Since: view.Link{Text: r.Previous},
		Anchors: writer.claim(root.anchors), Sections: writer.sections(root, 2),
		Older: b.ReleaseLink(b.Neighbour(r, 1)), Newer: b.ReleaseLink(b.Neighbour(r, -1)),
	}
	body.Contents = writer.contents
	if previous, ok := version.Parse(r.Previous); ok {
		body.Since.URL = b.ReleaseLink(byVersion[previous.Key()]).URL
	}

	page.Title, page.Area, page.Crumbs, page.Body = b.ReleaseText(r), b.ReleasesArea(r.Owner), b.releaseCrumbs(r.Owner), body
	page.Description = b.Words.Text("release_description", "Name", page.Title)
	if r.Series != nil && !planner.HasPosts(r.Owner) {
		page.Crumbs = append(page.Crumbs, b.Link(r.Series.Name, r.Series.Path()))
	}
	b.announce(page, body, r, text)
	return body
}

func (b builder) banners(r *catalog.Release) []view.Banner {
	var banners []view.Banner
	add := func(class, key string, better view.Link, values ...string) {
		banners = append(banners, view.Banner{Class: class, Text: b.Words.Text(key, values...), Link: better})
	}
	switch {
	case r.Series == nil:
		add("info", "banner_unreleased", b.toLatest(r))
	case r.Yanked && b.Support(r).Ended:
		add("danger", "banner_yanked", view.Link{}) // the next banner leads to a supported release
	case r.Yanked:
		add("danger", "banner_yanked", b.toNewestPatch(r))
	case r.Upcoming:
		add("info", "banner_upcoming", b.toNewestPatch(r))
	case r.Prerelease:
		add("warning", "banner_prerelease", b.toNewestPatch(r))
	case r.Series.Latest != r && !planner.HasPosts(r.Owner):
		add("info", "banner_newer_patch", b.toNewestPatch(r), "Series", r.Series.Name)
	}
	if support := b.Support(r); support.EndOfLife != "" && r.Series != nil {
		add("danger", "banner_end_of_life", b.toLatest(r), "Series", r.Series.Name, "Date", b.Date(r.EndOfLife).Text)
		if !support.Ended {
			banners[len(banners)-1].From = r.EndOfLife
		}
	} else if support.Ended && r.Series != nil {
		add("danger", "banner_end_of_life_undated", b.toLatest(r), "Series", r.Series.Name)
	}
	return banners
}

// toLatest leads from r to the latest release, if there is another.
func (b builder) toLatest(r *catalog.Release) view.Link {
	return b.viaRedirect(r, r.Owner.Latest, b.Link(b.Words.Text("go_to_latest"), urls.Release(r.Owner.Slug, "latest")))
}

// toNewestPatch leads from r to the highest stable release of its series, or else to the latest.
func (b builder) toNewestPatch(r *catalog.Release) view.Link {
	if r.Series.Latest == nil {
		return b.toLatest(r)
	}
	text := b.Words.Text("go_to_newest_of", "Series", r.Series.Name)
	return b.viaRedirect(r, r.Series.Latest, b.Link(text, urls.LatestOfSeries(r.Owner.Slug, r.Series.Name)))
}

// viaRedirect prefers a redirect to naming a newer release, since each release would otherwise change all older pages.
// A snapshot never changes, and has no redirects.
func (b builder) viaRedirect(from, to *catalog.Release, redirect view.Link) view.Link {
	switch {
	case to == nil || to == from:
		return view.Link{}
	case b.Snapshot != nil:
		return b.Link(b.Words.Text("go_to", "Version", to.Version), to.Path())
	}
	return redirect
}

func (b builder) releaseActions(r *catalog.Release) []view.Link {
	var actions []view.Link
	add := func(key, href string) {
		if href != "" {
			actions = append(actions, view.Link{Text: b.Words.Text(key), URL: href})
		}
	}
	if latest := r.Owner.Latest; latest != nil && latest.Index < r.Index && planner.CanUpgrade(r.Owner) {
		add("upgrade_from_here", b.UpgradeFromURL(r))
	}
	add("manual", b.Manual.SeriesURL(r.Series))
	add("upstream", markup.SafeURL(r.URL))
	isOwn := func(a planner.Archive) bool { return a.Product == r.Product && a.Version == r.Version }
	if i := slices.IndexFunc(b.Archives, isOwn); i >= 0 {
		row := b.ArchiveRow(b.Archives[i])
		add("archived_site", row.Site)
		add("download_snapshot", row.Download)
	}
	if !b.Embedded && !r.IsPost() {
		add("as_markdown", b.Base.Link(urls.AsMarkdown(r.Path())))
		add("as_json", b.Base.Link(urls.AsJSON(r.Path())))
	}
	return actions
}

func (b builder) filters(r *catalog.Release) *view.Filters {
	// A SIG's feed leads to the release with a filter set, however short it is.
	hasSIGs := slices.ContainsFunc(r.Entries, func(e *catalog.Entry) bool { return len(e.SIGs) > 0 })
	if r.IsPost() || len(r.Entries) < minFiltered && (!hasSIGs || len(r.Entries) == 1) {
		return nil
	}
	facets := b.Notes.FilterFacets()
	filters := b.Filters(r.Entries, facets[:]...)
	if slices.ContainsFunc(r.Entries, func(e *catalog.Entry) bool { return e.ActionRequired }) {
		filters.Action = b.Words.Text("action_required")
	}
	return filters
}

// versionsData is what the version switcher lists. It is a file of its own, so that no page repeats it.
func (b builder) versionsData(product *catalog.Product) ([]byte, error) {
	type choice struct {
		Text       string `json:"text"`
		Series     string `json:"series"`
		Path       string `json:"path"`
		Prerelease bool   `json:"prerelease,omitempty"`
	}
	choices := make([]choice, len(product.Releases))
	for i, release := range product.Releases {
		choices[i] = choice{Text: b.VersionText(release), Path: release.Path().Escaped(), Prerelease: release.Prerelease}
		if release.Series != nil {
			choices[i].Series = release.Series.Name
		}
	}
	return planner.ScriptData(choices)
}
