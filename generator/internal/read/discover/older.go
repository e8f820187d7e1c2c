package discover

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/version"
)

// changesInName matches the names of files and folders that may hold a project's older releases:
// CHANGES_UP_TO_1.7.md, change-archive.txt, 2010-news.md, docs/changes.
var changesInName = regexp.MustCompile(`(?i)change|news|history|release.?notes`)

// olderThan returns the files and folders, beside a changelog or in the docs, that continue where it ends.
func (f *finder) olderThan(found []string) (older []string) {
	if len(found) == 0 {
		return nil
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
		if continuesBelow(versionsIn(f.files, path), oldest) {
			older = append(older, path)
		}
	}
	return older
}

// nearby lists what may hold changes in a file's own folder, and for one at the top also in the docs.
func (f *finder) nearby(changelog string) (paths []string) {
	dirs := []string{filepath.Dir(changelog)}
	if dirs[0] == filepath.Clean(f.dir) {
		dirs = append(dirs, f.docsFolders()...)
	}
	for _, dir := range dirs {
		entries, _ := afero.ReadDir(f.files, dir)
		for _, entry := range entries {
			name := entry.Name()
			isText := entry.Mode().IsRegular() && (isTextName(name) || hasType(name, archiveTypes))
			if changesInName.MatchString(name) && !config.IsForeignFolder(name) && (isText || entry.IsDir()) {
				paths = append(paths, filepath.Join(dir, name))
			}
		}
	}
	return paths
}

// continuesBelow allows for a few higher versions, since a title may also be that of a dependency or of a newer file.
func continuesBelow(versions []version.Version, oldest version.Version) bool {
	lower := 0
	for _, v := range versions {
		if version.Compare(v, oldest) <= 0 {
			lower++
		}
	}
	return lower >= 2 && 5*lower >= 4*len(versions)
}

// versionsIn returns the versions in the titles of a file, or in the files of a folder and their names.
func versionsIn(files afero.Fs, path string) (versions []version.Version) {
	if isDir, _ := afero.IsDir(files, path); isDir { // listing a pipe would wait for a writer
		entries, _ := afero.ReadDir(files, path)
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
	for _, line := range heading.InText(text) {
		if v, ok := version.Parse(line.Version()); ok && !line.ByDate && isConvincing(line) {
			versions = append(versions, v)
		}
	}
	return versions
}

// isConvincing is false of a short sentence that ends in a number, such as "Name it 12.1".
func isConvincing(line heading.Line) bool {
	return line.IsSure() || line.IsDated() || !line.Wordy && !strings.Contains(line.Project, " ")
}
