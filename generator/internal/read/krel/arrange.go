package krel

import (
	"maps"
	"slices"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"

	"github.com/annals/annals/generator/notes"
)

const (
	byKind        = "Changes by Kind"
	urgent        = "Urgent Upgrade Notes"
	uncategorized = "Uncategorized"
)

type heading struct{ title, kind string }

// headings lists the sections under "Changes by Kind", in order. A note goes into the first that has one of its kinds.
var headings = []heading{
	{"Deprecation", notes.KindDeprecation},
	{"API Change", notes.KindAPIChange},
	{"Feature", notes.KindFeature},
	{"Design", "design"},
	{"Documentation", notes.KindDocumentation},
	{"Failing Test", notes.KindFailingTest},
	{"Bug or Regression", notes.KindBug},
	{"Other (Cleanup or Flake)", notes.KindCleanup},
}

// Arrange puts each note in the section that krel would, and returns the sections in order. It changes the notes.
func Arrange(list []*notes.Note) []*notes.Section {
	paths := map[string][]string{}
	for _, note := range list {
		note.Section = sectionOf(note)
		paths[note.Section[len(note.Section)-1]] = note.Section
	}
	var sections []*notes.Section
	for _, title := range slices.Sorted(maps.Keys(paths)) {
		sections = append(sections, &notes.Section{Path: paths[title]})
	}
	slices.SortStableFunc(sections, func(a, b *notes.Section) int { return rank(a.Path) - rank(b.Path) })
	return sections // the loader adds parents
}

// rank orders the kinds. Those without a section in krel, such as dependency, come first.
func rank(path []string) int {
	switch title := path[len(path)-1]; title {
	case urgent:
		return -2
	case uncategorized:
		return len(headings)
	default:
		return slices.IndexFunc(headings, func(h heading) bool { return h.title == title })
	}
}

// sectionOf puts a note that needs action among the urgent ones, unless krel has already filed it by kind, as it does with
// a note of several kinds.
func sectionOf(note *notes.Note) []string {
	if note.ActionRequired && !slices.Contains(note.Section, byKind) {
		return []string{urgent}
	}
	for _, heading := range headings {
		if slices.Contains(note.Kinds, heading.kind) {
			return []string{byKind, heading.title}
		}
	}
	if len(note.Kinds) == 0 || note.Kinds[0] == notes.KindOther {
		return []string{byKind, uncategorized}
	}
	return []string{byKind, cases.Title(language.English).String(note.Kinds[0])}
}
