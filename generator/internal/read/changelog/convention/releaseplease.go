package convention

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// releasePlease lists a breaking change a second time without its commit. That copy does not show that its number,
// linked as an issue, is a PR.
var releasePlease = Convention{Finish: retypeBreaking}

func retypeBreaking(release *notes.Release) {
	if forge.Of(release).NumbersApart() || !slices.ContainsFunc(release.Notes, mayBeCopy) {
		return
	}
	prs := map[int]bool{}
	for _, note := range release.Notes {
		for _, number := range note.PRs {
			prs[number] = true
		}
	}
	for _, note := range release.Notes {
		if mayBeCopy(note) && prs[scan.Number(note.Refs[0].ID)] {
			note.PRs, note.Refs = []int{scan.Number(note.Refs[0].ID)}, nil
		}
	}
}

// mayBeCopy reports whether a note needs action, and links one issue of its repository and nothing else.
func mayBeCopy(note *notes.Note) bool {
	if !note.ActionRequired || len(note.PRs) > 0 || len(note.Refs) != 1 {
		return false
	}
	ref := note.Refs[0]
	return ref.Type == notes.RefIssue && ref.Repository == "" && ref.URL != ""
}
