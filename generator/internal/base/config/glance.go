package config

import (
	"bytes"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/notes"
)

// glanceLength is how much of a file is looked at to tell whether it holds releases.
const glanceLength = 512 << 10

var (
	// numberInTitle matches 1.2, v3 and 2024-03-01, but not the end of an address or of a longer word.
	numberInTitle = regexp.MustCompile(`(?i)(?:^|[^/.\d])(\d+(?:\.\d+)+|\d{4}-\d\d-\d\d)|\b(?:v|version |release )(\d+(?:\.\d+)*)\b`)
	// versionInName matches 1.2.md, widget-v1.2.0.md and v3.md, but not the fragment 123.bugfix.1.rst.
	versionInName   = regexp.MustCompile(`(?i)\d+[._]\d+|(?:^|[-_])v\d+$|^\d{4}-\d\d-\d\d$`)
	unreleasedTitle = regexp.MustCompile(`(?i)unreleased|upcoming|v ?next`)
	// plainBullet matches a bullet without a link.
	plainBullet  = regexp.MustCompile(`(?m)^[-*] [^[\n/]+$`)
	emailInTitle = regexp.MustCompile(`<[^<>\s]+@[^<>\s]+>`)
)

// mayNameReleases is false for a file that only points to the notes or tells of a policy, and for a folder of fragments.
// What cannot be read is left for the loader to report.
func mayNameReleases(files afero.Fs, path string) bool {
	info, err := files.Stat(path)
	if err != nil || limits.Irregular(info) != nil || isSeriesFile(info.Name()) {
		return true
	}
	if info.IsDir() {
		return countInFolder(files, path, 0) > 0
	}
	text, err := glance(files, path)
	// RELEASES.md often lists the steps of a release.
	listsChanges := plainBullet.Match(text) && plain(withoutType(info.Name())) != "releases"
	isBlank := len(bytes.TrimSpace(text)) == 0
	return err != nil || isBlank || listsChanges || countTitles(text) > 0
}

// countReleases guesses how many releases a file or a folder has, to choose among several.
func countReleases(files afero.Fs, path string) int {
	if isDir, _ := afero.IsDir(files, path); isDir {
		return countInFolder(files, path, 0)
	}
	text, _ := glance(files, path)
	return countTitles(text)
}

func countInFolder(files afero.Fs, dir string, depth int) (count int) {
	const deepest, mostOpened = 3, 50
	entries, _ := afero.ReadDir(files, dir)
	for i, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case IsForeignFolder(name):
		case entry.IsDir() && depth < deepest:
			count += max(countInFolder(files, path, depth+1), len(versionInName.FindAllString(name, 1)))
		case versionInName.MatchString(withoutType(name)), hasType(name, []string{".json", ".zip", ".gz"}):
			count++
		case i >= mostOpened || isFragmentOrGuide(name) || entry.IsDir():
		case tellsOfChanges.MatchString(name) || hasLoneNumber(name):
			count += countReleases(files, path)
		default:
			count += len(versionsIn(files, path))
		}
	}
	return count
}

// hasLoneNumber is true of 2024.md and series-3.md, but not of 123.bugfix.md.
func hasLoneNumber(name string) bool {
	return strings.ContainsAny(name, "0123456789") && !strings.Contains(withoutType(name), ".")
}

// isFragmentOrGuide is true of 123.bugfix.rst, +name.feature and 5542.txt, and of what explains them.
func isFragmentOrGuide(name string) bool {
	stem := strings.ToLower(withoutType(name))
	first, _, isTyped := strings.Cut(stem, ".")
	isNumbered := len(first) > 0 && strings.Trim(first, "0123456789") == "" && (len(first) != len("2024") || isTyped)
	return isNumbered || !isTextName(name) || strings.HasPrefix(name, "+") || stem == "readme" || strings.Contains(stem, "template")
}

func glance(files afero.Fs, path string) ([]byte, error) {
	file, _, err := limits.Open(files, path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, glanceLength))
	return charset.Decode(data).Bytes, err
}

// countTitles counts the different releases that the lines of a text may be the titles of.
func countTitles(text []byte) int {
	seen := map[string]bool{}
	hasHeadings := bytes.Contains(text, []byte("\n##"))
	for line := range bytes.Lines(text) {
		title := titleOf(string(line), hasHeadings)
		if match := numberInTitle.FindStringSubmatch(title); match != nil {
			seen[match[1]+match[2]] = true
		} else if unreleasedTitle.MatchString(title) {
			seen[notes.Unreleased] = true
		}
	}
	return len(seen)
}

// titleOf returns a line up to its first address, or nothing if that is a sentence or the head of a commit's entry.
func titleOf(line string, amongHeadings bool) string {
	const few, several = 3, 10
	line, _, _ = strings.Cut(line[:min(len(line), 300)], "http")
	words := strings.Fields(line)
	switch {
	case len(words) == 0, emailInTitle.MatchString(line):
		return ""
	case line[0] == '#' || line[0] == '=':
		return line
	}
	isBullet := words[0] == "-" || words[0] == "*" || line[0] == '\t'
	mayBeSentence := amongHeadings || strings.HasSuffix(strings.TrimSpace(line), ".") || isBullet && !strings.Contains(line, "in release")
	isLink := isBullet && strings.HasSuffix(line, "](")
	if isLink || len(words) > several || len(words) > few && mayBeSentence {
		return ""
	}
	return line
}
