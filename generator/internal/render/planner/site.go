// Package planner holds what all pages of a site share: the catalog, the theme's words, the links between pages, and
// the plan to which each family adds its pages.
package planner

import (
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/theme"
	"github.com/annals/annals/generator/internal/render/view"
)

// The diagnostics that both the notes and the manual report.
var (
	BrokenLink = diag.Define("broken-link", diag.Warning)
	TakenPath  = diag.Define("page-taken", diag.Error)
)

// Input is what a site is planned from.
type Input struct {
	// Files holds the pictures and videos of the notes.
	Files   afero.Fs
	Catalog *catalog.Catalog
	// Content is the working tree's docs, or for a snapshot those of its tag.
	// In a Site it is the version at the plain paths, that is, outside /v1.2/ and /next/.
	Content *docs.Content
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
	Archives []Archive
}

// Site is a site that is being planned. Once its parts are added, it is safe for concurrent use.
type Site struct {
	Input
	// Live is the site that a snapshot is a part of. It is nil for any other.
	Live *Site
	// View returns the value that all pages share, and Announcement what leads a release, or nil. Package tree sets both.
	View         func() *view.Site
	Announcement func(*catalog.Release) *view.Announcement

	Words    theme.Strings
	Index    *catalog.Index
	Subjects func() *subject.Index
	Issues   func() IssueIndex
	// Today is the date of the newest release. A build reads no clock, so that the same input gives the same bytes.
	Today string

	links    sync.Map // *catalog.Term or *catalog.Release to view.Link
	stranded sync.Map // the destinations that Stranded returns
	parts    []*Part
}

// Archive is a snapshot that the site offers.
type Archive struct {
	Product, Version string
	// Site is where it is unpacked, or empty.
	Download, Site urls.Path
}

// New prepares the indexes. live and earlier may be nil. earlier lends its work on the notes that have not changed.
func New(in Input, live *Site, earlier *subject.Index) *Site {
	s := &Site{Input: in, Live: live, Words: in.Theme.Strings, Index: catalog.NewIndex(in.Catalog)}
	s.Issues = sync.OnceValue(s.indexIssues)
	s.Subjects = sync.OnceValue(func() *subject.Index {
		defer func() { earlier = nil }()
		return subject.Recollect(s.Catalog, earlier)
	})
	for _, release := range s.Catalog.Releases {
		if !release.Upcoming {
			s.Today = max(s.Today, release.Date)
		}
	}
	return s
}

// IsPublished is true for a site that has a URL of its own, and so feeds, a sitemap and a page for 404.
func (s *Site) IsPublished() bool { return s.Snapshot == nil && !s.Embedded }

// Link leads to a path of the site.
func (s *Site) Link(text string, path urls.Path) view.Link {
	return view.Link{Text: text, URL: s.Base.Link(path)}
}
