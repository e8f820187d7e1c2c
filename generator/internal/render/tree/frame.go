package tree

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/manual"
	"github.com/annals/annals/generator/internal/render/pages/browse"
	"github.com/annals/annals/generator/internal/render/pages/stack"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// frame is the header and footer of the pages of one version of the manual.
func (t *Tree) frame(docs manual.Navigation) *view.Site {
	cfg := t.Catalog.Config
	site := &view.Site{
		Title: t.Title, Description: cfg.Description, Language: cfg.Language, Assets: map[string]string{},
		Home: t.Base.Link(urls.Home), Search: docs.Search, Feed: t.FeedURL(urls.Home), Menu: t.menu(docs.Menu),
		Logo: docs.Logo, Links: docs.Links, Indexes: t.indexLinks(), Feeds: t.feedLinks(), Version: docs.Version,
	}
	site.OtherIndexes = browse.Footer(t.Context, slices.DeleteFunc(slices.Clone(site.Indexes), func(index view.Link) bool {
		return slices.ContainsFunc(site.Menu, func(item view.MenuItem) bool { return item.URL == index.URL })
	}))
	for name, bundle := range t.Bundles {
		site.Assets[name] = t.Base.Link(bundle.Path)
	}
	if cfg.Theme.Logo != "" {
		site.Logo = t.Base.Link(logoPath(cfg.Theme.Logo))
	}
	if cfg.Theme.LogoDark != "" {
		site.LogoDark = t.Base.Link(logoPath(cfg.Theme.LogoDark))
	}
	if t.Snapshot != nil {
		site.Snapshot = t.ReleaseText(t.Snapshot)
	}
	return site
}

func logoPath(logo string) urls.Path {
	return urls.Path(strings.TrimPrefix(strings.TrimPrefix(logo, "/"), "static/"))
}

// sortsInMenu are the subjects that readers come to look up. The footer leads to the other indexes.
var sortsInMenu = []string{subject.Gate, subject.Flag, subject.CVE}

func (t *Tree) menu(docs []view.MenuItem) []view.MenuItem {
	var menu []view.MenuItem
	add := func(text string, path urls.Path, area string) {
		menu = append(menu, view.MenuItem{Text: text, URL: t.Base.Link(path), Area: area})
	}
	if leading := t.LeadingProduct(); leading != nil {
		add(t.ReleasesTitle(leading), urls.Releases(leading.Slug), "releases")
		if planner.CanUpgrade(leading) {
			add(t.Words.Text("upgrade"), urls.Upgrade(leading.Slug), "upgrade")
		}
	}
	if len(t.Catalog.Products) > 1 {
		add(t.Words.Text("products"), t.Manual.NotesHome(), planner.ProductsArea)
		if t.LeadingProduct() != nil {
			menu[len(menu)-1].URL += "#_products" // they follow the leading one's notes
		}
	}
	if stack.Exists(t.Site) {
		add(t.Words.Text("stack"), stack.Path, stack.Area)
	}
	if sigs := t.Index.SIGs; len(sigs.Terms) > 0 {
		add(t.IndexTitle(sigs.Slug), urls.Index(sigs.Slug), sigs.Slug)
	}
	if len(t.Index.PRs) > 0 {
		add(t.Words.Text("prs"), urls.PRIndex, "pr")
	}
	if t.HasIssueIndex() && len(t.Issues().All) > len(t.Index.PRs) {
		add(t.IndexTitle(planner.IssueArea), urls.IssueIndex, planner.IssueArea)
	}
	for _, sort := range t.Subjects().Sorts {
		if slices.Contains(sortsInMenu, sort.Slug) {
			add(t.SortTitle(sort), urls.Index(sort.Slug), sort.Slug)
		}
	}
	// A project that has named its docs folder is a docs site first.
	if t.Catalog.Config.Docs.IsSet() {
		return slices.Concat(docs, menu)
	}
	return append(menu, docs...)
}

func (t *Tree) indexLinks() []view.Link {
	var links []view.Link
	if len(t.Index.PRs) > 0 {
		links = append(links, t.Link(t.IndexTitle("pr"), urls.PRIndex))
	}
	if t.HasIssueIndex() {
		links = append(links, t.Link(t.IndexTitle(planner.IssueArea), urls.IssueIndex))
	}
	for _, facet := range t.Index.Facets() {
		links = append(links, t.Link(t.IndexTitle(facet.Slug), urls.Index(facet.Slug)))
	}
	for _, sort := range t.Subjects().Sorts {
		links = append(links, t.Link(t.SortTitle(sort), urls.Index(sort.Slug)))
	}
	if len(t.Archives) > 0 {
		links = append(links, t.Link(t.IndexTitle("archive"), urls.Archives))
	}
	return links
}

// feedLinks are the feeds of the whole site.
func (t *Tree) feedLinks() []view.Link {
	if !t.IsPublished() {
		return nil
	}
	links := []view.Link{t.Link(t.Words.Text("feed_all"), urls.Feed(urls.Home))}
	for _, name := range []string{"stable", "security", "action-required"} {
		links = append(links, t.Link(t.Words.Text("feed_"+name), urls.NamedFeed(name)))
	}
	return links
}
