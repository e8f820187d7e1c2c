package docs

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/urls"
)

// arrange makes a tree of the pages: that of their folders, and then for [docs] dir the one that its tool states.
func (c *Content) arrange(pages []*Page, tool *tool) {
	isUnlisted := func(page *Page) bool { return page.Unlisted && !page.IsHomeText() }
	unlisted := slices.DeleteFunc(slices.Clone(pages), func(page *Page) bool { return !isUnlisted(page) })
	pages = slices.DeleteFunc(pages, isUnlisted)
	byPlace := make(map[urls.Path]*Page, len(pages))
	for _, page := range pages {
		byPlace[page.place] = cmp.Or(byPlace[page.place], page)
	}
	if c.Home = c.byPath[urls.Home]; c.Home == nil || !c.Home.IsHomeText() {
		c.Home = &Page{Text: noText}
	}
	byPlace[urls.Home] = c.Home
	for _, page := range pages {
		c.attach(page, byPlace)
	}
	if c.layout.dir != "" || c.Built != nil {
		c.Foreign = byPlace[c.mount.top()]
	}
	tool.describeFolders(byPlace)
	c.Home.sort()
	if c.Foreign != nil {
		tool.reorder(c)
	}
	clear(c.byPath)
	c.Pages = make([]*Page, 0, len(byPlace))
	c.number(c.Home)
	for _, page := range unlisted {
		// It knows its parent, for the sidebar, but is not among the children.
		page.Parent, page.Title = c.Home, cmp.Or(page.Title, titleOf(page.place))
		if page.IsForeign() && c.Foreign != nil {
			page.Parent = c.Foreign
		}
		c.add(page)
	}
}

// titleOf makes a title of the last part of a path.
func titleOf(place urls.Path) string {
	words := []rune(strings.NewReplacer("-", " ", "_", " ").Replace(path.Base(string(place))))
	return string(unicode.ToUpper(words[0])) + string(words[1:])
}

// attach puts a page under that of its folder, which it makes if there is none.
func (c *Content) attach(page *Page, byPlace map[urls.Path]*Page) {
	if page == c.Home {
		return
	}
	folder, _ := path.Split(strings.TrimSuffix(string(page.place), "/"))
	if page.Title = cmp.Or(page.Title, page.Label); page.Title == "" {
		page.Title = titleOf(page.place)
	}
	above := urls.Path(folder)
	if byPlace[above] == nil {
		list := &Page{place: above, Text: noText}
		if strings.HasPrefix(string(above), string(c.mount.top())) {
			list.mount = c.mount
		}
		// A slug or an unlisted page may have taken its path. A built manual gets no page that its tool has not made.
		if path := c.mount.listPath(above); c.byPath[path] == nil && (c.Built == nil || list.mount == nil) {
			list.Path = path
		}
		byPlace[above] = list
		c.attach(list, byPlace)
	}
	byPlace[above].Children = append(byPlace[above].Children, page)
}

// sort orders the pages below p as Hugo does, by weight and then title, or as the other tools do, by position and then name.
func (p *Page) sort() {
	key := func(page *Page) string {
		if page.IsForeign() || page.File == "" && p.IsForeign() {
			return string(page.place)
		}
		return page.Title
	}
	last := math.MaxFloat64
	slices.SortStableFunc(p.Children, func(a, b *Page) int {
		byWeight := cmp.Compare(*cmp.Or(a.weight, &last), *cmp.Or(b.weight, &last))
		return cmp.Or(byWeight, strings.Compare(key(a), key(b)), strings.Compare(string(a.place), string(b.place)))
	})
	for _, child := range p.Children {
		child.sort()
	}
}

// number lists the pages below p in reading order.
func (c *Content) number(p *Page) {
	for i, child := range p.Children {
		child.Parent, child.Rank, child.Label = p, i, cmp.Or(child.Label, child.Title)
		if child.IsPage() {
			c.add(child)
		}
		c.number(child)
		p.Size += 1 + child.Size
	}
}

func (c *Content) add(page *Page) {
	page.Order, page.Label = len(c.Pages), cmp.Or(page.Label, page.Title)
	c.Pages, c.byPath[page.Path] = append(c.Pages, page), page
}
