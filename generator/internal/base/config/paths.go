package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"
)

// subfolders lists the folders of dir: all, or those that have one of the names in any case.
func subfolders(files afero.Fs, dir string, names ...string) (paths []string) {
	if isDir, _ := afero.IsDir(files, dir); !isDir {
		return nil
	}
	entries, _ := afero.ReadDir(files, dir)
	for _, entry := range entries {
		if entry.IsDir() && (len(names) == 0 || slices.Contains(names, strings.ToLower(entry.Name()))) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths
}

// expand returns the paths that a pattern matches. A file whose own name looks like a pattern is that file.
func expand(files afero.Fs, pattern string) []string {
	if _, err := files.Stat(pattern); err == nil {
		return []string{pattern}
	}
	before, after, deep := strings.Cut(filepath.ToSlash(pattern), "**/")
	if !deep {
		matches, _ := afero.Glob(files, pattern) // a malformed pattern matches nothing
		return matches
	}
	var matches []string
	for dirs := expand(files, filepath.Clean(before)); len(dirs) > 0; dirs = dirs[1:] {
		matches = append(matches, expand(files, filepath.Join(dirs[0], after))...)
		for _, dir := range subfolders(files, dirs[0]) {
			if !IsForeignFolder(filepath.Base(dir)) {
				dirs = append(dirs, dir)
			}
		}
	}
	slices.Sort(matches)
	return slices.Compact(matches)
}

// IsForeignFolder reports whether a folder is hidden or holds other projects' files, so that no search enters it.
func IsForeignFolder(name string) bool {
	return strings.HasPrefix(name, ".") || slices.Contains([]string{"node_modules", "vendor", "third_party", "testdata"}, name)
}

// IsWorkspace reports whether a folder's name is one under which monorepos keep their packages.
func IsWorkspace(name string) bool { return slices.Contains(workspaces, strings.ToLower(name)) }
