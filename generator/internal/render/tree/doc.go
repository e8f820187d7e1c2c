package tree

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/view"
)

// addManuals plans the hand-written pages, and all that there is only for their sake.
func (t *Tree) addManuals() {
	for _, m := range t.manuals {
		for _, fill := range []func(*Plan, *manual){t.planDocs, t.planDocRedirects, t.planDocFiles} {
			t.parts = append(t.parts, newPart(part{prefix: m.prefix, written: true}, func(p *Plan) { fill(p, m) }))
		}
	}
}

// publishes is false for a page of a tag where the site has another. For the working tree that is an error.
func (t *Tree) publishes(m *manual, doc *docs.Page) bool {
	if m.prefix == urls.Home {
		return m.Tag == "" || t.generatedPage(doc.Path) == nil
	}
	return t.isFree(m.prefix + doc.Path)
}

func (t *Tree) isFree(path urls.Path) bool {
	return t.Content.At(path) == nil && t.generatedPage(path) == nil
}

func (t *Tree) planDocs(plan *Plan, m *manual) {
	plan.Pages = make([]Page, 0, len(m.Pages)+2)
	for _, doc := range m.Pages {
		if t.publishes(m, doc) {
			plan.Pages = append(plan.Pages, t.docPage(m, doc))
		}
	}
	if m.isAbridged() {
		t.addPage(plan, m.prefix+allPages, "doc", func(page *view.Page) {
			page.Site, page.Area = m.site(), string(m.prefix+allPages)
			page.Title, page.Body = t.words.Text("all_pages"), &view.Doc{Index: t.docList(m, m.Home, nil)}
		})
	}
	if m.prefix != urls.Home && t.isFree(m.prefix+urls.Search) && m.At(urls.Search) == nil {
		t.addPage(plan, m.prefix+urls.Search, "search", func(page *view.Page) {
			page.Site, page.Area = m.site(), string(m.prefix+urls.Search)
			page.Title = t.words.Text("search_in", "Version", t.manualName(m))
		})
	}
}

func (t *Tree) docPage(m *manual, doc *docs.Page) Page {
	page := t.page(m.prefix+doc.Path, "doc", func(page *view.Page) { t.fillDoc(page, m, doc) })
	page.Doc, page.manual = doc, m
	return page
}

// AsTyped returns a hand-written page that shows its Markdown, for one that Hugo cannot render.
func (t *Tree) AsTyped(p Page) Page {
	doc := *p.Doc
	doc.Text = doc.AsTyped()
	if p.Path == urls.Home {
		return t.homePage(&doc)
	}
	return t.docPage(p.manual, &doc)
}

// planDocRedirects plans the aliases of pages, and the top of a version.
func (t *Tree) planDocRedirects(plan *Plan, m *manual) {
	planned := map[urls.Path]bool{}
	add := func(from urls.Path, to *docs.Page) {
		if !planned[from] && t.canRedirect(m, from) {
			planned[from] = true
			t.addRedirect(plan, m.prefix+from, t.docLink(m, to.Title, to))
		}
	}
	if front := m.front(); front != nil && m.prefix != urls.Home {
		add(urls.Home, front)
	}
	for _, doc := range m.Pages {
		for _, alias := range doc.Aliases {
			add(alias, doc)
		}
	}
}

func (t *Tree) canRedirect(m *manual, from urls.Path) bool {
	return m.At(from) == nil && m.Files[from.File()] == "" && from != urls.Search && t.isFree(m.prefix+from)
}

func (t *Tree) addRedirect(plan *Plan, from urls.Path, to view.Link) {
	t.addPage(plan, from, "redirect", func(page *view.Page) { page.Title, page.Body = to.Text, to })
}

func (t *Tree) fillDoc(page *view.Page, m *manual, doc *docs.Page) {
	top := doc.Top()
	body := &view.Doc{TitleID: doc.TitleID, Previous: t.docNeighbour(m, top, doc.Order-1), Next: t.docNeighbour(m, top, doc.Order+1)}
	body.Links, body.TextHTML = t.textOf(m, doc)
	body.Sidebar, body.AllPages = t.sidebar(m, doc)
	if !doc.IsForeign() { // the other tools list nothing below a page's text
		body.Children = t.cards(m, doc)
	}
	for _, section := range doc.Outline().Sections {
		if section.Level == 2 || section.Level == 3 {
			body.Contents = append(body.Contents, view.Heading{Text: section.Title, ID: section.ID, Nested: section.Level == 3})
		}
	}
	for above := doc.Parent; above.Parent != nil; above = above.Parent {
		page.Crumbs = slices.Insert(page.Crumbs, 0, t.docLink(m, t.nameOf(m, above), above.First()))
	}
	if t.hasVersions() {
		body.Versions = t.docVersions(m, doc)
		if current := t.currentOf(m, doc); current != nil {
			page.Canonical = t.Base.Absolute(current.Path)
		}
	}
	page.Site, page.Area = m.site(), string(m.prefix+top.Path)
	page.Title, page.Description, page.Body = doc.Title, doc.Description, body
}

// nameOf is how the header and the crumbs call a page. The top page of [docs] dir is often called Home.
func (t *Tree) nameOf(m *manual, doc *docs.Page) string {
	if doc == m.Foreign {
		return t.words.Text("docs")
	}
	return doc.Label
}

// textOf returns the addresses that Hugo needs to render a page's text, or else the text.
func (t *Tree) textOf(m *manual, doc *docs.Page) (links map[string]string, html string) {
	if doc.NeedsHugo() {
		return t.docLinks(m, doc), ""
	}
	return nil, doc.Document().HTML(prose.Filling{
		Address:     func(link prose.Link) string { return t.follow(m, doc, link).address },
		Word:        func(key string) string { return t.words.Text(key) },
		Highlighter: t.Highlighter,
	})
}

func (t *Tree) docNeighbour(m *manual, top *docs.Page, order int) view.Link {
	if order >= 0 && order < len(m.Pages) && m.Pages[order].Top() == top {
		return t.docLink(m, m.Pages[order].Label, m.Pages[order])
	}
	return view.Link{}
}

// cards lists the pages of a folder. A group leads to its first page.
func (t *Tree) cards(m *manual, folder *docs.Page) []view.DocLink {
	cards := t.docList(m, folder, nil)
	for i, child := range folder.Children {
		if first := child.First(); first != nil {
			cards[i].URL = t.Base.Link(m.prefix + first.Path)
		}
	}
	return cards
}
