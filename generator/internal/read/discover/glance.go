package discover

import (
	"bytes"
	"io"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
)

// glanceLength is how much of a file is read to decide whether it holds releases.
const glanceLength = 512 << 10

var (
	// versionInName matches 1.2.md, widget-v1.2.0.md, v3.md and 2026-12-10-boards.md, but not the fragment 123.bugfix.1.rst.
	versionInName = regexp.MustCompile(`(?i)\d+[._]\d+|(?:^|[-_])v\d+$|^\d{4}-\d\d-\d\d\b`)
	// plainBullet matches a bullet without a link.
	plainBullet = regexp.MustCompile(`(?m)^[-*] [^[\n/]+$`)
)

// mayNameReleases is false for a file that only points to the notes or describes a policy, and for a folder of fragments.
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
	return err != nil || isBlank || listsChanges || hasTitle(text)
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
	const maxDepth, maxOpened = 3, 50
	entries, _ := afero.ReadDir(files, dir)
	for i, entry := range entries {
		name, path := entry.Name(), filepath.Join(dir, entry.Name())
		switch {
		case config.IsForeignFolder(name):
		case entry.IsDir() && depth < maxDepth:
			count += max(countInFolder(files, path, depth+1), len(versionInName.FindAllString(name, 1)))
		case versionInName.MatchString(withoutType(name)), hasType(name, []string{".json", ".zip", ".gz"}):
			count++
		case i >= maxOpened || isFragmentOrGuide(name) || entry.IsDir():
		case isDatedPost(files, path):
			count += max(1, countReleases(files, path))
		case changesInName.MatchString(name) || hasLoneNumber(name):
			count += countReleases(files, path)
		default:
			count += len(versionsIn(files, path))
		}
	}
	return count
}

// hasLoneNumber is true of 2024.md and series-3.md, but not of 123.bugfix.md.
func hasLoneNumber(name string) bool {
	return scan.HasDigit(name) && !strings.Contains(withoutType(name), ".")
}

// isFragmentOrGuide is true of 123.bugfix.rst, +name.feature and 5542.txt, and of what explains them.
func isFragmentOrGuide(name string) bool {
	stem := strings.ToLower(withoutType(name))
	first, _, isTyped := strings.Cut(stem, ".")
	isNumbered := scan.IsDigits(first) && (len(first) != len("2024") || isTyped)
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

// countTitles counts the different releases that a text has headings for.
func countTitles(text []byte) int {
	seen := map[string]bool{}
	for _, line := range heading.InText(text) {
		seen[line.Version()] = true
	}
	return len(seen)
}

// hasTitle looks at the start of a text first, since that nearly always decides.
func hasTitle(text []byte) bool {
	return countTitles(text[:min(len(text), 2<<10)]) > 0 || countTitles(text) > 0
}

// datedMatter matches front matter that has a day, under a key such as date or publishedAt.
var datedMatter = regexp.MustCompile(`(?i)\A(---|\+\+\+)\r?\n(.*\n){0,20}?(date|pub\w+|createdAt) *[:=] *["']?\d{4}-\d\d-\d\d`)

// isDatedPost reports whether a file is a post that has its day in its front matter, and not in its name.
func isDatedPost(files afero.Fs, path string) bool {
	if !hasType(path, []string{".md", ".mdx", ".markdown"}) {
		return false
	}
	text, _ := glance(files, path)
	return datedMatter.Match(text)
}
