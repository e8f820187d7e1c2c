package manual

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// AddParts plans the hand-written pages, and all that there is only for their sake.
func (s *Set) AddParts() {
	for _, m := range s.manuals {
		for _, fill := range []func(*planner.Plan, *manual){s.planDocs, s.planDocRedirects, s.planDocFiles} {
			s.AddPart(m.prefix, func(p *planner.Plan) { fill(p, m) }).Written = true
		}
	}
	if s.plain().Built != nil {
		s.AddPart(urls.Home, s.planBuiltSupport).Written = true
	}
	if product := s.Versions.Product; product != nil && planner.CanUpgrade(product) {
		s.AddPart(urls.Upgrade(product.Slug), s.planManualData)
	}
}

// publishes is false for a page of a tag where the site has another. For the working tree that is an error.
func (s *Set) publishes(m *manual, doc *docs.Page) bool {
	if m.prefix == urls.Home {
		return m.Tag == "" && !doc.RepeatsNotes || doc.Path == urls.Home || s.Generated(doc.Path) == nil
	}
	return s.isFree(m.prefix + doc.Path)
}

func (s *Set) isFree(path urls.Path) bool {
	return s.Content.At(path) == nil && s.Generated(path) == nil
}

func (s *Set) planDocs(plan *planner.Plan, m *manual) {
	plan.Pages = make([]planner.Page, 0, len(m.Pages)+2)
	for _, doc := range m.Pages {
		switch {
		case m.prefix+doc.Path == urls.Home || !s.publishes(m, doc): // HomePages plans the first
		case doc.RepeatsNotes && len(doc.Document().Omissions) > 0 && s.releasesOf(m, doc) != "":
			s.AddRedirect(plan, m.prefix+doc.Path, view.Link{Text: doc.Title, URL: s.releasesOf(m, doc)})
		default:
			plan.Pages = append(plan.Pages, s.docPage(m, doc))
		}
	}
	if m.isAbridged() {
		s.AddPage(plan, m.prefix+allPages, "doc", func(page *view.Page) {
			page.Site, page.Area = m.site(), string(m.prefix+allPages)
			page.Title, page.Body = s.Words.Text("all_pages"), &view.Doc{Index: s.docList(m, m.Home, nil)}
		})
	}
	if m.prefix != urls.Home && s.isFree(m.prefix+urls.Search) && m.At(urls.Search) == nil {
		s.AddPage(plan, m.prefix+urls.Search, "search", func(page *view.Page) {
			page.Site, page.Area = m.site(), string(m.prefix+urls.Search)
			page.Title, page.Body = s.Words.Text("search_in", "Version", s.manualName(m)), s.SearchControls()
		})
	}
}

func (s *Set) fillDoc(page *view.Page, m *manual, doc *docs.Page) {
	top := doc.Top()
	body := &view.Doc{TitleID: doc.TitleID}
	body.HasTitle = doc.IsForeign() && doc.TitleID == "" && doc.Document().HasTitle
	if page.NoIndex = doc.Unlisted; !doc.Unlisted {
		body.Previous, body.Next = s.docNeighbour(m, top, doc.Order-1), s.docNeighbour(m, top, doc.Order+1)
	}
	body.Links, body.TextHTML = s.textOf(m, doc)
	body.Sidebar, body.AllPages = s.sidebar(m, doc)
	if !doc.IsForeign() { // the other tools list nothing below a page's text
		body.Children = s.cards(m, doc)
	}
	for _, section := range doc.Outline().Sections {
		if section.Level == 2 || section.Level == 3 {
			body.Contents = append(body.Contents, view.Heading{Text: section.Title, ID: section.ID, Nested: section.Level == 3})
		}
	}
	for above := doc.Parent; above.Parent != nil && above.First() != nil; above = above.Parent {
		page.Crumbs = slices.Insert(page.Crumbs, 0, s.docLink(m, s.nameOf(m, above), above.First()))
	}
	if s.hasVersions() {
		body.Versions = s.docVersions(m, doc)
		if current := s.currentOf(m, doc); current != nil {
			page.Canonical = s.Base.Absolute(current.Path)
		}
	}
	page.Site, page.Area = m.site(), m.areaOf(top)
	page.Title, page.Description, page.Body = doc.Title, doc.Description, body
}

// areaOf names the entry of the header that a top page has. At the site's root its path is empty, and names none.
func (m *manual) areaOf(top *docs.Page) string { return string(m.prefix + cmp.Or(top.Path, "/")) }

// nameOf is how the header and the crumbs call a page. The top page of [docs] dir is often called Home.
func (s *Set) nameOf(m *manual, doc *docs.Page) string {
	if doc == m.Foreign {
		return s.Words.Text("docs")
	}
	return doc.Label
}

// textOf returns the URLs that Hugo needs to render a page's text, or else the text.
func (s *Set) textOf(m *manual, doc *docs.Page) (links map[string]string, html string) {
	if doc.NeedsHugo() {
		return s.docLinks(m, doc), ""
	}
	return nil, doc.Document().HTML(prose.Filling{
		URL:         func(link prose.Link) string { return s.follow(m, doc, link).url },
		Word:        func(key string) string { return s.Words.Text(key) },
		Highlighter: s.Highlighter,
	})
}

func (s *Set) docNeighbour(m *manual, top *docs.Page, order int) view.Link {
	if order >= 0 && order < len(m.Pages) && m.Pages[order].Top() == top && !m.Pages[order].Unlisted {
		return s.docLink(m, m.Pages[order].Label, m.Pages[order])
	}
	return view.Link{}
}

// cards lists the pages of a folder. A group leads to its first page.
func (s *Set) cards(m *manual, folder *docs.Page) []view.DocLink {
	cards := s.docList(m, folder, nil)
	for i, child := range folder.Children {
		if first := child.First(); first != nil {
			cards[i].URL = s.Base.Link(m.prefix + first.Path)
		}
	}
	return cards
}
