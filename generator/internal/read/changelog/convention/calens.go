package convention

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// calens, restic's tool, opens each note with its type and its first number: "Bugfix #2034: Close the file".
var calens = Convention{Applies: isWrittenByHand, Finish: readTypeAndNumber}

var typeAndNumber = regexp.MustCompile(`^([A-Z][a-z]+) #(\d{1,9}): `)

func readTypeAndNumber(release *notes.Release) {
	for _, note := range release.Notes {
		match := scan.MatchIf(strings.Contains(note.Text[:min(len(note.Text), 20)], " #"), typeAndNumber, note.Text)
		if match == nil || match[1] == "Revert" || kinds.OfTag(match[1]).IsZero() {
			continue
		}
		if len(note.Kinds) == 0 {
			note.Kinds = kinds.OfTag(match[1]).Kinds
		}
		isNumber := func(ref notes.Ref) bool { return ref.ID == match[2] }
		if !slices.Contains(note.PRs, scan.Number(match[2])) && !slices.ContainsFunc(note.Refs, isNumber) {
			note.Refs = append(slices.Clip(note.Refs), notes.Ref{Type: notes.RefIssue, ID: match[2]})
		}
	}
}
