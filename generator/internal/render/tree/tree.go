// Package tree plans the pages and files of a site from a catalog, and prepares what their templates print.
// Every part is made on first use, so that one page can be had without the cost of the others.
package tree

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/theme"
	"github.com/annals/annals/generator/internal/render/view"
)

// Input is what a tree is made from.
type Input struct {
	Catalog *catalog.Catalog
	// Content is the working tree's docs, or for a snapshot those of its tag. In a Tree it is those at the plain paths.
	Content     *docs.Content
	Versions    docs.Versions
	Highlighter *prose.Highlighter
	// Paths gives the path of each source file by its name.
	Paths   map[string]string
	Theme   *theme.Theme
	Bundles map[string]theme.Bundle
	Title   string
	// Base starts every link.
	Base urls.Base
	// Snapshot is set for the frozen site of one release, and Embedded for a part of another Hugo site.
	Snapshot *catalog.Release
	Embedded bool
	// Live is the site that a snapshot is a part of. It is nil for any other.
	Live     *Tree
	Archives []Archive
	// FormerNames gives, for a product, a name whose paths are to lead to it.
	FormerNames map[string]string
	// Previous lends its work on the notes that have not changed.
	Previous *Tree
}

// Archive is a snapshot that the site offers.
type Archive struct {
	Product, Version string
	// Site is where it is unpacked, or empty.
	Download, Site urls.Path
	// Former marks one from the time when its product had no name.
	Former bool
}

// Tree is the plan of a site. It is safe for concurrent use.
type Tree struct {
	Input
	words    theme.Strings
	index    *catalog.Index
	subjects func() *subject.Index
	site     func() *view.Site
	anchors  func() anchorIndex
	issues   func() issueIndex
	archives map[[2]string]Archive
	// today stands in for the clock: it is the date of the newest release.
	today string
	notes []lazyNote
	terms sync.Map // *catalog.Term to its termLink
	parts []*part
	// manuals start with the one at the plain paths. timeline has each version once, newest first.
	manuals, timeline []*manual
	docFiles          docFiles
	findings          findings
}

// Page is a page that Hugo renders.
type Page struct {
	Path   urls.Path
	Layout string
	Data   func() *view.Page
	// Doc is the hand-written text of the page, if it has one.
	Doc    *docs.Page
	manual *manual
}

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

// part plans what lies under one prefix.
type part struct {
	prefix urls.Path
	plan   func() *Plan
	// dataOnly marks a part whose files are all scripts.
	dataOnly bool
	// written marks a part of the hand-written docs.
	written bool
	// pages and files give the places in the plan.
	pages, files func() map[urls.Path]int
}

func newPart(p part, fill func(*Plan)) *part {
	p.plan = sync.OnceValue(func() *Plan {
		plan := &Plan{}
		fill(plan)
		return plan
	})
	p.pages = sync.OnceValue(func() map[urls.Path]int { return placesOf(p.plan().Pages, func(p Page) urls.Path { return p.Path }) })
	p.files = sync.OnceValue(func() map[urls.Path]int { return placesOf(p.plan().Files, func(f File) urls.Path { return f.Path }) })
	return &p
}

func placesOf[T any](list []T, pathOf func(T) urls.Path) map[urls.Path]int {
	places := make(map[urls.Path]int, len(list))
	for i, item := range slices.Backward(list) {
		places[pathOf(item)] = i
	}
	return places
}

// New plans a site.
func New(in Input) *Tree {
	t := &Tree{
		Input: in, words: in.Theme.Strings, index: catalog.NewIndex(in.Catalog),
		archives: map[[2]string]Archive{}, notes: make([]lazyNote, len(in.Catalog.Entries)),
	}
	var earlier *subject.Index
	if t.Previous = nil; in.Previous != nil {
		earlier = in.Previous.subjects()
	}
	c := in.Catalog
	t.subjects = sync.OnceValue(func() *subject.Index {
		defer func() { earlier = nil }()
		return subject.Recollect(c, earlier)
	})
	t.site, t.anchors = sync.OnceValue(t.siteView), sync.OnceValue(t.indexAnchors)
	t.issues = sync.OnceValue(t.indexIssues)
	t.findings.stranded = map[string]bool{}
	t.arrangeManuals()
	t.findDocFiles()
	for _, archive := range in.Archives {
		t.archives[[2]string{archive.Product, archive.Version}] = archive
	}
	for _, release := range c.Releases {
		if !release.Upcoming {
			t.today = max(t.today, release.Date)
		}
	}
	t.addParts()
	return t
}

