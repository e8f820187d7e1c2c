package announce

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/notes"
)

var actionSection = []string{"Action required"}

// arrange returns the notes, the prose and the advisories of a release, with all that needs action first.
// A heading that is left with nothing under it is dropped.
func arrange(release *notes.Release) *notes.Release {
	out := &notes.Release{Repository: release.Repository, Forge: release.Forge, Advisories: release.Advisories}
	var flagged, others []*notes.Note
	for _, note := range release.Notes {
		if note = new(*note); note.ActionRequired {
			note.Section = actionSection
			flagged = append(flagged, note)
		} else {
			others = append(others, note)
		}
	}
	if isUngrouped(release) {
		kinds.Group(others)
	}
	if len(flagged) > 0 {
		out.Sections = []*notes.Section{{Path: actionSection}}
		// Notes without a heading would seem to stand under "Action required".
		for _, note := range others {
			if len(note.Section) == 0 {
				note.Section = []string{kinds.OtherTitle}
			}
		}
	}
	out.Notes = slices.Concat(flagged, others)
	used := map[string]bool{}
	for _, note := range others {
		used[pathKey(note.Section)] = true
	}
	for _, advisory := range release.Advisories {
		used[pathKey(advisory.Section)] = true
	}
	for _, section := range release.Sections {
		if len(section.Prose) > 0 || used[pathKey(section.Path)] {
			out.Sections = append(out.Sections, section)
		}
	}
	return out
}

func pathKey(path []string) string { return strings.Join(path, "\n") }

// isUngrouped reports whether the notes are one list, which no prose between them refers to.
func isUngrouped(release *notes.Release) bool {
	for _, section := range release.Sections {
		if slices.ContainsFunc(section.Prose, func(prose notes.Prose) bool { return prose.After > 0 }) {
			return false
		}
	}
	return !slices.ContainsFunc(release.Notes, func(note *notes.Note) bool { return len(note.Section) > 0 })
}

// tablesOf returns the parts of a release that a limit cuts first.
func tablesOf(release *notes.Release) *notes.Release {
	return &notes.Release{
		Repository: release.Repository, Forge: release.Forge, Dependencies: release.Dependencies, Downloads: release.Downloads,
	}
}
