package search

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// The first letter of a key says what its row holds.
const (
	facetKey    = "f"
	nameKey     = "n"
	releasesKey = "r"
	spellingKey = "s"
	termKey     = "t"
)

// row is a line of the table. Its value is JSON.
type row struct{ key, value string }

// nameRows gives each name its pages, as kind, name, link and, for a user's type of subject, that type's title.
func nameRows(in Input) []row {
	titles := map[string]string{}
	for _, sort := range in.Subjects.Sorts {
		titles[sort.Slug] = sort.Title
	}
	pages := make(map[string][]byte, len(in.Targets))
	for _, target := range in.Targets {
		for _, name := range namesOf(target) {
			page := append(slices.Grow(pages[name], 64), ',', '[')
			page = appendStrings(page, target.Kind, target.Name, link(target.Path, ""), titles[target.Kind])
			pages[name] = append(page, ']')
		}
	}
	rows := make([]row, 0, len(pages))
	for name, list := range pages {
		rows = append(rows, row{nameKey + name, "[" + string(list[1:]) + "]"})
	}
	return rows
}

// namesOf returns a target's name without its sign, and the last part of product@1.2.0, owner/name#12 or a module's path.
func namesOf(target Target) []string {
	name := strings.TrimLeft(foldName(target.Name), "#@-")
	if last := name[strings.LastIndexAny(name, "#@/")+1:]; last != name && last != "" && (target.Kind != "dependency" || len(last) > 3) {
		return []string{name, last}
	}
	return []string{name}
}

func foldName(name string) string {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return fold(name)
		}
	}
	return strings.ToLower(name)
}
