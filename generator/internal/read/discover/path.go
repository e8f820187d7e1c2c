package discover

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// suffixPattern matches the stage of a pre-release: -rc.1, beta2 or a1.
const suffixPattern = `(?:[-._]?(?:alpha|beta|rc|pre|preview|dev|post|milestone)(?:[-._]?\d+)*|[-.]?[abm]\d+)*`

var (
	// dottedVersion matches the 1.2.0-rc.1 of widget-v1.2.0-rc.1 and the 1.2 of NEWS.1.2, but nothing in 1.2.x.
	dottedVersion = regexp.MustCompile(`(?i)(?:^|[^.0-9a-z]|[a-z]\.)v?(\d+(?:\.\d+){1,4}` + suffixPattern + `)(?:$|[^.0-9a-z]|\.[a-wyz])`)
	// A lone number or a day is a version only where nothing else could be meant: excerpt-1.txt has none.
	loneVersion = regexp.MustCompile(`(?i)^(?:.*[-_ ])?v(\d+)$|^(?:release|version)[-_ ](\d+)$|^[a-z]+-(0\d\d)$`)
	// genericBeforeNumber finds where the version starts in ReleaseNotes4.12.
	genericBeforeNumber = regexp.MustCompile(`(?i)(notes|changelog|changes|release)(\d)`)
	dayVersion          = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)$`)

	// genericWords say what a file or folder holds, but not of which project.
	genericWords = strings.Fields(`changelog changelogs change log changes history news release releases releasenotes notes note relnotes
		draft drafts doc docs archive archives old older legacy map maps json krel md markdown data snapshot snapshots export exports
		github index readme unreleased next upcoming version versions v x alpha beta rc pre of for the`)
)

// Implied is the release of notes that name none: that of the file's path, or of --release.
type Implied struct {
	Product, Version string
	Origin           origin
}

type origin int

// What names an implied release.
const (
	fromNothing origin = iota
	FromFileName
	FromFolder
	FromFlag
)

// ImpliedBy returns the release that the name of a file, its folders or --release name, in that order.
func ImpliedBy(f File) Implied {
	if found := versionIn(Stem(f.Path), dayVersion); found != "" {
		return Implied{Version: found, Origin: FromFileName}
	}
	for _, folder := range slices.Backward(FoldersOf(f.Path)) {
		if found := versionIn(folder); found != "" {
			return Implied{Version: found, Origin: FromFolder}
		}
	}
	product, name := config.SplitProduct(f.release)
	if f.release == "" || name == config.AutoRelease {
		return Implied{}
	}
	if parsed, ok := version.Parse(name); ok {
		name = parsed.String()
	}
	return Implied{Product: product, Version: name, Origin: FromFlag}
}

// IsNamedLikeNotes reports whether the path alone says that a file is release notes.
func (f File) IsNamedLikeNotes() bool {
	name := strings.ToLower(Stem(f.Path))
	hasUsualName := IsUsualFile(filepath.Base(f.Path)) || strings.HasPrefix(name, "changelog") ||
		strings.HasPrefix(name, "release") && strings.Contains(name, "notes")
	if hasUsualName {
		return true
	}
	origin := ImpliedBy(f).Origin
	if origin == FromFileName {
		return Label(name) == "" || suggestsNotes(filepath.Base(filepath.Dir(f.Path)))
	}
	return origin == FromFolder && name != "readme" && Label(name) == ""
}

// versionIn finds the version in the name of a file or folder. A series stands for its first release.
func versionIn(name string, more ...*regexp.Regexp) string {
	if strings.EqualFold(name, notes.Unreleased) {
		return notes.Unreleased
	}
	if !scan.HasDigit(name) {
		return ""
	}
	name = genericBeforeNumber.ReplaceAllString(name, "$1-$2")
	for _, pattern := range append(more, dottedVersion, loneVersion) {
		match := pattern.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		parsed, ok := version.Parse(strings.Join(match[1:], ""))
		if !ok {
			continue
		}
		major, minor, twoParts := strings.Cut(parsed.Series(), ".")
		isCalendar := len(major) >= 4 || len(minor) > 1 && minor[0] == '0' // 2024.3, 24.04
		if twoParts && !isCalendar && parsed.String() == parsed.Series() {
			return parsed.String() + ".0"
		}
		return parsed.String()
	}
	return ""
}

// Stem is a file's name without its extension, which a version's last number is not.
func Stem(path string) string {
	name := filepath.Base(path)
	ext := filepath.Ext(name)
	if len(ext) > 1 && unicode.IsLetter(rune(ext[1])) {
		name = strings.TrimSuffix(name, ext)
	}
	return strings.TrimSuffix(name, ".tar")
}

// FoldersOf returns the names of the folders in the path of a file, the outermost first.
func FoldersOf(path string) []string {
	return slices.DeleteFunc(strings.Split(filepath.ToSlash(filepath.Dir(path)), "/"), func(name string) bool { return name == "." })
}

// Label is what a name says besides versions and generic words: "server" for CHANGELOG-server-1.2.
func Label(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return strings.Join(slices.DeleteFunc(words, func(word string) bool {
		letters := strings.Trim(word, "0123456789")
		return letters == "" || slices.Contains(genericWords, letters)
	}), "-")
}
