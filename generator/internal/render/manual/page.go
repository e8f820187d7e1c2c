package manual

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// NotesHome is the path of the page that opens the release notes of several products: the home page, unless the
// manual has that.
func (s *Set) NotesHome() urls.Path {
	switch {
	case s.frontAtHome() == nil:
		return urls.Home
	case s.FolderOwner("products") != "":
		return "_products/" // no slug starts so
	}
	return "products/"
}

// frontAtHome returns the manual's front page if that is the site's home page, and otherwise nil.
func (s *Set) frontAtHome() *docs.Page { return s.plain().At(urls.Home) }

// homeFiller gets the text of content/_index.md, in the two forms of view.Doc.
type homeFiller = func(page *view.Page, links map[string]string, html string)

// HomePages returns the home page, and the one at NotesHome if that is another and is needed.
func (s *Set) HomePages(fill homeFiller) []planner.Page {
	front := s.frontAtHome()
	if front == nil {
		return []planner.Page{s.landingPage(fill)}
	}
	pages := []planner.Page{s.docPage(s.plain(), front)}
	if len(s.Catalog.Products) > 1 {
		pages = append(pages, s.NewPage(s.NotesHome(), "landing", func(page *view.Page) { fill(page, nil, "") }))
	}
	return pages
}

func (s *Set) landingPage(fill homeFiller) planner.Page {
	var withText func(doc *docs.Page) planner.Page
	withText = func(doc *docs.Page) planner.Page {
		page := s.NewPage(urls.Home, "landing", func(page *view.Page) {
			links, html := s.textOf(s.plain(), doc)
			fill(page, links, html)
		})
		if doc.File != "" {
			page.Doc, page.Written = doc, s.written(s.working(), doc, withText)
			page.Written.Markdown = func() []byte { return s.docText(s.plain(), doc) }
		}
		return page
	}
	return withText(s.working().Home)
}

func (s *Set) docPage(m *manual, doc *docs.Page) planner.Page {
	layout, fill := "doc", s.fillDoc
	if doc.Built != nil {
		layout, fill = "built", s.fillBuilt
	}
	page := s.NewPage(m.prefix+doc.Path, layout, func(page *view.Page) { fill(page, m, doc) })
	page.Doc, page.Unlisted = doc, doc.Unlisted || s.currentOf(m, doc) != nil
	page.Written = s.written(m, doc, func(typed *docs.Page) planner.Page { return s.docPage(m, typed) })
	return page
}

// written describes a page of a manual for Hugo. withText plans the same page with another text.
func (s *Set) written(m *manual, doc *docs.Page, withText func(*docs.Page) planner.Page) planner.Written {
	return planner.Written{
		Tag: m.Tag, Prefix: m.prefix, Source: m.Where(doc.File),
		Markdown: func() []byte { return s.docText(m, doc) },
		AsTyped: func() planner.Page {
			typed := *doc
			typed.Text = doc.AsTyped()
			return withText(&typed)
		},
	}
}

// Pages returns the pages of every version that have hand-written text, but for the home page.
func (s *Set) Pages() (pages []planner.Page) {
	for _, m := range s.manuals {
		var plan planner.Plan
		s.planDocs(&plan, m)
		pages = append(pages, plan.Pages...)
	}
	return append(slices.DeleteFunc(pages, func(p planner.Page) bool { return p.Doc == nil }), s.releasePages()...)
}

// LiveURL leads from a page of a snapshot to the hand-written page of its path: today's, or else that of the
// snapshot's series. It is empty if there is none.
func (s *Set) LiveURL(series *catalog.Series, path urls.Path) string {
	for _, m := range []*manual{s.plain(), s.manualOf(series)} {
		if m == nil {
			continue
		}
		if doc := m.same(&docs.Page{Path: path}); doc != nil {
			return s.Base.Link(m.prefix + doc.Path)
		}
	}
	return ""
}
