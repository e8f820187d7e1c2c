package github

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/notes"
)

// longestBody is where GitHub cuts a body. Tools that publish releases cut a little before it.
const longestBody = 125_000

// isCut reports whether a body ends at the limit, in whichever unit its publisher counted.
func isCut(body string) bool {
	const margin = 100
	isAtLimit := func(length int) bool { return longestBody-margin <= length && length <= longestBody }
	if len(body) < longestBody-margin {
		return false
	}
	return isAtLimit(len(body)) || isAtLimit(utf8.RuneCountInString(body)) || isAtLimit(len(utf16.Encode([]rune(body))))
}

// finishBody gives all that a body holds the release's line, since a JSON string has no lines of its own, and its line breaks.
func finishBody(release *notes.Release, source notes.Position) {
	release.Source = source
	for _, note := range release.Notes {
		note.Source, note.Text = source, markdown.KeepLineBreaks(note.Text)
	}
	for _, section := range release.Sections {
		for i, prose := range section.Prose {
			section.Prose[i].Source, section.Prose[i].Text = source, markdown.KeepLineBreaks(prose.Text)
		}
	}
	for i, advisory := range release.Advisories {
		release.Advisories[i].Source, release.Advisories[i].Text = source, markdown.KeepLineBreaks(advisory.Text)
	}
}
