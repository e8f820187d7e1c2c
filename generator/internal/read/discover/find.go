package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

// finder looks for the release notes of one project or package.
type finder struct {
	files afero.Fs
	dir   string
	// passed holds what has a usual name but names no release: a pointer to the real notes, or a folder of fragments.
	passed []string
}

// usualPlaces returns the notes that have a usual name, in the folder or in its docs.
func (f *finder) usualPlaces() []string {
	found := f.usualIn(f.dir, markdownTypes, plainTypes)
	if len(found) == 0 {
		found = f.usualInDocs(markdownTypes, plainTypes)
	}
	if len(found) == 0 {
		found = f.usualIn(f.dir, otherMarkups)
	}
	return found
}

// usualInDocs is usualIn for the first folder of docs that has any notes.
func (f *finder) usualInDocs(groups ...[]string) []string {
	for _, dir := range f.docsFolders() {
		if found := f.usualIn(dir, groups...); len(found) > 0 {
			return found
		}
	}
	return nil
}

func isImport(files afero.Fs, path string) bool {
	if info, err := files.Stat(path); err != nil || limits.Irregular(info) != nil {
		return false
	}
	found, _ := afero.FileContainsBytes(files, path, []byte(`"tag_name"`))
	return found
}

// usualIn returns the usual folders of dir, and its usual files of the first group of types that it has.
func (f *finder) usualIn(dir string, groups ...[]string) (found []string) {
	entries, _ := afero.ReadDir(f.files, dir) // a folder that cannot be listed offers nothing
	var files, folders []string
	for _, entry := range entries {
		if !IsUsualFile(entry.Name()) && !IsUsualFolder(entry.Name()) && !isSeriesFile(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		if isDir, _ := afero.IsDir(f.files, path); !isDir {
			files = append(files, path)
		} else if IsUsualFolder(entry.Name()) && f.namesReleases(path) {
			folders = append(folders, path)
		}
	}
	for _, types := range groups {
		for _, path := range files {
			if hasType(path, types) && f.namesReleases(path) {
				found = append(found, path)
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return append(f.withoutCommitLog(found), folders...)
}

// withoutCommitLog leaves out the ChangeLog that lists commits, as GNU's habit is, beside the NEWS that has the releases.
func (f *finder) withoutCommitLog(paths []string) []string {
	at := slices.IndexFunc(paths, func(path string) bool { return strings.EqualFold(filepath.Base(path), "ChangeLog") })
	news := slices.IndexFunc(paths, func(path string) bool { return plain(withoutType(filepath.Base(path))) == "news" })
	if at < 0 || news < 0 || 2*len(versionsIn(f.files, paths[at])) >= countReleases(f.files, paths[news]) {
		return paths
	}
	f.passed = append(f.passed, paths[at])
	return slices.Delete(paths, at, at+1)
}

// namesReleases reports whether a path may hold releases, and adds it to passed if not.
func (f *finder) namesReleases(path string) bool {
	if mayNameReleases(f.files, path) {
		return true
	}
	if !slices.Contains(f.passed, path) {
		f.passed = append(f.passed, path)
	}
	return false
}

// docsFolders lists docs/ and doc/, in any letter case.
func (f *finder) docsFolders() (paths []string) {
	entries, _ := afero.ReadDir(f.files, f.dir)
	for _, entry := range entries {
		if entry.IsDir() && isPlainDocs(entry.Name()) {
			paths = append(paths, filepath.Join(f.dir, entry.Name()))
		}
	}
	return paths
}
