// Package site renders a catalog to files. It is the only package that imports Hugo.
package site

import (
	"bytes"
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/pages/archives"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/theme"
	"github.com/annals/annals/generator/internal/render/tree"
	"github.com/annals/annals/generator/internal/render/view"
)

// Input is what a site is made from.
type Input struct {
	// Files holds the user's content, layouts, themes and static folders.
	Files   afero.Fs
	Catalog *catalog.Catalog
	// Title is used unless the configuration has one.
	Title string
	// Paths gives the path of each source file by its name, for diagnostics.
	Paths map[string]string
	// Previous lends its work on the notes that have not changed.
	Previous *Site
	// Saved, if set, holds the real paths of the only files that have changed since. They must pass AreWrittenPages.
	Saved []string
	// Snapshot asks for the frozen site of a release, whose links are relative and name index.html.
	Snapshot *catalog.Release
	// Docs reads the hand-written pages. Without one, that of Previous does, or a new one.
	Docs *docs.Reader
	// Content, if set, takes the place of the working tree's docs.
	Content *docs.Content
	// Live is the whole site, to which a snapshot's links lead that it has no page for.
	Live *Site
	// Embedded asks for a part of another Hugo site, which only Export can write.
	Embedded bool
	Archives []Archive
	// Omit, if set, reports whether the file of static/ or content/ at path is not to be published.
	Omit func(path string) bool
	// Origin is the scheme and host to use if the base URL has none.
	Origin string
}

// Archive is a snapshot that the site offers.
type Archive = planner.Archive

// Site is a site that can be rendered whole or a file at a time. It is safe for concurrent use.
type Site struct {
	files afero.Fs
	tree  *tree.Tree
	docs  *docs.Reader
	// oldFaults holds, by the path of each page of a tag that Hugo has been given, why it could not render it, or nil.
	oldFaults sync.Map
	starter   *starter
	resources *resources
	// Diagnostics returns what is wrong with the site's links and pages.
	Diagnostics func() diag.List
}

// New reads the theme and the hand-written pages, and plans the site.
func New(in Input) (*Site, error) {
	cfg := in.Catalog.Config
	plan := tree.Input{Input: planner.Input{
		Catalog: in.Catalog, Base: urls.NewBase(cfg.BaseURL), Snapshot: in.Snapshot, Embedded: in.Embedded, Archives: in.Archives,
		Files: in.Files, Content: docs.Empty(), Paths: in.Paths,
	}}
	plan.Base.Origin = cmp.Or(plan.Base.Origin, in.Origin)
	if in.Snapshot != nil || in.Embedded {
		plan.Base = urls.Base{Root: urls.Placeholder, NameIndex: !in.Embedded}
	}
	if in.Previous != nil {
		plan.Previous, in.Docs = in.Previous.tree, cmp.Or(in.Docs, in.Previous.docs)
	}
	if in.Docs == nil {
		in.Docs = docs.NewReader(in.Files)
	}
	plan.Highlighter = &in.Docs.Highlighter
	if in.Live != nil {
		plan.Live = in.Live.tree
	}
	var err error
	if plan.Theme, err = theme.Load(in.Files, cfg); err != nil {
		return nil, err
	}
	sheet := "main.css"
	if in.Embedded {
		sheet, plan.Theme.Static = "embedded.css", nil
	} else if err = readDocs(in, &plan); err != nil {
		return nil, err
	}
	if in.Omit != nil {
		omitted := func(_, path string) bool { return in.Omit(path) }
		maps.DeleteFunc(plan.Theme.Static, omitted)
		if plan.Content.Tag == "" {
			maps.DeleteFunc(plan.Content.Files, omitted)
		}
	}
	plan.Theme.SuggestAccent(plan.Content.Site.Accent)
	if plan.Bundles, err = plan.Theme.Bundles(sheet); err != nil {
		return nil, err
	}
	plan.Title = cmp.Or(cfg.Title, in.Title, planner.DefaultTitle(in.Catalog, plan.Theme.Strings))

	s := &Site{files: in.Files, tree: tree.New(plan), docs: in.Docs, starter: &starter{}, resources: &resources{byName: map[string][]byte{}}}
	if in.Previous != nil {
		s.starter = in.Previous.starter
	}
	if err := s.tree.Manual.Collisions(); err != nil {
		return nil, err
	}
	s.Diagnostics = sync.OnceValue(func() diag.List { return slices.Concat(s.tree.Check(), s.checkOldPages(), s.advice()) })
	return s, nil
}

func readDocs(in Input, plan *tree.Input) (err error) {
	if in.Content != nil {
		plan.Content = in.Content
		return nil
	}
	if in.Snapshot == nil {
		// First, so that the working tree's pages can share the work on those of the tags.
		if plan.Versions, err = in.Docs.Versions(context.Background(), in.Catalog); err != nil {
			return err
		}
	}
	plan.Content, err = in.Docs.Working(in.Catalog.Config, in.Saved...)
	return err
}

// AreWrittenPages reports whether each of some real paths is that of a page of the working tree, and is still there.
func (s *Site) AreWrittenPages(paths []string) bool { return s.docs.ArePages(paths) }

// Included returns the paths of the files that the working tree's pages are made of, beside their own.
func (s *Site) Included() []string { return s.tree.Manual.Included() }

// Stranded returns the links that a built snapshot shows as text, since the live site's URL is not known.
func (s *Site) Stranded() []string { return s.tree.Stranded() }

// File renders the one file that is stored under name, to the same bytes as Build.
func (s *Site) File(ctx context.Context, name string) (data []byte, found bool, err error) {
	if path := s.usersFile(name); path != "" {
		data, err = folder.Read(s.files, path)
		return data, true, err
	}
	if urls.OfFile(name).IsPage() {
		go s.tree.Prepare()
	}
	page, file := s.tree.Find(name)
	switch {
	case file != nil:
		data, err = file.Data()
	case page == nil:
		data, found = s.resources.find(name) // a browser asks for one after the page that has published it
		return data, found, nil
	default:
		wanted := *page
		wanted.Data = sync.OnceValue(page.Data)
		go wanted.Data() // while Hugo starts
		var mutex sync.Mutex
		err = s.renderGroup(ctx, s.withCompanions(wanted), s.rejectDebris(func(rendered string, contents []byte) error {
			mutex.Lock()
			defer mutex.Unlock()
			if rendered == name {
				data = bytes.Clone(contents)
			}
			return nil
		}))
	}
	return data, true, err
}

// usersFile returns the path of the file of static/ or content/ that is published under name, if there is one.
func (s *Site) usersFile(name string) string {
	return cmp.Or(s.tree.Theme.Static[name], s.tree.Manual.OwnFiles()[name])
}

// IsUsers reports whether a file of static/ or content/ is published under name, in place of any that annals makes.
func (s *Site) IsUsers(name string) bool { return s.usersFile(name) != "" }

// ArchiveBanner is the markup for the marker in a page of a published snapshot of the release.
func (s *Site) ArchiveBanner(release *catalog.Release, name string) []byte {
	return []byte(archives.Banner(s.tree.Context, release, name))
}

// Announcement returns the title, opening and cover of a release, or nil. Its URLs into the site have no host.
func (s *Site) Announcement(r *catalog.Release) *view.Announcement { return s.tree.Announcement(r) }
