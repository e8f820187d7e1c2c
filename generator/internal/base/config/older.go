package config

import (
	"path/filepath"
	"regexp"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/version"
)

// tellsOfChanges matches the names of files and folders that may hold a project's older releases:
// CHANGES_UP_TO_1.7.md, change-archive.txt, 2010-news.md, docs/changes.
var tellsOfChanges = regexp.MustCompile(`(?i)change|news|history|release.?notes`)

// olderThan returns the files and folders, beside a changelog or in the docs, that go on where it ends.
func (f *finder) olderThan(found []string) (older []string) {
	isElsewhere := func(path string) bool { return filepath.Dir(path) != filepath.Dir(found[0]) }
	if len(found) == 0 || slices.ContainsFunc(found, isElsewhere) {
		return nil // or the changelogs of several packages
	}
	others := slices.DeleteFunc(f.nearby(found[0]), func(path string) bool { return slices.Contains(found, path) })
	if len(others) == 0 {
		return nil
	}
	var versions []version.Version
	for _, path := range found {
		versions = append(versions, versionsIn(f.files, path)...)
	}
	if len(versions) == 0 {
		return nil
	}
	oldest := slices.MinFunc(versions, version.Compare)
	for _, path := range others {
		if goesOnBelow(versionsIn(f.files, path), oldest) {
			older = append(older, path)
		}
	}
	return older
}

// nearby lists what may tell of changes in a file's own folder, and for one at the top also in the docs.
func (f *finder) nearby(changelog string) (paths []string) {
	dirs := []string{filepath.Dir(changelog)}
	if dirs[0] == filepath.Clean(f.dir) {
		dirs = append(dirs, subfolders(f.files, f.dir, "docs", "doc")...)
	}
	for _, dir := range dirs {
		entries, _ := afero.ReadDir(f.files, dir)
		for _, entry := range entries {
			name := entry.Name()
			isText := entry.Mode().IsRegular() && isTextName(name)
			if tellsOfChanges.MatchString(name) && !IsForeignFolder(name) && (isText || entry.IsDir()) {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

// goesOnBelow allows for a few higher versions, since a title may also be that of a dependency or of a newer file.
func goesOnBelow(versions []version.Version, oldest version.Version) bool {
	lower := 0
	for _, v := range versions {
		if version.Compare(v, oldest) <= 0 {
			lower++
		}
	}
	return lower >= 2 && 5*lower >= 4*len(versions)
}

// The parts of a heading around its version.
const (
	titleMark    = `(?:[#=*]+ +|\*\*| )?`
	leadingWords = `(?:[A-Za-z][\w.-]* ){0,2}`
	afterVersion = `(?:[-\]*:(]| [-–—(/\[<]| *$| +\d{4})`
)

// titleWithVersion matches a heading that starts with its version, but for a word or two.
var titleWithVersion = regexp.MustCompile(`(?m)^` + titleMark + leadingWords + `\[?v?(\d+(?:\.\d+)+)` + afterVersion)

// versionsIn returns the versions in the titles of a file, or in the files of a folder and their names.
func versionsIn(files afero.Fs, path string) (versions []version.Version) {
	if entries, err := afero.ReadDir(files, path); err == nil && len(entries) > 0 {
		for _, entry := range entries {
			if v, ok := version.Parse(withoutType(entry.Name())); ok && versionInName.MatchString(v.String()) {
				versions = append(versions, v)
			} else if entry.Mode().IsRegular() && !isFragmentOrGuide(entry.Name()) {
				versions = append(versions, versionsIn(files, filepath.Join(path, entry.Name()))...)
			}
		}
		return versions
	}
	text, _ := glance(files, path)
	for _, match := range titleWithVersion.FindAllSubmatch(text, -1) {
		if v, ok := version.Parse(string(match[1])); ok {
			versions = append(versions, v)
		}
	}
	return versions
}
