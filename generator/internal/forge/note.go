package forge

import (
	"slices"
	"strconv"

	"github.com/annals/annals/generator/notes"
)

// IsOwnPR reports whether ref only gives the address of one of the note's own PRs.
func IsOwnPR(note *notes.Note, ref notes.Ref) bool {
	number, _ := strconv.Atoi(ref.ID)
	return ref.Type == notes.RefPR && ref.Repository == "" && slices.Contains(note.PRs, number)
}

// PullRequestOf gives the address that a note states for one of its PRs, or else the usual one.
func PullRequestOf(note *notes.Note, repository string, number int) string {
	id := strconv.Itoa(number)
	for _, ref := range note.Refs {
		if ref.ID == id && ref.URL != "" && IsOwnPR(note, ref) {
			return ref.URL
		}
	}
	return Repository(repository).PullRequest(id)
}
