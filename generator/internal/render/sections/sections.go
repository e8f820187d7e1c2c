// Package sections groups what a release holds by the headings above it, for its page and for its Markdown.
package sections

import (
	"strings"

	"github.com/annals/annals/generator/notes"
)

// Section is all that stands directly under one heading. It only counts the notes, whose order is the release's.
type Section struct {
	Path, Anchors []string
	Prose         []notes.Prose
	NoteCount     int
	Downloads     []notes.DownloadTable
	Dependencies  []notes.Dependency
	Advisories    []notes.Advisory
}

// List is the sections of a release.
type List struct {
	// All starts with the one under the release's own heading, whose path is empty.
	All    []*Section
	byPath map[string]int
}

// Of groups the contents of a release.
func Of(release *notes.Release) *List {
	l := &List{All: []*Section{{}}, byPath: map[string]int{}}
	at := func(path []string) *Section {
		i := l.Index(path)
		return l.All[i]
	}
	for _, section := range release.Sections {
		s := at(section.Path)
		s.Anchors, s.Prose = append(s.Anchors, section.Anchors...), append(s.Prose, section.Prose...)
	}
	for _, note := range release.Notes {
		at(note.Section).NoteCount++
	}
	for _, table := range release.Downloads {
		s := at(table.Section)
		s.Downloads = append(s.Downloads, table)
	}
	for _, dependency := range release.Dependencies {
		s := at(dependency.Section)
		s.Dependencies = append(s.Dependencies, dependency)
	}
	for _, advisory := range release.Advisories {
		s := at(advisory.Section)
		s.Advisories = append(s.Advisories, advisory)
	}
	return l
}

// Index returns the position of a section in All, and adds the section if it is new.
func (l *List) Index(path []string) int {
	if len(path) == 0 {
		return 0
	}
	key := strings.Join(path, "\x00")
	if l.byPath[key] == 0 {
		l.byPath[key], l.All = len(l.All), append(l.All, &Section{Path: path})
	}
	return l.byPath[key]
}