func (t *Tree) addParts() {
	t.addPart(urls.Home, t.planHome)
	for _, product := range t.Catalog.Products {
		t.addPart(urls.Releases(product.Slug), func(p *Plan) { t.planReleases(p, product) })
		t.addPart(urls.Product(product.Slug), func(p *Plan) { t.planSeries(p, product) })
		t.addPart(urls.Upgrade(product.Slug), func(p *Plan) { t.planUpgrades(p, product) })
	}
	t.addPart(urls.PRIndex, t.planPRs)
	t.addPart(urls.IssueIndex, t.planIssues)
	for _, facet := range t.index.Facets() {
		t.addPart(urls.Index(facet.Slug), func(p *Plan) { t.planFacet(p, facet) })
	}
	for _, slug := range t.sortSlugs() {
		t.addPart(urls.Index(slug), func(p *Plan) { t.planSubjects(p, slug) })
	}
	t.addManuals()
	if product := t.Versions.Product; product != nil && canUpgrade(product) {
		t.addPart(urls.Upgrade(product.Slug), t.planManualData)
	}
	t.addPart(urls.Archives, t.planArchives)
	t.parts = append(t.parts, newPart(part{dataOnly: true}, t.planUpgradeData))
	t.addPart(urls.SearchData, t.planSearchData)
	if t.isPublished() {
		t.addPart(urls.Home, t.planFeeds)
		t.addPart(urls.SitemapPrefix, t.planSitemap)
	}
}

func (t *Tree) addPart(prefix urls.Path, fill func(*Plan)) {
	t.parts = append(t.parts, newPart(part{prefix: prefix}, fill))
}

// isPublished is true for a site that has an address of its own, and so feeds, a sitemap and a page for 404.
func (t *Tree) isPublished() bool { return t.Snapshot == nil && !t.Embedded }

// Parts returns functions that together plan the whole site. They can run side by side.
func (t *Tree) Parts() []func() *Plan {
	plans := make([]func() *Plan, len(t.parts))
	for i, part := range t.parts {
		plans[i] = part.plan
	}
	return plans
}

// Find returns the page or else the file that is stored under name. Both are nil if there is none.
func (t *Tree) Find(name string) (*Page, *File) {
	return t.find(name, func(*part) bool { return true })
}

func (t *Tree) find(name string, within func(*part) bool) (*Page, *File) {
	path := urls.OfFile(name)
	for _, part := range t.parts {
		if !strings.HasPrefix(name, string(part.prefix)) || part.dataOnly && !strings.HasSuffix(name, ".js") || !within(part) {
			continue
		}
		if i, found := part.pages()[path]; found {
			return &part.plan().Pages[i], nil
		}
		if i, found := part.files()[path]; found {
			return nil, &part.plan().Files[i]
		}
	}
	return nil, nil
}

// Prepare works out, side by side, the two costly things that nearly every page needs.
func (t *Tree) Prepare() {
	var both sync.WaitGroup
	both.Go(func() { t.subjects() })
	t.Catalog.Changes()
	both.Wait()
}

// PrepareNotes makes the markup of every note, on so many goroutines.
func (t *Tree) PrepareNotes(workers int) {
	parallel.Each(len(t.notes), workers, func(i int) { t.note(t.Catalog.Entries[i]) })
}

// WrittenPages returns the pages that have hand-written text.
func (t *Tree) WrittenPages() []Page {
	plan := &Plan{}
	t.planHome(plan)
	pages := plan.Pages
	for _, m := range t.manuals {
		t.planDocs(plan, m)
		pages = append(pages, plan.Pages...)
	}
	return slices.DeleteFunc(pages, func(p Page) bool { return p.Doc == nil })
}

// Site is the value that all pages share.
func (t *Tree) Site() *view.Site { return t.site() }

// addPage plans a page. fill gives it its title and body.
func (t *Tree) addPage(plan *Plan, path urls.Path, layout string, fill func(page *view.Page)) {
	plan.Pages = append(plan.Pages, t.page(path, layout, fill))
}

func (t *Tree) page(path urls.Path, layout string, fill func(page *view.Page)) Page {
	return Page{Path: path, Layout: layout, Data: func() *view.Page {
		page := &view.Page{Site: t.site()}
		if t.Base.Origin != "" && path != urls.NotFound {
			page.Canonical = t.Base.Absolute(path)
		}
		fill(page)
		page.Description = cmp.Or(page.Description, page.Site.Description, page.Title)
		return page
	}}
}

func (p *Plan) addFile(path urls.Path, data func() ([]byte, error)) {
	p.Files = append(p.Files, File{path, data})
}

func (t *Tree) link(text string, path urls.Path) view.Link {
	return view.Link{Text: text, URL: t.Base.Link(path)}
}
