package manual

import (
	"cmp"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/search"
)

// SearchDocs are the sections of the home page's text and of every version's pages.
func (s *Set) SearchDocs() (found []search.Doc) {
	add := func(m *manual, doc *docs.Page, title string, path urls.Path) {
		for _, section := range doc.Outline().Sections {
			part := search.Doc{Title: title, Path: path, Anchor: section.ID, Text: section.Text}
			if section.ID != "" {
				part.Title += " › " + section.Title
			}
			if s.hasVersions() {
				part.Manual = cmp.Or(string(m.prefix), "/")
			}
			found = append(found, part)
		}
	}
	for _, m := range s.manuals {
		if home := s.working().Home; home.File != "" {
			add(m, home, s.Title, urls.Home)
		}
		for _, doc := range m.ListedPages() {
			if s.publishes(m, doc) {
				add(m, doc, doc.Title, m.prefix+doc.Path)
			}
		}
	}
	return found
}
