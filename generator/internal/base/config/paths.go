package config

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/spf13/afero"
)

// ImportFile is where `annals import` writes, unless it is told otherwise.
const ImportFile = "releases.json"

// RecordName is the file that marks a folder as written by a build.
const RecordName = ".annals-files"

var forwardSlashes = strings.NewReplacer(`\`, "/")

// IsForeignFolder reports whether a folder is hidden or holds other projects' files, so that no search enters it.
func IsForeignFolder(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"node_modules", "vendor", "third_party", "testdata"}, name)
}

// expand returns the paths that a pattern matches. A file whose own name looks like a pattern is that file.
func expand(files afero.Fs, pattern string) []string {
	if _, err := files.Stat(pattern); err == nil {
		return []string{pattern}
	}
	base, glob := doublestar.SplitPattern(filepath.ToSlash(filepath.Clean(pattern)))
	root := globRoot{files: files, dir: filepath.FromSlash(base), isDeep: strings.Contains(glob, "**")}
	matches, _ := doublestar.Glob(root, glob) // a malformed pattern matches nothing
	for i, match := range matches {
		matches[i] = root.path(match)
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

// globRoot is a folder as doublestar searches it.
type globRoot struct {
	files afero.Fs
	dir   string
	// isDeep says that the pattern has **, which enters no foreign folder and follows no link to a folder.
	isDeep bool
}

func (g globRoot) path(name string) string { return filepath.Join(g.dir, filepath.FromSlash(name)) }

func (g globRoot) Open(name string) (fs.File, error) { return g.files.Open(g.path(name)) }

func (g globRoot) Stat(name string) (fs.FileInfo, error) { return g.files.Stat(g.path(name)) }

func (g globRoot) ReadDir(name string) (entries []fs.DirEntry, _ error) {
	infos, err := afero.ReadDir(g.files, g.path(name))
	for _, info := range infos {
		if !g.isDeep || !g.isClosed(name, info) {
			entries = append(entries, fs.FileInfoToDirEntry(info))
		}
	}
	return entries, err
}

func (g globRoot) isClosed(dir string, entry fs.FileInfo) bool {
	if entry.Mode()&fs.ModeSymlink != 0 {
		isDir, _ := afero.IsDir(g.files, filepath.Join(g.path(dir), entry.Name()))
		return isDir
	}
	return entry.IsDir() && IsForeignFolder(entry.Name())
}
