package config

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

// ImportFile is where `annals import github` writes, unless it is told otherwise.
const ImportFile = "releases.json"

// RecordName is the file by which a folder that a build wrote is known.
const RecordName = ".annals-files"

const usualNames = "CHANGELOG, CHANGES, HISTORY, NEWS, RELEASES and release-notes, here, in the docs and in packages"

// Found is the release notes of a project that names none.
type Found struct {
	Sources []string
	// Searched says that the usual names did not settle it, so that the user should hear what was chosen.
	Searched bool
}

// finder looks for release notes in and below one folder.
type finder struct {
	files afero.Fs
	dir   string
	// passed holds what has a usual name but names no release: a pointer to the real notes, or a folder of fragments.
	passed []string
}

// Find returns the release notes that have a usual name in dir, and those of the packages of a monorepo.
// If there are none, it searches the members of a workspace and the docs.
func Find(files afero.Fs, dir string) Found {
	f := &finder{files: files, dir: dir}
	found := Found{Sources: f.usualPlaces()}
	pointers := slices.Clone(f.passed)
	found.Searched = len(pointers) > 0 || len(found.Sources) == 0
	if len(found.Sources) == 0 {
		found.Sources = f.search(pointers)
	}
	if older := f.olderThan(found.Sources); len(older) > 0 {
		found.Sources, found.Searched = append(found.Sources, older...), true
	}
	switch {
	case len(found.Sources) > 0:
		return found
	case len(pointers) > 0:
		// Notes without any version are better than none, and the loader says what is wrong with them.
		return Found{Sources: pointers}
	}
	return Found{Sources: f.usualIn(dir, unreadTypes)}
}

func (f *finder) usualPlaces() []string {
	found := f.usualIn(f.dir, markdownTypes, plainTypes)
	for _, docs := range subfolders(f.files, f.dir, "docs", "doc") {
		if len(found) == 0 {
			found = f.usualIn(docs, markdownTypes, plainTypes)
		}
	}
	if len(found) == 0 {
		found = f.usualIn(f.dir, otherMarkups)
	}
	if imported := filepath.Join(f.dir, ImportFile); isImport(f.files, imported) {
		found = append(found, imported)
	}
	for _, workspace := range subfolders(f.files, f.dir, workspaces...) {
		found = append(found, f.packagesIn(workspace)...)
	}
	return found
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

// namesReleases remembers a path that does not.
func (f *finder) namesReleases(path string) bool {
	if mayNameReleases(f.files, path) {
		return true
	}
	if !slices.Contains(f.passed, path) {
		f.passed = append(f.passed, path)
	}
	return false
}

func (f *finder) packagesIn(workspace string) (found []string) {
	for _, dir := range subfolders(f.files, workspace) {
		switch name := filepath.Base(dir); {
		case name[0] == '@':
			found = append(found, f.packagesIn(dir)...)
		case name[0] != '.' && name != "node_modules":
			// A package is one even before its first release.
			own := finder{files: f.files}
			found = append(append(found, own.usualIn(dir, markdownTypes)...), own.passed...)
		}
	}
	return found
}
