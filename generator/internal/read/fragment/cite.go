package fragment

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// cite gives a note the numbers in a text such as "12" or "#12, #13", as PRs or as issues.
func cite(note *notes.Note, refType, numbers string) {
	for _, digits := range words(numbers) {
		number := scan.Number(digits)
		isCited := func(ref notes.Ref) bool { return ref.ID == digits && ref.Repository == "" }
		switch {
		case number == 0 || slices.Contains(note.PRs, number):
		case refType == notes.RefPR:
			note.PRs = append(note.PRs, number)
		case !slices.ContainsFunc(note.Refs, isCited):
			note.Refs = append(note.Refs, notes.Ref{Type: refType, ID: digits})
		}
	}
}

// creditTo gives a note the handles in a text such as "@ada, @bo".
func creditTo(note *notes.Note, handles string) {
	for _, handle := range words(handles) {
		if !strings.Contains(handle, "@") { // an e-mail address is never published
			note.Authors = scan.AddOnce(note.Authors, handle)
		}
	}
}

func words(list string) []string {
	found := strings.Fields(strings.ReplaceAll(list, ",", " "))
	for i, word := range found {
		found[i] = strings.TrimLeft(word, "#@")
	}
	return found
}
