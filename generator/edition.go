package generator

import (
	"cmp"
	"context"
	"io"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/stack"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/deliver/publish"
	"github.com/annals/annals/generator/internal/deliver/snapshot"
	"github.com/annals/annals/generator/internal/render/site"
)

// edition is all that is published of a project: its pages, and the snapshots that they offer.
// The build and the preview both go through it, and so show the same.
type edition struct {
	pages *site.Site
	shelf *snapshot.Shelf
	// input is what pages was made from.
	input site.Input
}

// newEdition reuses what it can of previous, which may be nil. saved, if given, are the only files that have
// changed since.
func (p *Project) newEdition(previous *edition, saved ...string) (*edition, error) {
	previous = cmp.Or(previous, new(edition))
	shelf, err := snapshot.OpenShelf(p.options.Files, p.catalog, previous.shelf)
	if err != nil {
		return nil, err
	}
	input := site.Input{
		Files: p.options.Files, Catalog: p.catalog, Title: p.read.Title, Paths: p.read.Paths,
		Previous: previous.pages, Saved: saved,
	}
	for _, item := range shelf.Items {
		offered := site.Archive{Product: item.Release.Product, Version: item.Release.Version, Download: item.Download}
		if item.Unpacked {
			offered.Site = item.Site
		}
		input.Archives = append(input.Archives, offered)
	}
	pages, err := site.New(input)
	input.Previous = nil // or each edition would keep all before it
	return &edition{pages, shelf, input}, err
}

// build gives the pages to emit, and the snapshots' files, which may be too large to hold, to archived.
func (e *edition) build(ctx context.Context, emit site.Emit, archived publish.Copy) error {
	err := e.pages.Build(ctx, emit)
	if ctx.Err() == nil {
		err = cmp.Or(e.pages.Clashes(), err) // a clash is the cause of whatever else has failed
	}
	if err != nil {
		return err
	}
	return e.shelf.Build(ctx, e.pages.ArchiveBanner, func(name string, size int64, content io.Reader) error {
		if e.pages.IsUsers(name) {
			return nil // as when the archive folder is static/archive
		}
		return archived(name, size, content)
	})
}

// check finds what build would fail on.
func (e *edition) check(ctx context.Context) error {
	return diag.Join(e.pages.Check(ctx), e.shelf.Check(ctx))
}

// at returns the same edition as it is on a host, for a base URL that names none.
func (e *edition) at(origin string) (*edition, error) {
	input := e.input
	input.Origin, input.Previous = origin, e.pages
	pages, err := site.New(input)
	return &edition{pages, e.shelf, e.input}, err
}

func (e *edition) file(ctx context.Context, name string) (data []byte, found bool, err error) {
	if e.pages.IsUsers(name) {
		return e.pages.File(ctx, name)
	}
	if data, found, err = e.shelf.File(name, e.pages.ArchiveBanner); found || err != nil {
		return data, found, err
	}
	return e.pages.File(ctx, name)
}

func (e *edition) diagnostics() Diagnostics {
	return slices.Concat(e.shelf.Diagnostics, e.pages.Diagnostics(), stack.Problems(e.input.Catalog))
}
