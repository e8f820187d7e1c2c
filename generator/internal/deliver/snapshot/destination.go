package snapshot

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/atomicfile"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

var (
	codeExists     = diag.Define("snapshot-exists", diag.Error)
	codeUnwritable = diag.Define("snapshot-unwritable", diag.Error)
)

// destination is the folder where snapshots are written.
type destination struct {
	files afero.Fs
	dir   string
	// names are those that the folder had when it was opened.
	names []string
}

func openDestination(files afero.Fs, dir string) (*destination, error) {
	f := &destination{files: files, dir: dir}
	if err := files.MkdirAll(dir, 0o777); err != nil {
		return nil, unwritable(dir, err)
	}
	entries, err := afero.ReadDir(files, dir)
	for _, entry := range entries {
		f.names = append(f.names, entry.Name())
	}
	return f, unwritable(dir, err)
}

func (f *destination) path(name string) string { return filepath.Join(f.dir, name) }

// archives holds the names of a folder's snapshots: by the name without its extension, and by what the manifest says.
type archives struct {
	byStem map[string]string
	// byRelease is read only if a release has no snapshot of its usual name.
	byRelease func() map[[2]string]string
}

func (f *destination) archived() archives {
	names := slices.DeleteFunc(slices.Clone(f.names), func(name string) bool { return !isArchive(name) })
	a := archives{byStem: map[string]string{}}
	for _, name := range names {
		a.byStem[strings.TrimSuffix(strings.TrimSuffix(name, filepath.Ext(name)), ".tar")] = name
	}
	a.byRelease = sync.OnceValue(func() map[[2]string]string {
		found := map[[2]string]string{}
		for _, name := range names {
			if manifest, err := archive.ReadManifest(f.files, f.path(name)); err == nil {
				found[[2]string{manifest.Product, manifest.Version}] = name
			}
		}
		return found
	})
	return a
}

// nameOf returns the name of a release's snapshot, in whichever format and even if it was renamed, or "".
func (a archives) nameOf(release *catalog.Release) string {
	if name, found := a.byStem[stem(release)]; found {
		return name
	}
	return a.byRelease()[[2]string{release.Product, release.Version}]
}

// InFolders returns a test for the files that belong to folders of snapshots, and so are not packed into a new one.
// own are the folders of the site's own files. Where one of dirs contains such a folder, as "." contains static/, only the
// snapshots and sums directly in it count.
func InFolders(files afero.Fs, dirs, own []string) func(path string) bool {
	var whole, shared []string
	for _, dir := range dirs {
		dir = limits.RealPath(files, dir)
		if slices.ContainsFunc(own, func(folder string) bool { return isInside(dir, limits.RealPath(files, folder)) }) {
			shared = append(shared, dir)
		} else {
			whole = append(whole, dir)
		}
	}
	return func(path string) bool {
		path = limits.RealPath(files, path)
		name := filepath.Base(path)
		isWritten := isArchive(name) || name == sumsName || strings.HasSuffix(name, partialSuffix)
		return isWritten && slices.Contains(shared, filepath.Dir(path)) ||
			slices.ContainsFunc(whole, func(dir string) bool { return isInside(dir, path) })
	}
}

func isInside(dir, path string) bool {
	_, inside := limits.Below(dir, path)
	return inside
}

const partialSuffix = ".partial"

// write gives a file its name only when it is whole and on the disk. It clears what a killed run left of the same file.
func (f *destination) write(name string, data []byte) error {
	for _, leftover := range f.names {
		if strings.HasSuffix(leftover, partialSuffix) && strings.HasPrefix(leftover, "."+name+".") {
			_ = f.files.Remove(f.path(leftover)) // if it stays, it is only litter
		}
	}
	return unwritable(f.path(name), atomicfile.Write(f.files, f.path(name), data))
}

func unwritable(name string, err error) error {
	if err == nil {
		return nil
	}
	return codeUnwritable.At(name, 0, "cannot write it: %v", diag.Cause(err))
}
