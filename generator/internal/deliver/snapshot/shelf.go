package snapshot

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	codeNoFolder   = diag.Define("archive-folder", diag.Info)
	codeUnreadable = diag.Define("archive-unreadable", diag.Error)
	codeUnused     = diag.Define("archive-unused", diag.Warning)
	codeNotFound   = diag.Define("archive-not-found", diag.Warning)
)

// DefaultDir is where snapshots are written if no flag or setting names a folder.
const DefaultDir = "snapshots"

// Unpublished is the advice for snapshots that the configuration does not name.
func Unpublished(dir string) diag.Diagnostic {
	const advice = "the site offers these snapshots only if annals.toml has dir = %q under [archive]"
	return codeNoFolder.At(dir, 0, advice, filepath.ToSlash(dir))
}

// Shelf is the configured folder of snapshots, as a site offers it.
type Shelf struct {
	// Items are in the catalog's order, at most one for a release.
	Items       []*Item
	Diagnostics diag.List

	files afero.Fs
	read  map[string]*stored
}

// Item is a snapshot that the site offers.
type Item struct {
	Release *catalog.Release
	// Download is the URL of the archive, and Site that of its pages if it is Unpacked.
	Download, Site urls.Path
	Unpacked       bool
	// unnamed marks a snapshot from before its product had a name. It keeps the URLs of that time.
	unnamed bool
	stored  *stored
}

// stored is what was read of an archive. It holds nothing of a catalog, so a later Shelf can reuse it.
type stored struct {
	path             string
	stamp            folder.Stamp
	product, version string
	err              error
	verify           func() error
	history          func() (*notes.History, error)
}

// OpenShelf reads the manifests of the archives that previous, which may be nil, has not read already.
func OpenShelf(files afero.Fs, c *catalog.Catalog, previous *Shelf) (*Shelf, error) {
	s := &Shelf{files: files, read: map[string]*stored{}}
	dir := c.Config.Archive.Dir
	if dir == "" {
		if names, _ := archivesIn(files, DefaultDir); len(names) > 0 {
			s.Diagnostics = diag.List{Unpublished(DefaultDir)}
		}
		return s, nil
	}
	names, err := archivesIn(files, dir)
	if errors.Is(err, fs.ErrNotExist) {
		missing := codeNoFolder.At(dir, 0, "the archive folder does not exist yet")
		s.Diagnostics = diag.List{missing.WithFix("`annals snapshot --all` fills it.")}
	} else if err != nil {
		return nil, codeUnreadable.At(dir, 0, "cannot list the archive folder: %v", err)
	}
	fence := limits.NewFence(files, c.Config.Dir).Around(dir)
	for _, name := range names {
		if err := fence.Check(filepath.Join(dir, name)); err != nil {
			return nil, err
		}
	}
	// Of two archives of one release, the first is offered, and more people can open a zip.
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(filepath.Ext(b), filepath.Ext(a)) })
	for _, file := range s.readAll(dir, names, cmp.Or(previous, new(Shelf))) {
		s.read[file.path] = file
		if err := s.add(c, file); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(s.Items, func(a, b *Item) int { return a.Release.Index - b.Release.Index })
	s.Items = slices.CompactFunc(s.Items, func(a, b *Item) bool { return a.Release == b.Release })
	s.chooseUnpacked(c.Config)
	return s, nil
}

func (s *Shelf) readAll(dir string, names []string, previous *Shelf) []*stored {
	all := make([]*stored, len(names))
	parallel.Each(len(names), parallel.Cores(), func(i int) {
		path := filepath.Join(dir, names[i])
		all[i] = readStored(s.files, path, previous.read[path])
	})
	return all
}

func readStored(files afero.Fs, path string, known *stored) *stored {
	file := &stored{path: path}
	if info, err := files.Stat(path); err == nil {
		if known != nil && known.err == nil && known.stamp.Matches(info) {
			return known
		}
		file.stamp = folder.StampOf(info)
	}
	var manifest *archive.Manifest
	if manifest, file.err = archive.ReadManifest(files, path); file.err == nil {
		file.product, file.version = manifest.Product, manifest.Version
	}
	file.history = sync.OnceValues(func() (*notes.History, error) { return archive.ReadHistory(files, path) })
	file.verify = sync.OnceValue(func() error {
		_, err := archive.Verify(files, path)
		return err
	})
	return file
}

func (s *Shelf) add(c *catalog.Catalog, file *stored) error {
	if errors.Is(file.err, archive.ErrNotSnapshot) {
		s.Diagnostics = append(s.Diagnostics, codeUnused.At(file.path, 0, "not published: %v", archive.ErrNotSnapshot).
			WithFix("Move it out of the archive folder."))
		return nil
	}
	if file.err != nil {
		return file.err
	}
	name := config.Qualified(file.product, file.version)
	item := &Item{stored: file}
	if release, err := c.Find(name); err == nil && release.Product == file.product {
		item.Release = release
	} else if file.product == "" {
		item.Release, item.unnamed = findUnnamed(c, file.version, file.history), true
	}
	if item.Release == nil {
		s.Diagnostics = append(s.Diagnostics, codeUnused.At(file.path, 0, "not published: the sources have no release %s", name).
			WithFix("Add the archive to the sources, which brings the release back, or move it out of the archive folder."))
		return nil
	}
	item.setPaths()
	s.Items = append(s.Items, item)
	return nil
}

// setPaths gives the download its usual name, whatever its file is called.
func (item *Item) setPaths() {
	slug, extension := item.Release.Owner.Slug, archive.Zip
	if item.unnamed {
		slug = ""
	}
	if !strings.EqualFold(filepath.Ext(item.stored.path), "."+archive.Zip) {
		extension = archive.TarGz
	}
	item.Site = urls.Archive(slug, item.Release.Version)
	item.Download = urls.Archives + urls.Path(stemOf(slug, item.Release.Version)+"."+extension)
}

func (s *Shelf) chooseUnpacked(cfg *config.Config) {
	newest := map[*catalog.Series]*Item{}
	for _, item := range s.Items {
		if best := newest[item.Release.Series]; best == nil || !best.Release.Stable() && item.Release.Stable() {
			newest[item.Release.Series] = item
		}
	}
	if cfg.Archive.Unpack == nil {
		for _, item := range newest {
			item.Unpacked = true
		}
	}
	for _, name := range cfg.Archive.Unpack {
		if item := s.named(name, newest); item != nil {
			item.Unpacked = true
			continue
		}
		problem := codeNotFound.At(cfg.File, 0, "archive.unpack names %s, but %s has no snapshot of it", name, cfg.Archive.Dir)
		s.Diagnostics = append(s.Diagnostics, problem.WithFix("Run `annals snapshot %s`, or take it off the list.", name))
	}
}

// named finds an entry of archive.unpack: the exact version, else the newest of that series, else an equal version (1.4 for 1.4.0).
func (s *Shelf) named(name string, newest map[*catalog.Series]*Item) *Item {
	product, number := config.SplitProduct(name)
	wanted, _ := version.Parse(number) // the configuration has been validated
	for _, matches := range []func(*Item) bool{
		func(item *Item) bool { return item.Release.Version == wanted.String() },
		func(item *Item) bool {
			return item == newest[item.Release.Series] && item.Release.Parsed.Series() == wanted.String()
		},
		func(item *Item) bool { return version.Compare(item.Release.Parsed, wanted) == 0 },
	} {
		for _, item := range s.Items {
			isOfProduct := item.Release.Product == product || item.unnamed && product == ""
			if isOfProduct && matches(item) {
				return item
			}
		}
	}
	return nil
}
