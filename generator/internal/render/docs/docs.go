// Package docs reads the hand-written pages, from the working tree and from tags, and arranges them for navigation.
package docs

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs/toolconfig"
)

// Page is a hand-written page, the list that stands for a folder without one, or another entry of the navigation.
type Page struct {
	// File is the path of its source, and Name that path as if it lay below content/. Both are empty without a source.
	File, Name string
	// Path is empty for the home page, and for an entry that is no page: a group, or one that Leads elsewhere.
	Path  urls.Path
	Leads string
	// Title heads the page, and Label stands for it in the navigation.
	Title, Label string
	*Text
	Aliases []urls.Path
	// RepeatsNotes marks a page of release notes that is published only so that its URL still works.
	RepeatsNotes bool

	Parent   *Page
	Children []*Page
	// Order is its place in Content.Pages, Rank that among its siblings, and Size the number of entries below it.
	Order, Rank, Size int

	// place is the path that its file's name gives, which a slug does not change.
	place urls.Path
	// weight orders it among its siblings. Those without one come last.
	weight *float64
	// formerPath is one at which an earlier annals published it, or empty.
	formerPath urls.Path
	// mount is nil for a page of content/.
	mount *mount
}

// IsPage is false for a group, and for an entry that leads elsewhere.
func (p *Page) IsPage() bool { return p.Path != "" || p.File != "" }

// IsHomeText reports whether p is what content/ adds to the home page.
func (p *Page) IsHomeText() bool { return p.Path == urls.Home && !p.IsForeign() }

// Content is the hand-written pages and their files in one state of the project.
type Content struct {
	// Home holds the top pages as its children. Its own text, if it has one, is shown on the home page.
	Home *Page
	// Pages are all but Home, in reading order. The unlisted ones come last.
	Pages []*Page
	// releaseTexts are the pages of content/releases/, which are not among Pages.
	releaseTexts []*Page
	// Files gives the path in Fs of each file that is no page, by its name.
	Files map[string]string
	Fs    afero.Fs
	// RootFiles are like Files, for those that belong at the site's root in any case, such as CNAME.
	RootFiles map[string]string
	// Built is nil unless another tool has made the manual.
	Built *Built
	// Redirects keep old URLs, other than the aliases of pages.
	Redirects []Redirect
	// Included are the paths of the tool's configuration, and of the files that pages have asked for as snippets.
	Included []string
	// NeedsEverySnippet is check_paths: true.
	NeedsEverySnippet bool
	// Tag is empty for the working tree.
	Tag string
	// Foreign is the top page of [docs] dir, or nil. Site is what mkdocs.yml says.
	Foreign *Page
	Site    toolconfig.Site
	// Diagnostics are the warnings about the pages. For a tag they are notes, since nobody can fix a tag.
	Diagnostics diag.List

	// LeftOut are the paths of the working tree's files that may not be published.
	LeftOut []string

	layout layout
	mount  *mount
	// rule is nil at a tag, whose files git all tracks.
	rule *publishable.Rule
	// unreferenced are the paths of the files that no published page refers to.
	unreferenced []string
	byName       map[string]*Page
	byPath       map[urls.Path]*Page
	// changelogs gives the source of notes that lies where a page would be, or that such a page only includes.
	changelogs map[urls.Path]string
}

// Redirect leads to a Page, or else To the destination of a link, as a page at the top of the docs would write it.
type Redirect struct {
	From urls.Path
	Page *Page
	To   string
	// IsFormer marks a URL of the site that this one replaces, which no other version needs.
	IsFormer bool
}

// Empty returns a Content without pages.
func Empty() *Content {
	return &Content{Home: &Page{Text: noText}, mount: &mount{folder: defaultFolder}}
}

// ListedPages returns the Pages that are not unlisted.
func (c *Content) ListedPages() []*Page {
	end := len(c.Pages)
	for end > 0 && c.Pages[end-1].Unlisted {
		end--
	}
	return c.Pages[:end]
}

// At returns the page that has a path, or nil.
func (c *Content) At(path urls.Path) *Page { return c.byPath[path] }

// Named returns the page that a name stands for, or nil: that of a file with or without its extension, or a path.
func (c *Content) Named(name string) *Page {
	for _, extension := range []string{"", ".md", ".mdx"} {
		if page := c.byName[name+extension]; page != nil {
			return page
		}
	}
	exact := strings.TrimPrefix(path.Clean("/"+name)+"/", "/")
	return cmp.Or(c.byPath[urls.Path(exact)], c.byPath[urls.OfFile(name)], c.byPath[pathOfLink(name)])
}

// OnlyNamed returns the one page whose file or folder has a name, in any case, or nil.
func (c *Content) OnlyNamed(name string) (found *Page) {
	wanted := path.Base(string(pathOfLink(name)))
	for _, page := range c.Pages {
		if path.Base(string(page.place)) == wanted {
			if found != nil {
				return nil
			}
			found = page
		}
	}
	return found
}

// pathOfLink gives the page that a file's name or a URL would be.
func pathOfLink(name string) urls.Path {
	if !isPageOrMDX(name) && path.Ext(name) != ".html" {
		name = path.Join(name, "index.md")
	}
	return PathOf(name)
}

// IsPage reports whether a file is Markdown.
func IsPage(name string) bool {
	return slices.Contains([]string{".md", ".markdown"}, strings.ToLower(path.Ext(name)))
}

func isMDX(name string) bool { return strings.EqualFold(path.Ext(name), ".mdx") }

func isPageOrMDX(name string) bool { return IsPage(name) || isMDX(name) }

func stem(name string) string { return strings.TrimSuffix(path.Base(name), path.Ext(name)) }

// PathOf gives the page that the file of this name below content/ becomes.
func PathOf(name string) urls.Path {
	parts := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "/")
	if isFolderPage(name) {
		parts = parts[:len(parts)-1]
	}
	return urls.Doc(parts)
}

// isFolderPage reports whether the file of this name is the page of its folder.
func isFolderPage(name string) bool {
	return slices.Contains([]string{"_index", "index", "readme"}, strings.ToLower(stem(name)))
}

// Top returns the page at the top of the folder that p lies in.
func (p *Page) Top() *Page {
	if p.Parent == nil || p.Parent.Parent == nil {
		return p
	}
	return p.Parent.Top()
}

// First returns p if it is a page, or else the first page below it, or nil.
func (p *Page) First() *Page {
	if p.IsPage() {
		return p
	}
	for _, child := range p.Children {
		if first := child.First(); first != nil {
			return first
		}
	}
	return nil
}
