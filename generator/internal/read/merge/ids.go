package merge

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

// noteKey is the same for a note and its repeats.
type noteKey struct{ text, component, prs string }

// keyOf identifies a note by its references and its text, ignoring differences in white space.
func keyOf(note *notes.Note) noteKey {
	var prs []byte
	numbers := slices.Clone(note.PRs)
	slices.Sort(numbers)
	for _, number := range numbers {
		prs = append(strconv.AppendInt(prs, int64(number), 10), ' ')
	}
	for _, ticket := range note.Tickets {
		prs = append(append(prs, ticket...), ' ')
	}
	for _, ref := range note.Refs {
		if ref.Type == notes.RefPR {
			prs = append(prs, ref.Repository+"#"+ref.ID+" "...)
		}
	}
	return noteKey{oneLine(note.Text), strings.ToLower(note.Component), string(prs)}
}

func oneLine(text string) string {
	if !strings.Contains(text, "\n") && !strings.Contains(text, "  ") {
		return text
	}
	return strings.Join(strings.Fields(text), " ")
}

// assignIDs gives the notes their ids, which depend on nothing but the release, the PR and, without a PR, the text.
func assignIDs(release *notes.Release) {
	prefix := notes.Unreleased
	if release.Version != notes.Unreleased {
		prefix = "v" + strings.NewReplacer("!", "_", "+", "_", "~", "-").Replace(strings.ToLower(release.Version))
	}
	if product := urls.Slug(release.Product); product != "" {
		prefix = product + "-" + prefix // notes of several products share the pages of PRs and authors
	}
	uses := make(map[string]int, len(release.Notes))
	for _, note := range release.Notes {
		if len(note.PRs) > 0 {
			note.ID = prefix + "-pr" + strconv.Itoa(note.PRs[0])
		} else {
			key := keyOf(note)
			sum := sha256.Sum256([]byte(key.component + "\n" + key.prs + "\n" + key.text))
			note.ID = prefix + "-n" + hex.EncodeToString(sum[:4])
		}
		if uses[note.ID]++; uses[note.ID] > 1 {
			note.ID += "-" + strconv.Itoa(uses[note.ID])
		}
	}
}
