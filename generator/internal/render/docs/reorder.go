package docs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
)

// reorder lays the stated navigation over the folders. The pages that it leaves out follow, in their folders.
func (t *tool) reorder(c *Content) {
	for _, move := range t.redirects {
		if page := c.Named(path.Join(Folder, move.to)); page != nil {
			page.addAlias(path.Join(Folder, path.Clean("/"+move.from)))
		}
	}
	if len(t.entries) == 0 {
		return
	}
	o := reordering{
		tool: t, content: c,
		folders: map[urls.Path]*Page{}, byID: map[string]*Page{}, taken: map[*Page]bool{}, groups: map[*Page][]*Page{},
	}
	o.index(c.Foreign)
	stated := o.pagesOf(t.entries)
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
	if page.IsForeign() && o.isDocusaurus {
		name, _ := o.unnumbered(path.Join(path.Dir(page.Name), cmp.Or(page.id, stem(page.Name))))
		o.byID[name] = page
	}
	for _, child := range page.Children {
		o.index(child)
	}
}

func (o *reordering) pagesOf(entries []navEntry) (pages []*Page) {
	for _, entry := range entries {
		if page := o.pageOf(entry); page != nil {
			pages = append(pages, page)
		}
	}
	return pages
}

func (o *reordering) pageOf(entry navEntry) *Page {
	name := path.Join(Folder, entry.target)
	switch {
	case entry.target == "":
		return o.group(entry)
	case markup.IsExternal(entry.target) || strings.HasPrefix(entry.target, "/") || o.content.changelogs[pathOfLink(name)] != "":
		return &Page{Title: cmp.Or(entry.label, stem(name)), Leads: entry.target, Text: noText}
	}
	page := cmp.Or(o.content.byName[name], o.byID[name], o.folders[pathOfLink(name)])
	if page == nil {
		o.content.warnOfNav(o.file, entry.line, "the navigation names %s, which is not a page", entry.target)
	}
	if page == nil || o.taken[page] {
		return nil
	}
	o.taken[page], page.Label = true, cmp.Or(entry.label, page.Label)
	if page.title == "" {
		page.Title = cmp.Or(entry.label, page.Title)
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
func (o *reordering) group(entry navEntry) *Page {
	children := o.pagesOf(entry.children)
	if len(children) == 0 {
		return nil
	}
	group := &Page{Title: entry.label, Text: noText}
	first, isUnlabelled := children[0], entry.children[0].label == ""
	if isUnlabelled && first.File != "" && isFolderPage(first.Name) && slices.Contains(o.leaves, first) {
		group, children, first.Label = first, children[1:], entry.label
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
