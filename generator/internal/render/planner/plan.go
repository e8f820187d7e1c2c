package planner

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/view"
)

// FeedLayout is the layout of the pages that are RSS.
const FeedLayout = "feed"

// Page is a page that a template renders.
type Page struct {
	Path   urls.Path
	Layout string
	Data   func() *view.Page
	// Unlisted keeps the page out of the sitemap.
	Unlisted bool
	// Doc is the hand-written text of the page, if it has one. Written is then set too.
	Doc     *docs.Page
	Written Written
}

// Written is what Hugo needs to know of a hand-written page.
type Written struct {
	// Tag is the git tag that the page comes from. It is empty for the working tree.
	Tag string
	// Prefix starts the paths of all pages of that version. Two versions have files of the same names, so Hugo gets them apart.
	Prefix urls.Path
	// Source names the page's file for a diagnostic.
	Source string
	// Markdown returns the page's text, with the links of its HTML tags and shortcodes resolved.
	Markdown func() []byte
	// AsTyped returns the page with its Markdown shown as text, for one that Hugo cannot render.
	AsTyped func() Page
}

// NeedsHugo reports whether Hugo renders the page's hand-written text.
func (p Page) NeedsHugo() bool { return p.Doc != nil && p.Doc.NeedsHugo() }

// IsOld reports whether Hugo renders it from a tag, where nobody can fix a fault.
func (p Page) IsOld() bool { return p.NeedsHugo() && p.Written.Tag != "" }

// File is a file that needs no template.
type File struct {
	Path urls.Path
	Data func() ([]byte, error)
}

// Plan is some of the pages and files of a site.
type Plan struct {
	Pages []Page
	Files []File
}

// AddFile plans a file.
func (p *Plan) AddFile(path urls.Path, data func() ([]byte, error)) {
	p.Files = append(p.Files, File{path, data})
}

// AddFiles plans files whose contents are at hand.
func (p *Plan) AddFiles(files map[urls.Path][]byte) {
	for _, path := range slices.Sorted(maps.Keys(files)) {
		p.AddFile(path, func() ([]byte, error) { return files[path], nil })
	}
}

// AddPage plans a page. fill gives it its title and body when it is rendered.
func (s *Site) AddPage(plan *Plan, path urls.Path, layout string, fill func(page *view.Page)) {
	plan.Pages = append(plan.Pages, s.NewPage(path, layout, fill))
}

// NewPage is AddPage for a caller that sets more fields before it adds the page.
func (s *Site) NewPage(path urls.Path, layout string, fill func(page *view.Page)) Page {
	return Page{Path: path, Layout: layout, Unlisted: layout == "search" || layout == "redirect", Data: func() *view.Page {
		page := &view.Page{Site: s.View()}
		if s.Base.Origin != "" && path != urls.NotFound {
			page.Canonical = s.Base.Absolute(path)
		}
		fill(page)
		page.Description = cmp.Or(page.Description, page.Site.Description, page.Title)
		if logo := page.Site.Logo; page.Image == "" && logo != "" && s.IsPublished() {
			page.Image = s.Base.Origin + logo
		}
		page.MetaHTML, page.CrumbsHTML = metaHTML(page), crumbsHTML(page.Crumbs)
		return page
	}}
}

// AddRedirect plans a page that only leads to another.
func (s *Site) AddRedirect(plan *Plan, from urls.Path, to view.Link) {
	s.AddPage(plan, from, "redirect", func(page *view.Page) { page.Title, page.Body = to.Text, to })
}

// ScriptData makes a file for the scripts' loadData.
func ScriptData(value any) ([]byte, error) {
	data, err := json.Marshal(value)
	return slices.Concat([]byte("annalsData("), data, []byte(")\n")), err
}
