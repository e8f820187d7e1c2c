package manual

import (
	"slices"

	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/view"
)

// No page repeats a long list of pages, or the site would grow with the square of their number.
const (
	// longestSidebar is the number of entries from which a sidebar shows only the way to the page.
	longestSidebar = 50
	// narrowestLevel is how many entries each level of such a sidebar keeps at least.
	narrowestLevel = 5
	// widestUpperLevel bounds the levels above the page's own.
	widestUpperLevel = 15
	// longestMenu bounds the top pages in the header.
	longestMenu = 16
)

// isAbridged reports whether some list of a manual's pages is cut short.
func (m *manual) isAbridged() bool {
	isLong := func(top *docs.Page) bool { return top.Size > longestSidebar && (m.Built == nil || top != m.Foreign) }
	return len(m.Home.Children) > longestMenu || slices.ContainsFunc(m.Home.Children, isLong)
}

func (s *Set) allPagesLink(m *manual) view.Link {
	return s.Link(s.Words.Text("all_pages"), m.prefix+allPages)
}

// sidebar also returns the link to all pages, if it leaves some out.
func (s *Set) sidebar(m *manual, current *docs.Page) ([]view.DocLink, view.Link) {
	top := current.Top()
	if len(top.Children) == 0 {
		return nil, view.Link{}
	}
	var way []*docs.Page
	for doc := current; doc.Parent != nil; doc = doc.Parent {
		way = slices.Insert(way, 0, doc)
	}
	var head []view.DocLink
	if top.IsPage() {
		head = []view.DocLink{{Text: top.Label, URL: s.Base.Link(m.prefix + top.Path), Current: top.Path == current.Path}}
	}
	if top.Size <= longestSidebar {
		return append(head, s.docList(m, top, way)...), view.Link{}
	}
	return append(head, s.levelOnWay(m, way, 0, levelWidth(way))...), s.allPagesLink(m)
}

// levelWidth returns how many entries each level may show, so that all together fit.
func levelWidth(way []*docs.Page) (width int) {
	for width = longestSidebar; width > narrowestLevel; width-- {
		total := 0
		for depth := range way {
			total += shownAt(way, depth, width)
		}
		if total <= longestSidebar {
			break
		}
	}
	return width
}

func shownAt(way []*docs.Page, depth, width int) int {
	if depth < len(way)-2 {
		width = min(width, widestUpperLevel)
	}
	return min(width, len(way[depth].Children))
}

// levelOnWay lists the children of one of the pages on the way: those around the next one, which alone is unfolded.
func (s *Set) levelOnWay(m *manual, way []*docs.Page, depth, width int) (links []view.DocLink) {
	children, first, shown := way[depth].Children, 0, shownAt(way, depth, width)
	if depth+1 < len(way) {
		first = max(0, min(way[depth+1].Rank-shown/2, len(children)-shown))
	}
	for _, doc := range children[first : first+shown] {
		link := s.docEntry(m, doc, way)
		if link.Open {
			link.Children = s.levelOnWay(m, way, depth+1, width)
		} else if page := doc.First(); page != nil && len(doc.Children) > 0 {
			link.Folded, link.URL = true, s.Base.Link(m.prefix+page.Path)
		}
		links = append(links, link)
	}
	return links
}

// docList lists all that is below a page. way leads down to the current page, and may be nil.
func (s *Set) docList(m *manual, parent *docs.Page, way []*docs.Page) (links []view.DocLink) {
	for _, doc := range parent.Children {
		link := s.docEntry(m, doc, way)
		link.Children = s.docList(m, doc, way)
		links = append(links, link)
	}
	return links
}

func (s *Set) docEntry(m *manual, doc *docs.Page, way []*docs.Page) view.DocLink {
	link := view.DocLink{Text: doc.Label, Description: doc.Description}
	// The current page may be a copy, which shows its text as it was typed.
	link.Current = len(way) > 0 && doc.IsPage() && doc.Path == way[len(way)-1].Path
	link.Open = link.Current || slices.Contains(way, doc)
	if doc.Leads != "" {
		link.URL = s.follow(m, m.TopLevel(), prose.Link{Destination: doc.Leads}).url
	} else if doc.IsPage() {
		link.URL = s.Base.Link(m.prefix + doc.Path)
	}
	return link
}

// docsMenu leads to the top pages of a manual.
func (s *Set) docsMenu(m *manual) (menu []view.MenuItem) {
	tops := m.Home.Children
	for _, top := range tops[:min(len(tops), longestMenu)] {
		menu = append(menu, view.MenuItem{Text: s.nameOf(m, top), URL: s.Base.Link(m.prefix + top.First().Path), Area: m.areaOf(top)})
	}
	if len(tops) > longestMenu {
		all := s.allPagesLink(m)
		menu = append(menu, view.MenuItem{Text: all.Text, URL: all.URL, Area: string(m.prefix + allPages)})
	}
	return menu
}
