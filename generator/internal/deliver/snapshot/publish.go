package snapshot

import (
	"bytes"
	"context"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/deliver/publish"
)

// Banner returns the markup that links a page of an unpacked snapshot to the live one.
// name is that of the page's file in the snapshot.
type Banner func(release *catalog.Release, name string) []byte

const (
	bannerMarker = "<!--annals:archive-->"
	noIndex      = `<meta name="robots" content="noindex">`
)

var (
	headTag = regexp.MustCompile(`(?i)<head(\s[^>]*)?>`)
	bodyTag = regexp.MustCompile(`(?i)<body(\s[^>]*)?>`)
	doctype = regexp.MustCompile(`(?i)^(\s*<!doctype[^>]*>)?`)
)

// Build copies each snapshot's download, and the files of those to unpack. It fails if one of these does not verify.
func (s *Shelf) Build(ctx context.Context, banner Banner, out publish.Copy) error {
	return parallel.Try(ctx, len(s.Items), parallel.Cores(), func(ctx context.Context, i int) error {
		item := s.Items[i]
		if err := s.offer(item, out); err != nil || !item.Unpacked {
			return err
		}
		return s.unpack(ctx, item, banner, out)
	})
}

// Check finds what Build would fail on.
func (s *Shelf) Check(ctx context.Context) error {
	return s.Build(ctx, func(*catalog.Release, string) []byte { return nil }, func(string, int64, io.Reader) error { return nil })
}

func (s *Shelf) offer(item *Item, out publish.Copy) error {
	file, info, err := limits.Open(s.files, item.stored.path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return out(item.Download.File(), info.Size(), file)
}

// unpack leaves out the manifest, which the banner would make untrue.
func (s *Shelf) unpack(ctx context.Context, item *Item, banner Banner, out publish.Copy) error {
	return archive.Unpack(s.files, item.stored.path, func(entry archive.Entry) error {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !isPage(entry.Name) {
			return out(item.folder()+entry.Name, entry.Size, entry.Content)
		}
		page, err := entry.Bytes()
		if err != nil {
			return err
		}
		page = markArchived(page, banner(item.Release, entry.Name))
		return out(item.folder()+entry.Name, int64(len(page)), bytes.NewReader(page))
	})
}

// File returns one of the files that Build copies.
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
			return s.unpackedFile(item, inside, banner)
		}
	}
	return nil, false, nil
}

func (s *Shelf) unpackedFile(item *Item, name string, banner Banner) (data []byte, found bool, err error) {
	if err := item.stored.verify(); err != nil {
		return nil, false, err
	}
	if data, found, err = archive.ReadFile(s.files, item.stored.path, name); found && isPage(name) {
		data = markArchived(data, banner(item.Release, name))
	}
	return data, found, err
}

func (item *Item) folder() string { return string(item.Site) }

func isPage(name string) bool { return strings.HasSuffix(name, ".html") }

// markArchived adds the banner and noindex to a page. Without the theme's marker, the banner opens the body.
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
