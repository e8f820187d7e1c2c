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

// finishBody places all of a body at the release's line, since a JSON string has no lines of its own.
// With hardBreaks each newline is kept as a break, as GitHub and Gitea show it.
func finishBody(release *notes.Release, source notes.Position, hardBreaks bool) {
	shown := func(text string) string { return text }
	if hardBreaks {
		shown = markdown.KeepLineBreaks
	}
	release.Source = source
	for _, note := range release.Notes {
		note.Source, note.Text = source, shown(note.Text)
	}
	for _, section := range release.Sections {
		for i, prose := range section.Prose {
			section.Prose[i].Source, section.Prose[i].Text = source, shown(prose.Text)
		}
	}
	for i, advisory := range release.Advisories {
		release.Advisories[i].Source, release.Advisories[i].Text = source, shown(advisory.Text)
	}
}
