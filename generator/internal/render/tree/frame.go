package tree

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/view"
)

func (t *Tree) siteView() *view.Site {
	cfg := t.Catalog.Config
	site := &view.Site{
		Title: t.Title, Description: cfg.Description, Language: cfg.Language, Assets: map[string]string{},
		Home: t.Base.Link(urls.Home), Search: t.Base.Link(urls.Search), Feed: t.feedURL(urls.Home), Menu: t.menu(t.plain()),
		Links: t.configuredLinks(t.plain()), Indexes: t.indexLinks(), Feeds: t.feedLinks(),
	}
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
		site.Snapshot = t.releaseText(t.Snapshot)
	}
	return site
}

// siteIn is the frame of a version's pages, whose header leads to pages of that version.
func (t *Tree) siteIn(m *manual) *view.Site {
	site := *t.site()
	site.Menu, site.Links, site.Search = t.menu(m), t.configuredLinks(m), t.Base.Link(m.prefix+urls.Search)
	return &site
}

func (t *Tree) configuredLinks(m *manual) (links []view.Link) {
	for _, link := range t.Catalog.Config.Links {
		if address := t.configuredLink(m, link.URL); address != "" {
			links = append(links, view.Link{Text: link.Title, URL: address})
		}
	}
	return links
}

func (t *Tree) configuredLink(m *manual, destination string) string {
	return t.follow(m, m.Home, prose.Link{Destination: destination}).address
}

func logoPath(logo string) urls.Path {
	return urls.Path(strings.TrimPrefix(strings.TrimPrefix(logo, "/"), "static/"))
}

// sortsInMenu are the subjects that readers come to look up. The footer leads to every index.
var sortsInMenu = []string{subject.Gate, subject.Flag, subject.CVE}

func (t *Tree) menu(m *manual) []view.MenuItem {
	var menu []view.MenuItem
	add := func(text string, path urls.Path, area string) {
		menu = append(menu, view.MenuItem{Text: text, URL: t.Base.Link(path), Area: area})
	}
	if products := t.Catalog.Products; len(products) > 1 {
		add(t.words.Text("products"), urls.Home, "releases")
	} else if len(products) == 1 {
		add(t.words.Text("releases"), urls.Releases(products[0].Slug), "releases")
		if canUpgrade(products[0]) {
			add(t.words.Text("upgrade"), urls.Upgrade(products[0].Slug), "upgrade")
		}
	}
	if sigs := t.index.SIGs; len(sigs.Terms) > 0 {
		add(t.indexTitle(sigs.Slug), urls.Index(sigs.Slug), sigs.Slug)
	}
	if len(t.index.PRs) > 0 {
		add(t.words.Text("prs"), urls.PRIndex, "pr")
	}
	if t.hasIssueIndex() && len(t.issues().all) > len(t.index.PRs) {
		add(t.indexTitle(issueArea), urls.IssueIndex, issueArea)
	}
	for _, sort := range t.subjects().Sorts {
		if slices.Contains(sortsInMenu, sort.Slug) {
			add(t.sortTitle(sort), urls.Index(sort.Slug), sort.Slug)
		}
	}
	// A project that has named its docs folder is a docs site first.
	if t.Catalog.Config.Docs.Dir != "" {
		return append(t.docsMenu(m), menu...)
	}
	return append(menu, t.docsMenu(m)...)
}

func (t *Tree) indexLinks() []view.Link {
	var links []view.Link
	if len(t.index.PRs) > 0 {
		links = append(links, t.link(t.indexTitle("pr"), urls.PRIndex))
	}
	if t.hasIssueIndex() {
		links = append(links, t.link(t.indexTitle(issueArea), urls.IssueIndex))
	}
	for _, facet := range t.index.Facets() {
		links = append(links, t.link(t.indexTitle(facet.Slug), urls.Index(facet.Slug)))
	}
	for _, sort := range t.subjects().Sorts {
		links = append(links, t.link(t.sortTitle(sort), urls.Index(sort.Slug)))
	}
	if len(t.Archives) > 0 {
		links = append(links, t.link(t.indexTitle("archive"), urls.Archives))
	}
	return links
}
