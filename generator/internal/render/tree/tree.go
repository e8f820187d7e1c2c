// Package tree puts the families of pages together to the plan of a site.
// Every part is made on first use, so that one page can be had without the cost of the others.
package tree

import (
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/manual"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/pages/archives"
	"github.com/annals/annals/generator/internal/render/pages/browse"
	"github.com/annals/annals/generator/internal/render/pages/crawlers"
	"github.com/annals/annals/generator/internal/render/pages/feeds"
	"github.com/annals/annals/generator/internal/render/pages/home"
	"github.com/annals/annals/generator/internal/render/pages/media"
	"github.com/annals/annals/generator/internal/render/pages/prs"
	"github.com/annals/annals/generator/internal/render/pages/releases"
	"github.com/annals/annals/generator/internal/render/pages/searchdata"
	"github.com/annals/annals/generator/internal/render/pages/stack"
	"github.com/annals/annals/generator/internal/render/pages/subjects"
	"github.com/annals/annals/generator/internal/render/pages/terms"
	"github.com/annals/annals/generator/internal/render/pages/upgrades"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/theme"
	"github.com/annals/annals/generator/internal/render/view"
)

// families add their pages to a site. Where two plan the same path, the first has it.
var families = []func(pages.Context){
	home.Add,
	releases.Add,
	upgrades.Add,
	stack.Add,
	prs.Add,
	terms.Add,
	subjects.Add,
	func(c pages.Context) { c.Manual.AddParts() },
	archives.Add,
	media.Add,
	browse.Add,
	searchdata.Add,
	feeds.Add,
	crawlers.Add,
}

// Input is what a tree is made from. planner.Site describes the fields that it has too.
type Input struct {
	Files   afero.Fs
	Catalog *catalog.Catalog
	// Content is the working tree's docs, or for a snapshot those of its tag.
	Content     *docs.Content
	Versions    docs.Versions
	Highlighter *prose.Highlighter
	Paths       map[string]string
	Theme       *theme.Theme
	Bundles     map[string]theme.Bundle
	Title       string
	Base        urls.Base
	Snapshot    *catalog.Release
	Embedded    bool
	Live        *Tree
	Archives    []Archive
	// Previous lends its work on the notes that have not changed.
	Previous *Tree
}

// Page is a page that a template renders.
type Page = planner.Page

// File is a file that needs no template.
type File = planner.File

// Plan is some of the pages and files of a site.
type Plan = planner.Plan

// Archive is a snapshot that the site offers.
type Archive = planner.Archive

// FeedLayout is the layout of the pages that are RSS.
const FeedLayout = planner.FeedLayout

// Tree is the plan of a site. It is safe for concurrent use.
type Tree struct{ pages.Context }

// New plans a site.
func New(in Input) *Tree {
	var live pages.Context
	if in.Live != nil {
		live = in.Live.Context
	}
	var earlier *subject.Index
	if in.Previous != nil {
		earlier = in.Previous.Subjects()
	}
	site := &planner.Site{
		Catalog: in.Catalog, Content: in.Content, Paths: in.Paths, Theme: in.Theme, Bundles: in.Bundles, Title: in.Title,
		Files: in.Files, Base: in.Base, Snapshot: in.Snapshot, Embedded: in.Embedded, Live: live.Site, Archives: in.Archives,
	}
	site.Init(earlier)
	t := &Tree{pages.Context{Site: site, Notes: notehtml.New(site, live.Notes)}}
	site.View = sync.OnceValue(func() *view.Site { return t.frame(t.Manual.Navigation()) })
	t.Manual = &manual.Set{Site: site, Notes: t.Notes, Versions: in.Versions, Highlighter: in.Highlighter, Frame: t.frame}
	t.Manual.Init(live.Manual)
	site.Announcement = t.FindAnnouncement
	for _, add := range families {
		add(t.Context)
	}
	return t
}

// Parts returns functions that together plan the whole site. They can run side by side.
func (t *Tree) Parts() (plans []func() *Plan) {
	for _, part := range t.AllParts() {
		plans = append(plans, part.Plan)
	}
	return plans
}

// Find returns the page or else the file that is stored under name. Both are nil if there is none.
func (t *Tree) Find(name string) (*Page, *File) {
	return t.FindIn(name, func(*planner.Part) bool { return true })
}

// Prepare works out, side by side, the two costly things that nearly every page needs.
func (t *Tree) Prepare() {
	var both sync.WaitGroup
	both.Go(func() { t.Subjects() })
	t.Catalog.Changes()
	both.Wait()
}

// PrepareNotes makes the markup of every note, on so many goroutines.
func (t *Tree) PrepareNotes(workers int) {
	parallel.Each(len(t.Catalog.Entries), workers, func(i int) { t.Notes.Listed(t.Catalog.Entries[i]) })
}

// WrittenPages returns the pages that have hand-written text.
func (t *Tree) WrittenPages() []Page {
	if home := t.Generated(urls.Home); home.Doc != nil {
		return append([]Page{*home}, t.Manual.Pages()...)
	}
	return t.Manual.Pages()
}

// Site is the value that all pages share.
func (t *Tree) Site() *view.Site { return t.View() }

// OwnFiles gives the path of each file of the working tree's docs that lies in the site under its name.
func (t *Tree) OwnFiles() map[string]string { return t.Manual.OwnFiles() }

// AsTyped returns a hand-written page that shows its Markdown, for one that Hugo cannot render.
func (t *Tree) AsTyped(p Page) Page { return p.Written.AsTyped() }

// ShownAsText is the one line about a page of a tag that has a fault.
func ShownAsText(file string, fault diag.Diagnostic) diag.Diagnostic {
	return manual.ShownAsText(file, fault)
}

// ArchiveBanner leads from a file of a published snapshot to the live page.
func (t *Tree) ArchiveBanner(r *catalog.Release, name string) string {
	return archives.Banner(t.Context, r, name)
}
