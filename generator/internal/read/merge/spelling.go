package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// spellings counts the uses of each exact spelling.
type spellings map[string]int

// UnifyCase gives names that differ only in case their most common spelling. It replaces the notes that change with
// copies.
func UnifyCase(releases []*notes.Release) {
	authors, areas, components := spellings{}, spellings{}, spellings{}
	for _, release := range releases {
		for _, note := range release.Notes {
			authors.count(note.Authors...)
			areas.count(note.Areas...)
			if note.Component != "" {
				components.count(note.Component)
			}
		}
	}
	author, area, component := authors.replacements(), areas.replacements(), components.replacements()
	if len(author)+len(area)+len(component) == 0 {
		return
	}
	for _, release := range releases {
		release.Notes = slices.Clone(release.Notes)
		for i, note := range release.Notes {
			if hasRare(note.Authors, author) || hasRare(note.Areas, area) || component[note.Component] != "" {
				respelt := *note
				respelt.Authors, respelt.Areas = respell(note.Authors, author), respell(note.Areas, area)
				respelt.Component = cmp.Or(component[note.Component], note.Component)
				release.Notes[i] = &respelt
			}
		}
	}
}

func (s spellings) count(names ...string) {
	for _, name := range names {
		s[name]++
	}
}

// replacements maps each rarer spelling to the most common one. In a tie, lower case wins.
func (s spellings) replacements() map[string]string {
	best := make(map[string]string, len(s))
	for name, count := range s {
		key := strings.ToLower(name)
		if rival, found := best[key]; !found || count > s[rival] || count == s[rival] && name > rival {
			best[key] = name
		}
	}
	replacements := map[string]string{}
	for name := range s {
		if usual := best[strings.ToLower(name)]; usual != name {
			replacements[name] = usual
		}
	}
	return replacements
}

func hasRare(names []string, replacements map[string]string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return replacements[name] != "" })
}

func respell(names []string, replacements map[string]string) (respelt []string) {
	seen := map[string]bool{}
	for _, name := range names {
		if name = cmp.Or(replacements[name], name); !seen[name] {
			seen[name], respelt = true, append(respelt, name)
		}
	}
	return respelt
}
