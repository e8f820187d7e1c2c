// Package tree puts the families of pages together to the plan of a site.
// Every part is made on first use, so that one page can be had without the cost of the others.
package tree

import (
	"sync"

	"github.com/annals/annals/generator/internal/analyze/subject"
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
	"github.com/annals/annals/generator/internal/render/view"
)

// families add their pages to a site. No two may plan the same path.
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

// Input is what a tree is made from.
type Input struct {
	planner.Input
	Versions    docs.Versions
	Highlighter *prose.Highlighter
	// Live is the site that a snapshot is a part of. Previous lends its work on the notes that have not changed.
	Live, Previous *Tree
}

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
	site := planner.New(in.Input, live.Site, earlier)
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

// Find returns the page or else the file that is stored under name. Both are nil if there is none.
func (t *Tree) Find(name string) (*planner.Page, *planner.File) {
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
func (t *Tree) WrittenPages() []planner.Page {
	if home := t.Generated(urls.Home); home.Doc != nil {
		return append([]planner.Page{*home}, t.Manual.Pages()...)
	}
	return t.Manual.Pages()
}
