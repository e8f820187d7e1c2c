package snapshot

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/notes"
)

// Emit takes one file of a site. It may be called concurrently, and does not keep data.
type Emit = func(name string, data []byte) error

// Writer writes snapshots into a folder.
type Writer struct {
	Files afero.Fs
	Dir   string
	// Container is archive.Zip or archive.TarGz.
	Container string
	// History is recorded in the manifest. Force replaces archives that exist.
	History, Force bool
	// Check may refuse the releases that are about to be written, before any is.
	Check func(releases []*catalog.Release) error
	// Render emits the frozen site of a release, and returns the notes that it shows. It is called concurrently.
	Render func(ctx context.Context, release *catalog.Release, emit Emit) (*notes.History, error)
	// Progress is called after each archive, never concurrently.
	Progress func(path string, done, total int)
}

// Result is what a Writer did.
type Result struct {
	// Written are paths, in the order of the releases.
	Written []string
	// Kept counts the archives that were there already.
	Kept     int
	Warnings diag.List
}

// stem is the name of a snapshot's file without its extension, and of the folder in it.
func stem(release *catalog.Release) string { return stemOf(release.Owner.Slug, release.Version) }

func stemOf(product, version string) string {
	if product == "" {
		return "notes-" + strings.ToLower(version)
	}
	return "notes-" + product + "-" + strings.ToLower(version)
}

func (w *Writer) name(release *catalog.Release) string { return stem(release) + "." + w.Container }

// One writes the snapshot of a release. If the folder has a SHA256SUMS, it keeps that true.
func (w *Writer) One(ctx context.Context, release *catalog.Release) (Result, error) {
	f, err := openDestination(w.Files, w.Dir)
	if err != nil {
		return Result{}, err
	}
	// The site prefers a zip. So a new tar.gz is harmless beside a zip, but a new zip would displace a tar.gz.
	inTheWay := w.name(release)
	if w.Container == archive.Zip {
		inTheWay = f.archived().nameOf(release)
	}
	if !w.Force && slices.Contains(f.names, inTheWay) {
		return Result{}, codeExists.At(f.path(inTheWay), 0, "the snapshot of %s exists, and is a record of its day", release.Name()).
			WithFix("Pass --force to replace it, or choose another folder with -o.")
	}
	return w.write(ctx, f, []*catalog.Release{release}, slices.Contains(f.names, sumsName))
}

// All writes a snapshot of each release that has none, and a SHA256SUMS. A release that is not out yet
// gets none, since it would never be brought up to date.
func (w *Writer) All(ctx context.Context, c *catalog.Catalog) (Result, error) {
	f, err := openDestination(w.Files, w.Dir)
	if err != nil {
		return Result{}, err
	}
	var missing []*catalog.Release
	kept, archived := 0, f.archived()
	for _, release := range c.Releases {
		switch {
		case release.Series == nil || release.Upcoming:
		case !w.Force && (archived.nameOf(release) != "" || f.hasUnnamed(c, release)):
			kept++
		default:
			missing = append(missing, release)
		}
	}
	result, err := w.write(ctx, f, missing, true)
	result.Kept = kept
	return result, err
}

// write lists what it has written in the sums even when it is stopped partway.
func (w *Writer) write(ctx context.Context, f *destination, releases []*catalog.Release, withSums bool) (result Result, err error) {
	if err := w.Check(releases); err != nil {
		return Result{}, err
	}
	written := map[string]bool{}
	var mutex sync.Mutex
	// One more than the cores, to work while another waits for the disk. With its history, each holds a large site in memory.
	workers := min(parallel.Cores()+1, 16)
	if w.History {
		workers = 2
	}
	err = parallel.Try(ctx, len(releases), workers, func(ctx context.Context, i int) error {
		if err := w.pack(ctx, f, releases[i]); err != nil {
			return err
		}
		mutex.Lock()
		defer mutex.Unlock()
		written[w.name(releases[i])] = true
		w.Progress(f.path(w.name(releases[i])), len(written), len(releases))
		return nil
	})
	for _, release := range releases {
		if written[w.name(release)] {
			result.Written = append(result.Written, f.path(w.name(release)))
		}
	}
	if withSums && (err == nil || len(written) > 0) {
		var sumsErr error
		result.Warnings, sumsErr = f.writeSums(written)
		err = errors.Join(err, sumsErr)
	}
	return result, err
}

func (w *Writer) pack(ctx context.Context, f *destination, release *catalog.Release) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	files := map[string][]byte{}
	var mutex sync.Mutex
	history, err := w.Render(ctx, release, func(name string, data []byte) error {
		data = slices.Clone(data)
		mutex.Lock()
		defer mutex.Unlock()
		files[name] = data
		return nil
	})
	if err != nil {
		return err
	}
	if files[archive.NotesName], err = archive.EncodeHistory(history); err != nil {
		return err
	}
	manifest := archive.Manifest{Product: release.Product, Version: release.Version, History: w.History}
	var packed bytes.Buffer
	if err := archive.Write(&packed, w.Container, stem(release), manifest, files); err != nil {
		return unwritable(f.path(w.name(release)), err)
	}
	return f.write(w.name(release), packed.Bytes())
}
