package repo

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"
	"golang.org/x/text/unicode/norm"

	"github.com/annals/annals/generator/internal/base/limits"
)

// Status is what git makes of a file. A folder has the highest status of the files in it.
type Status int

const (
	// Outside is the status of what lies in no checkout.
	Outside Status = iota
	// Ignored is also the status of an empty folder, and of a path at which there is nothing.
	Ignored
	// Untracked is neither ignored nor in git's index.
	Untracked
	// Tracked is in git's index, whatever the ignore rules say.
	Tracked
)

// Files asks git which files of a project it tracks and ignores. It remembers the answers, so make a new one for each
// load. It is safe for concurrent use.
type Files struct {
	files afero.Fs
	// dir is the real path of the project.
	dir string

	// places caches placeOf.
	places sync.Map

	mutex sync.Mutex
	// indexes are keyed by the real path of their folder.
	indexes map[string]*index
}

// index is all that git does not ignore in and below a folder.
type index struct {
	// paths are those of the files, from the folder and with slashes.
	paths []string
	// statuses holds files and folders by foldName.
	statuses map[string]Status
	err      error
}

// NewFiles returns the files of the project in dir. Git runs only when the first question is asked.
func NewFiles(files afero.Fs, dir string) *Files {
	return &Files{files: files, dir: limits.RealPath(files, cmp.Or(dir, ".")), indexes: map[string]*index{}}
}

// Status returns that of a file or folder. A symbolic link is ignored if it or its target is.
// A project that an outer checkout ignores as a whole, as in its tmp/, is outside that checkout.
func (f *Files) Status(ctx context.Context, name string) (Status, error) {
	parent := f.placeOf(filepath.Dir(name))
	link := filepath.Join(parent.realPath, filepath.Base(name))
	if info, err := os.Lstat(name); err == nil && info.Mode().IsRegular() && name == filepath.Clean(name) {
		return f.statusIn(ctx, parent.checkout, link) // most are, and need no walk of their own up the folders
	}
	target := limits.RealPath(f.files, name)
	status, err := f.statusOf(ctx, target)
	if err != nil || status == Ignored || link == target {
		return status, err
	}
	return f.statusOf(ctx, link)
}

// List returns the project's files that git does not ignore, from its folder, with slashes and in order.
// A submodule is one entry. inGit is false if the project is Outside.
func (f *Files) List(ctx context.Context) (paths []string, inGit bool, err error) {
	if status, err := f.statusOf(ctx, f.dir); err != nil || status == Outside {
		return nil, false, err
	}
	return f.indexOf(ctx, f.dir).paths, true, nil
}

// place is where a folder is. checkout is empty if it lies in none.
type place struct{ realPath, checkout string }

func (f *Files) placeOf(dir string) place {
	known, found := f.places.Load(dir)
	if !found {
		realPath := limits.RealPath(f.files, dir)
		known = place{realPath, f.checkoutOf(realPath)}
		f.places.Store(dir, known)
	}
	return known.(place)
}

func (f *Files) checkoutOf(realPath string) string {
	if top, found := limits.Checkout(f.files, realPath); found && limits.OnDisk(f.files) {
		return top
	}
	return ""
}

func (f *Files) statusOf(ctx context.Context, realPath string) (Status, error) {
	return f.statusIn(ctx, f.checkoutOf(realPath), realPath)
}

func (f *Files) statusIn(ctx context.Context, top, realPath string) (Status, error) {
	if top == "" {
		return Outside, nil
	}
	_, inProject := limits.Below(f.dir, realPath)
	if _, holdsProject := limits.Below(top, f.dir); inProject && holdsProject {
		top = f.dir // only the project is listed, since the checkout may be far larger
	}
	listed := f.indexOf(ctx, top)
	if listed.err != nil || top == f.dir && len(listed.paths) == 0 {
		return Outside, listed.err
	}
	below, _ := limits.Below(top, realPath)
	return max(Ignored, listed.statuses[foldName(filepath.ToSlash(below))]), nil
}

func (f *Files) indexOf(ctx context.Context, dir string) *index {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.indexes[dir] == nil {
		f.indexes[dir] = readIndex(ctx, dir)
	}
	return f.indexes[dir]
}

func readIndex(ctx context.Context, dir string) *index {
	listed, paths := &index{statuses: map[string]Status{}}, map[string]bool{}
	listed.err = run(ctx, dir, nil, split(0, func(record string) {
		tag, name, _ := strings.Cut(record, " ")
		name, status := strings.TrimSuffix(name, "/"), Tracked
		if tag == "?" {
			status = Untracked
		}
		paths[name] = true
		for key := foldName(name); listed.statuses[key] < status; key = path.Dir(key) {
			listed.statuses[key] = status
		}
	}), "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard")
	listed.paths = slices.Sorted(maps.Keys(paths))
	return listed
}

// foldName is the same for all spellings of a name. macOS and Windows ignore case, and macOS may decompose accents.
func foldName(name string) string {
	if runtime.GOOS == "darwin" || runtime.GOOS == "windows" {
		return strings.ToLower(norm.NFC.String(name))
	}
	return name
}
