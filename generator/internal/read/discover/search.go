package discover

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/version"
)

var (
	// languageFolder matches de, pt-BR and zh_Hans.
	languageFolder = regexp.MustCompile(`^[a-z]{2}([-_][A-Za-z]{2,4})?$`)
	indexStems     = []string{"index", "_index", "readme"}

	// pathInText matches what may be the path of a file in a URL or a sentence.
	pathInText = regexp.MustCompile(`[\w.-]+(?:/[\w.-]+)+`)
)

const (
	maxSearchDepth = 6
	maxSearched    = 5000
	// minReleases is how many a file or a folder must seem to have, where its name and its place leave a doubt.
	minReleases = 3
)

// search returns the notes of a project that has none in the usual places, or "". packages are its packages' changelogs.
func (f *finder) search(packages []string) string {
	for _, pointer := range f.passed {
		if target := f.pointedTo(pointer); slices.Contains(packages, target) {
			return ""
		} else if target != "" {
			return target
		}
	}
	best, count := f.searchFolders(packages)
	if best != "" && !slices.ContainsFunc(packages, f.isRepeatedBy(best, count)) {
		return best
	}
	if debian := filepath.Join(f.dir, "debian", "changelog"); len(packages) == 0 && countReleases(f.files, debian) > 0 {
		return debian
	}
	return ""
}

// isRepeatedBy returns a test of whether a package's changelog has what some notes with count releases have.
// The docs of a monorepo often show the changelog of its main package.
func (f *finder) isRepeatedBy(notes string, count int) func(changelog string) bool {
	keys := map[string]bool{}
	for _, number := range versionsIn(f.files, notes) {
		keys[number.Key()] = true
	}
	return func(changelog string) bool {
		shared := slices.DeleteFunc(versionsIn(f.files, changelog), func(number version.Version) bool { return !keys[number.Key()] })
		return 4*len(shared) >= len(keys) && countReleases(f.files, changelog) >= count
	}
}

// isOutput reports whether a build wrote a folder, whose pages would pass for notes.
func isOutput(files afero.Fs, dir string) bool {
	found, _ := afero.Exists(files, filepath.Join(dir, config.RecordName))
	return found
}

// pointedTo returns the notes in this project that a file names, as a path or at the end of a URL.
func (f *finder) pointedTo(pointer string) string {
	text, _ := glance(f.files, pointer)
	for _, mention := range pathInText.FindAllString(string(text), 20) {
		parts := strings.Split(strings.TrimRight(mention, "."), "/")
		if !slices.ContainsFunc(parts, func(part string) bool { return suggestsNotes(withoutType(part)) }) {
			continue
		}
		for start := range parts {
			path := filepath.Join(f.dir, filepath.Join(parts[start:]...))
			if !slices.Contains(parts[start:], "..") && countReleases(f.files, path) >= minReleases {
				return path
			}
		}
	}
	return ""
}

// searchFolders returns the file or folder that seems to have the most releases. What lies at the top counts double.
// It looks into every folder at the top, and deep into those of the docs.
func (f *finder) searchFolders(packages []string) (best string, most int) {
	taken := map[string]bool{}
	for _, path := range packages {
		taken[path], taken[filepath.Dir(path)] = true, true
	}
	type place struct {
		path   string
		depth  int
		inDocs bool
	}
	consider := func(path string) {
		count, toBeat := countReleases(f.files, path), most
		if filepath.Dir(best) == filepath.Clean(f.dir) && filepath.Dir(path) != filepath.Dir(best) {
			toBeat *= 2
		}
		if count > toBeat && count >= minReleases {
			best, most = path, count
		}
	}
	queue := []place{{path: f.dir}}
	for searched := 0; len(queue) > 0 && searched < maxSearched; searched++ {
		at := queue[0]
		queue = queue[1:]
		entries, _ := afero.ReadDir(f.files, at.path)
		for _, entry := range entries {
			path, name := filepath.Join(at.path, entry.Name()), strings.ToLower(entry.Name())
			inDocs := at.inDocs || isDocs(name)
			switch {
			case taken[path]:
			case !entry.IsDir():
				if mayBeNotesFile(path) {
					consider(path)
				}
			case isAside(name), isOutput(f.files, path), at.inDocs && isTranslation(name):
			case suggestsNotes(name) && hasFilePerRelease(f.files, path):
				consider(path)
			case at.depth == 0 || inDocs && at.depth < maxSearchDepth:
				queue = append(queue, place{path, at.depth + 1, inDocs})
			}
		}
	}
	return best, most
}

func isTranslation(folder string) bool {
	return languageFolder.MatchString(folder) && !strings.HasPrefix(folder, "en")
}

// mayBeNotesFile is true of release-notes.md, and of release-notes/index.md.
func mayBeNotesFile(path string) bool {
	stem := strings.ToLower(withoutType(filepath.Base(path)))
	if slices.Contains(indexStems, stem) {
		stem = filepath.Base(filepath.Dir(path))
	}
	return suggestsNotes(stem) && isTextName(path)
}

// hasFilePerRelease reports whether a good part of a folder's entries are text files, or folders, named for versions.
func hasFilePerRelease(files afero.Fs, dir string) bool {
	entries, _ := afero.ReadDir(files, dir)
	count := 0
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() && versionInName.MatchString(name) || isTextName(name) && versionInName.MatchString(withoutType(name)) {
			count++
		} else if IsUsualFolder(filepath.Base(dir)) && isDatedPost(files, filepath.Join(dir, name)) {
			count++
		}
	}
	return count >= minReleases && 3*count >= len(entries)
}
