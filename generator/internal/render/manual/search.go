package manual

import (
	"cmp"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/search"
)

// SearchDocs are the sections of the home page's text and of every version's pages.
func (s *Set) SearchDocs() (found []search.Doc) {
	add := func(m *manual, doc *docs.Page, title string, path urls.Path) {
		for _, part := range searchSections(doc, title, path) {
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

// SearchAnnouncements returns the texts that are shown only on the pages of releases: a hand-written one, or else the
// title and summary that the source states. An announcement with a page of its own is found there.
func (s *Set) SearchAnnouncements() map[*catalog.Release][]search.Doc {
	found := map[*catalog.Release][]search.Doc{}
	for _, release := range s.Catalog.Releases {
		if doc := s.announcements().of[release]; doc != nil && doc.IsReleaseText() {
			found[release] = searchSections(doc, cmp.Or(doc.Headline(), s.ReleaseText(release)), release.Path())
		} else if release.Title != "" || release.Summary != "" {
			found[release] = []search.Doc{{Title: release.Title, Path: release.Path(), Text: release.Summary}}
		}
	}
	return found
}

func searchSections(doc *docs.Page, title string, path urls.Path) (parts []search.Doc) {
	for _, section := range doc.Outline().Sections {
		part := search.Doc{Title: title, Path: path, Anchor: section.ID, Text: section.Text}
		if section.ID != "" {
			part.Title += " › " + section.Title
		}
		parts = append(parts, part)
	}
	return parts
}
