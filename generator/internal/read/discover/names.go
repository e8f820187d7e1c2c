package discover

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/scan"
)

var (
	separators = strings.NewReplacer("-", "", "_", "", " ", "")

	usualStems   = strings.Fields("changelog changes history news releases releasenotes")
	usualFolders = strings.Fields("changelog changelogs releasenotes")
	// rarerNames are those of files and folders that only a search for the notes takes, since they often hold other things.
	rarerNames = strings.Fields("whatsnew relnotes versionhistory releasehistory changelist notes release versions")

	markdownTypes = []string{".md", ".markdown"}
	plainTypes    = []string{"", ".txt", ".mdx"}
	otherMarkups  = []string{".rst", ".adoc", ".asciidoc"}
	// archiveTypes end the names of files with old releases, such as CHANGELOG.old.
	archiveTypes = []string{".old", ".archive", ".legacy"}
	// Files of unreadTypes are found only so that the loader can say why they are not read.
	unreadTypes = []string{".org", ".rdoc", ".textile"}
)

// IsUsualFile reports whether a file's name, whatever its case and extension, is one that changelogs have.
func IsUsualFile(name string) bool { return slices.Contains(usualStems, plain(withoutType(name))) }

// IsUsualFolder reports whether a folder's name is one that folders of release notes have.
func IsUsualFolder(name string) bool { return slices.Contains(usualFolders, plain(name)) }

// suggestsNotes reports whether the name of a folder, or of a file less its extension, is one that release notes may have.
func suggestsNotes(name string) bool {
	return slices.Contains(usualStems, plain(name)) || IsUsualFolder(name) || slices.Contains(rarerNames, plain(name))
}

func plain(name string) string { return separators.Replace(strings.ToLower(name)) }

func withoutType(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }

// versionAtEnd matches what only looks like an extension: ChangeLog-1.4, VERSION-2.x.
var versionAtEnd = regexp.MustCompile(`\.\d+$|\d\.x$`)

// Extension returns that of a file's name in lower case, or "" if the name ends with a version.
func Extension(name string) string {
	if versionAtEnd.MatchString(name) {
		return ""
	}
	return strings.ToLower(filepath.Ext(name))
}

func hasType(name string, groups ...[]string) bool {
	return slices.Contains(slices.Concat(groups...), Extension(name))
}

// isTextName reports whether a file's extension is that of a markup that annals reads, or of plain text.
func isTextName(name string) bool { return hasType(name, markdownTypes, plainTypes, otherMarkups) }

// seriesName matches a usual name with a version after it, in lower case and without separators.
var seriesName = regexp.MustCompile(`^(` + strings.Join(usualStems, "|") + `)[.v]*\d`)

// isSeriesFile recognizes CHANGELOG-1.6.md and NEWS.1.md, but not a translation such as CHANGELOG-de.md.
func isSeriesFile(name string) bool { return seriesName.MatchString(plain(name)) }

var (
	// docsFolders hold a project's manual or its website.
	docsFolders = scan.Set("docs doc documentation website site www web content guide guides manual book dev-docs")
	// asideFolders hold other people's work, tests, examples, copies and packaging.
	asideFolders = scan.Set(`vendored vendors third-party thirdparty 3rdparty 3rd-party deps external extern contrib bundled subprojects pods
		test tests __tests__ e2e spec fixture fixtures __fixtures__ example examples sample samples demo demos playground
		bench benchmark benchmarks
		theme themes template templates static i18n locale locales translations versioned_docs blog
		build dist target venv debian packaging`)
)

// isAside reports whether a folder's name says that it holds none of the project's own notes.
func isAside(name string) bool {
	return config.IsForeignFolder(name) || asideFolders[strings.ToLower(name)]
}

func isDocs(name string) bool { return docsFolders[strings.ToLower(name)] }

// exampleNames are those of packages that nobody publishes, even where the manifest does not say so.
var exampleNames = scan.Set("example examples demo playground sandbox")

// helperWords show that a private package only serves the work on the others.
var helperWords = scan.Set(`test tests testing e2e fixture fixtures example examples demo playground sandbox
	bench benchmark benchmarks docs website`)

// isHelperName is true of test-helpers and e2e_suite.
func isHelperName(folder string) bool {
	words := strings.FieldsFunc(strings.ToLower(folder), func(r rune) bool { return r == '-' || r == '_' })
	return slices.ContainsFunc(words, func(word string) bool { return helperWords[word] })
}
