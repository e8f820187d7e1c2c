package snapshot

import (
	"bytes"
	"context"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/afero"
	"golang.org/x/sync/errgroup"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/snapshot/archive"
	"github.com/annals/annals/generator/internal/urls"
)

// Banner returns the markup that tells the reader of an unpacked snapshot where the live page is.
type Banner func(*catalog.Release) []byte

const (
	bannerMarker = "<!--annals:archive-->"
	noIndex      = `<meta name="robots" content="noindex">`
)

var (
	headTag = regexp.MustCompile(`(?i)<head(\s[^>]*)?>`)
	bodyTag = regexp.MustCompile(`(?i)<body(\s[^>]*)?>`)
	doctype = regexp.MustCompile(`(?i)^(\s*<!doctype[^>]*>)?`)
)

// Build emits every download, and the files of the unpacked snapshots, which must verify.
func (s *Shelf) Build(ctx context.Context, banner Banner, emit Emit) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, item := range s.Items {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			data, err := afero.ReadFile(s.files, item.stored.path)
			if err == nil {
				err = emit(item.Download.File(), data)
			}
			if err != nil || !item.Unpacked {
				return err
			}
			return s.unpack(item, banner(item.Release), emit)
		})
	}
	return group.Wait()
}

// unpack does not use the preview's cache, which would hold every snapshot in memory until the build ends.
func (s *Shelf) unpack(item *Item, banner []byte, emit Emit) error {
	files, err := archive.Unpack(s.files, item.stored.path)
	if err != nil {
		return err
	}
	for name := range files {
		if data, found := published(files, name, banner); found {
			if err := emit(item.folder()+name, data); err != nil {
				return err
			}
		}
	}
	return nil
}

// File returns one of the files that Build emits.
func (s *Shelf) File(name string, banner Banner) (data []byte, found bool, err error) {
	if !strings.HasPrefix(name, string(urls.Archives)) {
		return nil, false, nil
	}
	for _, item := range s.Items {
		if name == item.Download.File() {
			data, err = afero.ReadFile(s.files, item.stored.path)
			return data, err == nil, err
		}
		if inside, ok := strings.CutPrefix(name, item.folder()); ok && item.Unpacked {
			files, err := item.stored.unpack()
			data, found = published(files, inside, banner(item.Release))
			return data, found, err
		}
	}
	return nil, false, nil
}

func (item *Item) folder() string {
	return string(urls.Archive(item.Release.Owner.Slug, item.Release.Version))
}

// published leaves out the manifest, which the banner would make untrue.
func published(files map[string][]byte, name string, banner []byte) (data []byte, found bool) {
	data, found = files[name]
	if !found || name == archive.ManifestName {
		return nil, false
	}
	if strings.HasSuffix(name, ".html") {
		data = markArchived(data, banner)
	}
	return data, true
}

// markArchived also copes with a page of a theme that has no marker for the banner.
func markArchived(page, banner []byte) []byte {
	if before, after, marked := bytes.Cut(page, []byte(bannerMarker)); marked {
		page = slices.Concat(before, banner, after)
	} else if tag := bodyTag.FindIndex(page); tag != nil {
		page = slices.Concat(page[:tag[1]], banner, page[tag[1]:])
	}
	if bytes.Contains(page, []byte(noIndex)) {
		return page
	}
	tag := headTag.FindIndex(page)
	if tag == nil {
		tag = doctype.FindIndex(page)
	}
	return slices.Concat(page[:tag[1]], []byte(noIndex), page[tag[1]:])
}
