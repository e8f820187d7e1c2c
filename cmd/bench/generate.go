package main

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// A writer fills a folder with generated notes, as Markdown in Kubernetes' style with a file for each series.
type writer func(dir string) error

// maker generates histories from a real one. In an era, versions and PRs are shifted past those of the era before
// and a third of the words are swapped, the same way in every note, so that backports still read alike.
type maker struct {
	releases []*notes.Release
	notes    []*notes.Note
	words    []string
	// majors and prs are the shifts from one era to the next.
	majors, prs int
}

// newMaker uses the product with the most releases.
func newMaker(releases []*notes.Release) *maker {
	m, byProduct := &maker{}, map[string][]*notes.Release{}
	for _, release := range releases {
		if byProduct[release.Product] = append(byProduct[release.Product], release); len(byProduct[release.Product]) > len(m.releases) {
			m.releases = byProduct[release.Product]
		}
		major, _ := splitMajor(release.Version)
		m.majors = max(m.majors, major+1)
	}
	m.notes = allNotes(releases)
	words := map[string]bool{}
	for _, note := range m.notes {
		for _, number := range note.PRs {
			m.prs = max(m.prs, number)
		}
		for word := range strings.SplitSeq(note.Text, " ") {
			if isPlainWord(word) {
				words[word] = true
			}
		}
	}
	m.words = slices.Sorted(maps.Keys(words))
	return m
}

func isPlainWord(word string) bool {
	return len(word) >= 4 && !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

func splitMajor(number string) (major int, rest string) {
	rest = strings.TrimLeft(number, "0123456789")
	major, _ = strconv.Atoi(strings.TrimSuffix(number, rest))
	return major, rest
}

func (m *maker) version(number string, era int) string {
	major, rest := splitMajor(number)
	return strconv.Itoa(major+era*m.majors) + rest
}

func (m *maker) text(text string, era int) string {
	const stride = 7919 // a prime, so that each era swaps in other words
	words := strings.Split(text, " ")
	for i, word := range words {
		if at, plain := slices.BinarySearch(m.words, word); era > 0 && plain && (at+era)%3 == 0 {
			words[i] = m.words[(at+era*stride)%len(m.words)]
		}
	}
	return strings.Join(words, " ")
}

// repeated writes the history once for each era.
func (m *maker) repeated(eras int) writer {
	return func(dir string) error {
		for era := range eras {
			files := changelogs{}
			for _, release := range m.releases {
				m.writeRelease(files.begin(m.version(release.Version, era)), release, era)
			}
			if err := files.write(dir); err != nil {
				return err
			}
		}
		return nil
	}
}

func (m *maker) writeRelease(file *strings.Builder, release *notes.Release, era int) {
	if release.Previous != "" {
		fmt.Fprintf(file, "\n## Changelog since v%s\n", m.version(release.Previous, era))
	}
	section := ""
	for i, note := range release.Notes {
		if title := sectionTitle(note); i == 0 || title != section {
			section = title
			fmt.Fprintf(file, "\n## %s\n\n", title)
		}
		prs := slices.Clone(note.PRs)
		for j := range prs {
			prs[j] += era * m.prs
		}
		writeNote(file, m.text(note.Text, era), prs, note)
	}
	heading := "\n## Dependencies\n\n### Changed\n"
	for _, dependency := range release.Dependencies {
		if dependency.From != "" && dependency.To != "" {
			fmt.Fprintf(file, "%s- %s: %s → %s\n", heading, dependency.Name, dependency.From, dependency.To)
			heading = ""
		}
	}
}

func sectionTitle(note *notes.Note) string {
	if len(note.Section) == 0 {
		return "Changes"
	}
	return note.Section[len(note.Section)-1]
}

// shaped writes releases, ten to a series, whose every note has a PR of its own.
func (m *maker) shaped(releases, notesEach int) writer {
	return func(dir string) error {
		files := changelogs{}
		for release := releases - 1; release >= 0; release-- {
			file := files.begin(fmt.Sprintf("1.%d.%d", release/10, release%10))
			file.WriteString("\n## Changes\n\n")
			for i := release * notesEach; i < (release+1)*notesEach; i++ {
				note := m.notes[i%len(m.notes)]
				writeNote(file, m.text(note.Text, i/len(m.notes)), []int{i + 1}, note)
			}
		}
		return files.write(dir)
	}
}

func writeNote(file *strings.Builder, text string, prs []int, note *notes.Note) {
	file.WriteString("- " + strings.ReplaceAll(text, "\n", "\n  "))
	var links []string
	for _, number := range prs {
		links = append(links, fmt.Sprintf("[#%d](https://github.com/example/generated/pull/%[1]d)", number))
	}
	for _, author := range note.Authors {
		links = append(links, fmt.Sprintf("[@%s](https://github.com/%[1]s)", author))
	}
	if len(prs) > 0 {
		// After a block of code or a nested list, the trailer needs a paragraph of its own.
		if strings.Contains(text, "\n") {
			file.WriteString("\n\n ")
		}
		fmt.Fprintf(file, " (%s)", strings.Join(links, ", "))
		if len(note.SIGs) > 0 {
			fmt.Fprintf(file, " [SIG %s]", strings.ReplaceAll(strings.Join(note.SIGs, ", "), "-", " "))
		}
	}
	file.WriteString("\n")
}

// changelogs holds a file for each series.
type changelogs map[string]*strings.Builder

func (c changelogs) begin(number string) *strings.Builder {
	parsed, _ := version.Parse(number)
	if c[parsed.Series()] == nil {
		c[parsed.Series()] = new(strings.Builder)
	}
	fmt.Fprintf(c[parsed.Series()], "\n# v%s\n", number)
	return c[parsed.Series()]
}

func (c changelogs) write(dir string) error {
	for series, text := range c {
		if err := writeFile(filepath.Join(dir, "CHANGELOG-"+series+".md"), text.String()); err != nil {
			return err
		}
	}
	return nil
}
