// Package manual plans the hand-written pages of every version, and resolves and checks their links.
package manual

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

const (
	// nextPrefix goes before the working tree's pages when the plain paths are the latest release's.
	nextPrefix urls.Path = "next/"
	// allPages lists a manual whole. No hand-written page can have a name that starts so.
	allPages urls.Path = "_pages/"
)

// Set is all versions of a site's hand-written pages. It is safe for concurrent use.
type Set struct {
	*planner.Site
	Notes       *notehtml.Writer
	Versions    docs.Versions
	Highlighter *prose.Highlighter
	// Frame returns the site's frame for the pages of a version that has a prefix.
	Frame func(Navigation) *view.Site
	// OwnFiles gives the path of each file of the working tree's docs that lies in the site under its name. Init sets it.
	OwnFiles func() map[string]string

	// live is the set of Site.Live.
	live *Set
	// manuals start with the one at the plain paths. timeline has each version once, newest first.
	manuals, timeline []*manual
	docFiles          docFiles
	announcements     func() announcements
}

// Init decides which version lies where, and makes Site.Content the one at the plain paths.
// live is the set of the site that a snapshot is a part of, or nil.
func (s *Set) Init(live *Set) {
	s.live = live
	s.arrangeManuals()
	s.findDocFiles()
	s.announcements = sync.OnceValue(s.findAnnouncements)
}

// manual is the hand-written pages of one version, at their place in the site.
type manual struct {
	docs.Version
	// prefix is empty for the one at the plain paths.
	prefix urls.Path
	// age is its place in Set.timeline.
	age  int
	site func() *view.Site
	// lookups finds its pages for those of other versions.
	lookups func() lookups
}

// arrangeManuals decides which version lies where.
func (s *Set) arrangeManuals() {
	add := func(version docs.Version, prefix urls.Path, age int) *manual {
		m := &manual{Version: version, prefix: prefix, age: age, site: s.View}
		m.lookups = sync.OnceValue(m.makeLookups)
		if prefix != urls.Home {
			m.site = sync.OnceValue(func() *view.Site { return s.Frame(s.navigation(m)) })
		}
		s.manuals = append(s.manuals, m)
		return m
	}
	list := s.Versions.List
	latestIsPlain := s.Catalog.Config.Docs.Root == config.RootLatest && len(list) > 0 && list[0].Latest
	if latestIsPlain {
		plain := add(list[0], urls.Home, 1)
		s.timeline = []*manual{add(docs.Version{Content: s.Content}, nextPrefix, 0), plain}
	} else {
		s.timeline = []*manual{add(docs.Version{Content: s.Content}, urls.Home, 0)}
	}
	for i, version := range list {
		if !version.Listed {
			continue
		}
		if m := add(version, seriesPrefix(version.Series), i+1); m.age == len(s.timeline) {
			s.timeline = append(s.timeline, m)
		}
	}
	s.Content = s.plain().Content
}

func seriesPrefix(series string) urls.Path { return urls.Doc([]string{"v" + series}) }

// plain is the manual at the plain paths, and working the one that the user edits.
func (s *Set) plain() *manual   { return s.manuals[0] }
func (s *Set) working() *manual { return s.timeline[0] }

// hasVersions reports whether a reader has a choice.
func (s *Set) hasVersions() bool { return len(s.manuals) > 1 }

// manualOf returns the docs of a series, or nil.
func (s *Set) manualOf(series *catalog.Series) *manual {
	if series == nil || series.Product != s.Versions.Product {
		return nil
	}
	if i := slices.IndexFunc(s.timeline, func(m *manual) bool { return m.Series == series.Name }); i >= 0 {
		return s.timeline[i]
	}
	return nil
}

func (s *Set) manualName(m *manual) string {
	switch {
	case m.Series != "":
		return m.Series
	case m.prefix == nextPrefix:
		return s.Words.Text("docs_next")
	}
	return s.Words.Text("docs_current")
}

// front returns the page that a manual opens with, or nil if it has none.
func (m *manual) front() *docs.Page {
	if top := m.Front(); top != nil {
		return top
	}
	return m.Home.First()
}

// docLink leads to a page of a manual.
func (s *Set) docLink(m *manual, text string, doc *docs.Page) view.Link {
	return s.Link(text, m.prefix+doc.Path)
}

// lookups holds the pages of a manual by what a page of another version may have in common with them.
type lookups struct {
	byAlias, firstUnder map[urls.Path]*docs.Page
	byName, byTitle     map[string]*docs.Page
}

func (m *manual) makeLookups() lookups {
	l := lookups{map[urls.Path]*docs.Page{}, map[urls.Path]*docs.Page{}, map[string]*docs.Page{}, map[string]*docs.Page{}}
	for _, doc := range slices.Backward(m.Pages) {
		for _, alias := range doc.Aliases {
			l.byAlias[alias] = doc
		}
		if doc.Unlisted {
			continue
		}
		for folder := doc.Path; folder != urls.Home; folder = folderOf(folder) {
			l.firstUnder[folder] = doc
		}
		l.byName[path.Base(string(doc.Path))], l.byTitle[doc.Title] = doc, doc
	}
	return l
}

func folderOf(page urls.Path) urls.Path {
	folder, _ := path.Split(strings.TrimSuffix(string(page), "/"))
	return urls.Path(folder)
}

// same returns a page of another version as m has it, also under the path that an alias gives, or nil.
func (m *manual) same(doc *docs.Page) *docs.Page {
	if found := m.At(doc.Path); found != nil {
		return found
	}
	for _, alias := range doc.Aliases {
		if found := m.At(alias); found != nil {
			return found
		}
	}
	return m.lookups().byAlias[doc.Path]
}

// nearest returns what to offer for a page that m does not have: one of its name or title, or one near its path.
func (m *manual) nearest(doc *docs.Page) *docs.Page {
	l := m.lookups()
	for _, found := range []*docs.Page{l.byName[path.Base(string(doc.Path))], l.byTitle[doc.Title]} {
		if found != nil {
			return found
		}
	}
	for folder := doc.Path; folder != urls.Home; folder = folderOf(folder) {
		if found := l.firstUnder[folder]; found != nil {
			return found
		}
	}
	return m.front()
}
