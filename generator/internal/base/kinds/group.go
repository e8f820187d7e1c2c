package kinds

import (
	"slices"

	"github.com/annals/annals/generator/notes"
)

// OtherTitle is the heading of the notes that fit under no other.
const OtherTitle = "Other changes"

// groups are the headings for notes that come without any, in the order in which they are shown.
var groups = []struct {
	kind string
	path []string
}{
	{notes.KindSecurity, []string{"Security"}},
	{notes.KindRemoval, []string{"Removals"}},
	{notes.KindDeprecation, []string{"Deprecations"}},
	{notes.KindAPIChange, []string{"API changes"}},
	{notes.KindFeature, []string{"Features"}},
	{notes.KindBug, []string{"Bug fixes"}},
	{notes.KindPerformance, []string{"Performance"}},
	{notes.KindDocumentation, []string{"Documentation"}},
	{notes.KindOther, []string{OtherTitle}},
	{notes.KindCleanup, []string{"Maintenance"}},
	{notes.KindDependency, []string{"Dependencies"}},
}

// Group sorts notes by kind, gives each the section of its kind, and returns the sections.
// If no note has a kind, they stay one list.
func Group(list []*notes.Note) (sections []*notes.Section) {
	if !slices.ContainsFunc(list, func(note *notes.Note) bool { return len(note.Kinds) > 0 }) {
		return nil
	}
	members := make([][]*notes.Note, len(groups))
	for _, note := range list {
		at := groupOf(note.Kinds)
		members[at], note.Section = append(members[at], note), groups[at].path
	}
	for at, group := range groups {
		if len(members[at]) > 0 {
			sections = append(sections, &notes.Section{Path: group.path})
			list = list[copy(list, members[at]):]
		}
	}
	return sections
}

func groupOf(kinds []string) int {
	for at, group := range groups {
		if slices.Contains(kinds, group.kind) {
			return at
		}
	}
	return groupOf([]string{notes.KindOther})
}
