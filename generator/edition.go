package generator

import (
	"cmp"
	"context"
	"slices"

	"github.com/annals/annals/generator/internal/site"
	"github.com/annals/annals/generator/internal/snapshot"
)

// edition is all that is published of a project: its pages, and the snapshots that they offer.
// The build and the preview both go through it, and so show the same.
type edition struct {
	pages *site.Site
	shelf *snapshot.Shelf
}

// newEdition reuses what it can of previous, which may be nil.
func (p *Project) newEdition(previous *edition) (*edition, error) {
	previous = cmp.Or(previous, new(edition))
	shelf, err := snapshot.OpenShelf(p.options.Files, p.catalog, previous.shelf)
	if err != nil {
		return nil, err
	}
	input := site.Input{Files: p.options.Files, Catalog: p.catalog, Title: p.read.Title, Paths: p.read.Paths, Previous: previous.pages}
	for _, item := range shelf.Items {
		input.Archives = append(input.Archives, site.Archive{
			Product: item.Release.Product, Version: item.Release.Version, Download: item.Download, Unpacked: item.Unpacked,
		})
	}
	pages, err := site.New(input)
	return &edition{pages, shelf}, err
}

func (e *edition) build(ctx context.Context, emit site.Emit) error {
	if err := e.pages.Build(ctx, emit); err != nil {
		return err
	}
	return e.shelf.Build(ctx, e.pages.ArchiveBanner, emit)
}

func (e *edition) file(ctx context.Context, name string) (data []byte, found bool, err error) {
	if data, found, err = e.shelf.File(name, e.pages.ArchiveBanner); found || err != nil {
		return data, found, err
	}
	return e.pages.File(ctx, name)
}

func (e *edition) diagnostics() Diagnostics {
	return slices.Concat(e.shelf.Diagnostics, e.pages.Diagnostics())
}
