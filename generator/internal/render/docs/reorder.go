package docs

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs/toolconfig"
)

// reorder lays the stated navigation over the folders. The pages that it leaves out follow, in their folders.
func (t *tool) reorder(c *Content) {
	t.addRedirects(c)
	if len(t.Nav) == 0 {
		return
	}
	o := reordering{
		tool: t, content: c,
		folders: map[urls.Path]*Page{}, byID: map[string]*Page{}, taken: map[*Page]bool{}, groups: map[*Page][]*Page{},
	}
	o.index(c.Foreign)
	stated := o.pagesOf(t.Nav)
	o.dropTaken(c.Foreign)
	for _, page := range o.leaves {
		o.dropTaken(page)
		c.Foreign.Children, page.Children = append(c.Foreign.Children, page.Children...), nil
	}
	for _, page := range o.wholes {
		o.dropTaken(page)
	}
	for group, children := range o.groups {
		group.Children = children
	}
	c.Foreign.Children = append(stated, c.Foreign.Children...)
}

// addRedirects keeps the paths that the plugin "redirects" lists, and those of the site that this one replaces.
func (t *tool) addRedirects(c *Content) {
	m := t.mount
	addFormer := func(redirect Redirect) {
		if redirect.IsFormer = true; m.replacesFormer && m.folder != "" && redirect.From != urls.Home {
			c.Redirects = append(c.Redirects, redirect)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.byName)) {
		page := c.byName[name]
		if page.formerPath != "" && c.byPath[page.formerPath] == nil {
			page.addAliasPath(page.formerPath)
		}
		if page.IsForeign() && page.Name == name {
			addFormer(Redirect{From: urls.Path(m.below(string(page.Path))), Page: page})
		}
	}
	for _, move := range t.Redirects() {
		_, old := m.pagePaths(path.Clean("/" + move[0])[1:])
		page := c.byName[m.name(move[1])]
		if page != nil {
			page.addAliasPath(urls.Path(m.folder) + old)
		} else {
			c.Redirects = append(c.Redirects, Redirect{From: urls.Path(m.folder) + old, To: move[1]})
		}
		addFormer(Redirect{From: old, Page: page, To: move[1]})
	}
}

// reordering is the state of reorder.
type reordering struct {
	*tool
	content *Content
	folders map[urls.Path]*Page
	byID    map[string]*Page
	taken   map[*Page]bool
	// leaves are the pages that the navigation names, and wholes the folders that it names with all in them.
	leaves, wholes []*Page
	// groups holds the children of each group, which it gets once the folders have given them up.
	groups map[*Page][]*Page
}

func (o *reordering) index(page *Page) {
	o.folders[page.place] = page
	if page.IsForeign() && o.IsDocusaurus {
		name, _ := o.unnumbered(path.Join(path.Dir(o.mount.below(page.Name)), cmp.Or(page.id, stem(page.Name))))
		o.byID[o.mount.name(name)] = page
	}
	for _, child := range page.Children {
		o.index(child)
	}
}

func (o *reordering) pagesOf(entries []toolconfig.NavEntry) (pages []*Page) {
	for _, entry := range entries {
		if page := o.pageOf(entry); page != nil {
			pages = append(pages, page)
		}
	}
	return pages
}

func (o *reordering) pageOf(entry toolconfig.NavEntry) *Page {
	name := o.mount.name(entry.Target)
	switch {
	case entry.Target == "":
		return o.group(entry)
	case markup.IsExternal(entry.Target) || strings.HasPrefix(entry.Target, "/") || o.content.changelogs[pathOfLink(name)] != "":
		return &Page{Title: cmp.Or(entry.Label, stem(name)), Leads: entry.Target, Text: noText}
	}
	place, _ := o.mount.pagePaths(o.mount.below(name))
	if !isPageOrMDX(name) {
		place = o.mount.folderPath(path.Clean(entry.Target))
	}
	page := cmp.Or(o.content.byName[name], o.byID[name], o.folders[o.mount.top()+place])
	if page == nil {
		o.content.warnOfNav(entry.File, entry.Line, "the navigation names %s, which is not a page", entry.Target)
	}
	if page == nil || o.taken[page] || page.Unlisted {
		return nil
	}
	o.taken[page], page.Label = true, cmp.Or(entry.Label, page.Label)
	if page.title == "" {
		page.Title = cmp.Or(entry.Label, page.Title)
	}
	switch {
	case page == o.content.Foreign:
		return nil // it heads the navigation
	case isPageOrMDX(name) || o.byID[name] != nil:
		o.leaves = append(o.leaves, page)
	default:
		o.wholes = append(o.wholes, page)
	}
	return page
}

// group returns nil for one without pages. A folder's own page that opens a group stands for it.
func (o *reordering) group(entry toolconfig.NavEntry) *Page {
	children := o.pagesOf(entry.Children)
	if len(children) == 0 {
		return nil
	}
	group := &Page{Title: entry.Label, Text: noText}
	first, isUnlabelled := children[0], entry.Children[0].Label == ""
	if isUnlabelled && first.File != "" && isFolderPage(first.Name) && slices.Contains(o.leaves, first) {
		group, children, first.Label = first, children[1:], entry.Label
	}
	o.groups[group] = children
	return group
}

// dropTaken takes what the navigation has placed out of a folder, and the lists of folders that it leaves empty.
func (o *reordering) dropTaken(folder *Page) {
	folder.Children = slices.DeleteFunc(folder.Children, func(page *Page) bool {
		if o.taken[page] {
			return true
		}
		o.dropTaken(page)
		return page.File == "" && len(page.Children) == 0
	})
}
