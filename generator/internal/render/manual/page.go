package manual

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// HomePage returns the home page. fill gets the text of content/_index.md, in the two forms of view.Doc.
func (s *Set) HomePage(fill func(page *view.Page, links map[string]string, html string)) planner.Page {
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
	page := s.NewPage(m.prefix+doc.Path, "doc", func(page *view.Page) { s.fillDoc(page, m, doc) })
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
	return slices.DeleteFunc(pages, func(p planner.Page) bool { return p.Doc == nil })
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
