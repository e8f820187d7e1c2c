package config

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"
)

var (
	// docsFolders are those at the top of a project that hold its manual or its website.
	docsFolders = strings.Fields("docs doc documentation website site www web content guide guides manual book dev-docs")
	// sideFolders hold copies, samples and other people's work.
	sideFolders = strings.Fields("test tests examples example fixtures themes theme templates deps external extern contrib " +
		"third-party thirdparty i18n locale locales translations versioned_docs blog build dist target")
	// languageFolder matches de, pt-BR and zh_Hans.
	languageFolder = regexp.MustCompile(`^[a-z]{2}([-_][A-Za-z]{2,4})?$`)
	indexStems     = []string{"index", "_index", "readme"}

	// pathInText matches what may be the path of a file in an address or a sentence.
	pathInText = regexp.MustCompile(`[\w.-]+(?:/[\w.-]+)+`)
)

const (
	deepestSearch = 6
	mostSearched  = 5000
	// fewestReleases is how many a file or a folder must seem to have, where its name and its place leave a doubt.
	fewestReleases = 3
)

// search returns the notes of a project that has none in the usual places. pointers have usual names but no releases.
func (f *finder) search(pointers []string) []string {
	var members []string
	mostOfMembers := 0
	for _, member := range f.memberFolders() {
		for _, path := range f.usualIn(member, markdownTypes, plainTypes, otherMarkups) {
			members, mostOfMembers = append(members, path), max(mostOfMembers, countReleases(f.files, path))
		}
	}
	for _, pointer := range pointers {
		if target := f.pointedTo(pointer); slices.Contains(members, target) {
			return members
		} else if target != "" {
			return []string{target}
		}
	}
	if best, count := f.searchFolders(); count > mostOfMembers {
		return []string{best}
	}
	if debian := filepath.Join(f.dir, "debian", "changelog"); len(members) == 0 && countReleases(f.files, debian) > 0 {
		return []string{debian}
	}
	return members
}

// memberFolders returns those of a workspace. Without a manifest, any folder at the top may be a package.
func (f *finder) memberFolders() []string {
	if members := workspaceMembers(f.files, f.dir); len(members) > 0 {
		return members
	}
	return slices.DeleteFunc(subfolders(f.files, f.dir), func(path string) bool {
		name := strings.ToLower(filepath.Base(path))
		return isAside(name) || f.isOutput(path) || slices.Contains(docsFolders, name) || SuggestsNotes(name)
	})
}

// isAside reports whether a folder, named in lower case, holds nothing of the project's own notes.
func isAside(name string) bool {
	return IsForeignFolder(name) || slices.Contains(sideFolders, name) || name == "debian"
}

// isOutput reports whether a build wrote a folder, whose pages would pass for notes.
func (f *finder) isOutput(dir string) bool {
	found, _ := afero.Exists(f.files, filepath.Join(dir, RecordName))
	return found
}

// pointedTo returns the notes in this project that a file names, as a path or at the end of an address.
func (f *finder) pointedTo(pointer string) string {
	text, _ := glance(f.files, pointer)
	for _, mention := range pathInText.FindAllString(string(text), 20) {
		parts := strings.Split(strings.TrimRight(mention, "."), "/")
		if !slices.ContainsFunc(parts, func(part string) bool { return SuggestsNotes(withoutType(part)) }) {
			continue
		}
		for start := range parts {
			path := filepath.Join(f.dir, filepath.Join(parts[start:]...))
			if !slices.Contains(parts[start:], "..") && countReleases(f.files, path) >= fewestReleases {
				return path
			}
		}
	}
	return ""
}

// searchFolders returns the file or folder that seems to have the most releases. What lies at the top counts double.
// It looks into every folder at the top, and deep into those of the docs.
func (f *finder) searchFolders() (best string, most int) {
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
		if count > toBeat && count >= fewestReleases {
			best, most = path, count
		}
	}
	queue := []place{{path: f.dir}}
	for searched := 0; len(queue) > 0 && searched < mostSearched; searched++ {
		at := queue[0]
		queue = queue[1:]
		entries, _ := afero.ReadDir(f.files, at.path)
		for _, entry := range entries {
			path, name := filepath.Join(at.path, entry.Name()), strings.ToLower(entry.Name())
			inDocs := at.inDocs || slices.Contains(docsFolders, name)
			switch {
			case !entry.IsDir():
				if mayBeNotesFile(path) {
					consider(path)
				}
			case isAside(name), f.isOutput(path), at.inDocs && isTranslation(name):
			case SuggestsNotes(name) && hasFilePerRelease(f.files, path):
				consider(path)
			case at.depth == 0 || inDocs && at.depth < deepestSearch:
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
	return SuggestsNotes(stem) && isTextName(path)
}

// hasFilePerRelease reports whether a good part of a folder's entries are text files, or folders, named for versions.
func hasFilePerRelease(files afero.Fs, dir string) bool {
	entries, _ := afero.ReadDir(files, dir)
	count := 0
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() && versionInName.MatchString(name) || isTextName(name) && versionInName.MatchString(withoutType(name)) {
			count++
		}
	}
	return count >= fewestReleases && 3*count >= len(entries)
}
