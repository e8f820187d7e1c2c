package limits

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
)

var escapes = diag.Define("link-outside", diag.Error)

// CloneStamp is the file that marks a whole clone in annals' cache. No repository can bring a file in .git.
const CloneStamp = ".git/annals-fetched"

// Fence keeps what annals finds for itself within the user's checkout, and out of .git.
// A path that the user names needs none.
type Fence struct {
	files afero.Fs
	// roots are real paths.
	roots []string
}

// NewFence encloses the checkout that holds dir, or dir itself if none does.
func NewFence(files afero.Fs, dir string) Fence {
	root, _ := Checkout(files, RealPath(files, dir))
	return Fence{files, []string{root}}
}

// Around returns the fence for what is found under a folder that the user has named, which may lie elsewhere.
// A clone that annals has made is somebody else's, even if the cache lies in the project.
func (f Fence) Around(dir string) Fence {
	own := NewFence(f.files, dir)
	_, err := f.files.Stat(filepath.Join(own.roots[0], CloneStamp))
	if isClone := err == nil; !isClone && f.Check(dir) == nil {
		own.roots = append(own.roots, f.roots...)
	}
	return own
}

// Check refuses a path that leads past the fence, by a link in any of its parts or by "..".
func (f Fence) Check(path string) error {
	target, place := RealPath(f.files, path), "out of the project"
	for _, root := range f.roots {
		below, inside := Below(root, target)
		if inside && !slices.ContainsFunc(strings.Split(filepath.ToSlash(below), "/"), IsGitFolder) {
			return nil
		}
		if inside {
			place = "into .git"
		}
	}
	if link := f.linkIn(path); link != "" {
		return escapes.At(link, 0, "this symbolic link leads %s, so annals does not follow it", place).
			WithFix("Remove the link, or put a copy in its place. A source elsewhere is read if you name it.")
	}
	return escapes.At(path, 0, "this path leads %s, so annals does not read it", place).WithFix("Copy the file into the project.")
}

// linkIn returns the last part of a path that is a link, or "".
func (f Fence) linkIn(path string) string {
	for path = filepath.Clean(path); OnDisk(f.files) && path != filepath.Dir(path); path = filepath.Dir(path) {
		if _, err := os.Readlink(path); err == nil {
			return path
		}
	}
	return ""
}

// IsGitFolder reports whether a name is .git, as a disk that ignores letter case sees it.
func IsGitFolder(name string) bool { return strings.EqualFold(name, ".git") }

// Checkout returns the nearest folder at or above an absolute dir that holds .git. If there is none, it returns dir.
func Checkout(files afero.Fs, dir string) (root string, found bool) {
	for root = dir; ; root = filepath.Dir(root) {
		if _, err := files.Stat(filepath.Join(root, ".git")); err == nil {
			return root, true
		}
		if root == filepath.Dir(root) {
			return dir, false
		}
	}
}

// Below returns a path as it reads from dir, and whether it is dir or lies in it. Both are absolute.
func Below(dir, path string) (below string, inside bool) {
	below, err := filepath.Rel(dir, path)
	return below, err == nil && filepath.IsLocal(below)
}

// RealPath is absolute, and the same for all the paths that lead to one file.
func RealPath(files afero.Fs, path string) string {
	working, err := os.Getwd()
	if err == nil && !filepath.IsAbs(path) {
		path = working + string(filepath.Separator) + path // Join would take ".." away with the link before it
	}
	if OnDisk(files) {
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
	}
	return filepath.Clean(path)
}

// OnDisk reports whether files are those of the operating system, which has links and which git can read.
func OnDisk(files afero.Fs) bool { return files.Name() == (afero.OsFs{}).Name() }
