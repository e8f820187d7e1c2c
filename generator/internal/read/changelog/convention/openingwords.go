package convention

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/notes"
)

// openingWords gives a kind to the notes that no heading or tag has given one: "Fixed a leak", "parser: deprecate tabs".
var openingWords = Convention{Applies: isWrittenByHand, Finish: readOpeningWords}

func readOpeningWords(release *notes.Release) {
	for _, note := range release.Notes {
		if len(note.Kinds) > 0 {
			continue
		}
		text := note.Text
		if _, rest, found := strings.Cut(text, ":"); found && note.Component != "" && kinds.OfOpening(text) == "" {
			text = rest
		}
		// "Removed a noisy log line" takes nothing from users.
		kind := kinds.OfOpening(text)
		if kind != "" && (kind != notes.KindRemoval || note.ActionRequired || effect.Of(note) == effect.Removed) {
			note.Kinds = []string{kind}
		}
	}
}
