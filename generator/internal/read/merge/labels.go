package merge

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/notes"
)

var (
	jsonOnly      = diag.Define("json-only", diag.Warning)
	markdownOnly  = diag.Define("markdown-only", diag.Info)
	authorDiffers = diag.Define("json-author", diag.Warning)
)

// addKrel adds the labels in krel's JSON to the notes that another source has supplied, and reports where the two differ.
func (m *merger) addKrel() {
	byPR := map[int][]*notes.Note{}
	for _, note := range m.draft.release.Notes {
		for _, pr := range note.PRs {
			byPR[pr] = append(byPR[pr], note)
		}
	}
	var missing, otherAuthor []*notes.Note
	listed := map[int]bool{}
	for _, p := range m.parts[format.Labels] {
		m.draft.addFacts(p.Release)
		entries := copyNotes(p.Notes)
		for i, hidden := range m.corrections.apply(entries, p) {
			entry := entries[i]
			if len(entry.PRs) == 0 {
				continue
			}
			matching := byPR[entry.PRs[0]]
			for _, note := range matching {
				addLabels(note, entry)
			}
			if matching == nil && !hidden && !listed[entry.PRs[0]] {
				missing = append(missing, entry)
			} else if len(matching) == 1 && contradictsAuthor(matching[0], entry) {
				otherAuthor = append(otherAuthor, entry)
			}
			listed[entry.PRs[0]] = listed[entry.PRs[0]] || !hidden
		}
	}
	unlisted := slices.DeleteFunc(slices.Clone(m.draft.release.Notes), func(note *notes.Note) bool {
		return len(note.PRs) != 1 || listed[note.PRs[0]]
	})
	if m.includeJSONOnly {
		m.addEntries(missing)
		missing = nil
	}
	m.reportNotes(jsonOnly, missing, "left out what only the JSON of %s has: %s",
		"Add the notes to the Markdown, or set include_json_only = true under [krel] in annals.toml.")
	m.reportNotes(authorDiffers, otherAuthor, "the JSON and the Markdown of %s name different authors for %s",
		"Correct one of them. The Markdown's author is shown.")
	m.reportNotes(markdownOnly, unlisted, "the JSON of %s lacks or hides notes that the Markdown has: %s", "")
}

func contradictsAuthor(note, entry *notes.Note) bool {
	return len(note.PRs) == 1 && len(note.Authors) > 0 && len(entry.Authors) > 0 &&
		!slices.ContainsFunc(note.Authors, func(author string) bool { return strings.EqualFold(author, entry.Authors[0]) })
}

// reportNotes makes one diagnostic for all the notes of the release that have one fault.
func (m *merger) reportNotes(code diag.Code, list []*notes.Note, message, fix string) {
	const shown = 5
	if len(list) == 0 {
		return
	}
	var prs []string
	for _, note := range list {
		prs = append(prs, "#"+strconv.Itoa(note.PRs[0]))
	}
	at := list[0].Source
	problem := code.At(cmp.Or(m.paths[at.File], at.File), at.Line, message, m.draft.release.Version, lists.Some(prs, shown))
	m.diagnostics = append(m.diagnostics, problem.WithFix("%s", fix))
}
