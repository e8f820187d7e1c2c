package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// spellings counts how often each name is written just so.
type spellings map[string]int

// unifyCase gives names that differ only in case their commonest spelling. It changes the notes,
// and returns those that it changed as they were.
func unifyCase(releases []*notes.Release) map[*notes.Note]notes.Note {
	authors, areas, components := spellings{}, spellings{}, spellings{}
	for _, release := range releases {
		for _, note := range release.Notes {
			authors.count(note.Authors...)
			areas.count(note.Areas...)
			components.count(note.Component)
		}
	}
	author, area, component := authors.replacements(), areas.replacements(), components.replacements()
	originals := map[*notes.Note]notes.Note{}
	for _, release := range releases {
		for _, note := range release.Notes {
			was := *note
			note.Authors, note.Areas = respell(note.Authors, author), respell(note.Areas, area)
			note.Component = cmp.Or(component[note.Component], note.Component)
			if !slices.Equal(note.Authors, was.Authors) || !slices.Equal(note.Areas, was.Areas) || note.Component != was.Component {
				originals[note] = was
			}
		}
	}
	return originals
}

func (s spellings) count(names ...string) {
	for _, name := range names {
		s[name]++
	}
}

// replacements leads from each rarer spelling to the commonest. In a tie lower case wins.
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

func respell(names []string, replacements map[string]string) []string {
	if !slices.ContainsFunc(names, func(name string) bool { return replacements[name] != "" }) {
		return names
	}
	respelt := slices.Clone(names)
	for i, name := range names {
		if usual := replacements[name]; usual != "" {
			respelt[i] = usual
		}
	}
	return union(nil, respelt)
}
