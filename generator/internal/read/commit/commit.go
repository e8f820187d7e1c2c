// Package commit turns tags into releases, and commits into notes.
package commit

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// Reader holds the settings for reading the commits of one checkout.
type Reader struct {
	// Name is the file of all positions.
	Name       string
	Repository forge.Repository
	Trackers   []config.Tracker
	// Skip matches the subjects that give no note.
	Skip []*regexp.Regexp
	// Emails holds the addresses of all authors and committers, in lower case.
	Emails map[string]bool
}

var internalSection = []string{notes.InternalSection}

// Notes returns a note for each unit that readers should know of, and their sections: one for each kind, then the
// internal changes.
func (r Reader) Notes(units []*Unit) (list []*notes.Note, sections []*notes.Section) {
	list = make([]*notes.Note, 0, len(units))
	var internal []*notes.Note
	for _, unit := range withoutReverted(units) {
		switch note := r.note(unit); {
		case note == nil:
		case len(note.Section) > 0:
			internal = append(internal, note)
		default:
			list = append(list, note)
		}
	}
	if sections = kinds.Group(list); len(internal) > 0 {
		sections = append(sections, &notes.Section{Path: internalSection})
	}
	return append(list, internal...), sections
}

// Release returns the release of a span, without notes. message is that of its tag, if it is annotated.
func (r Reader) Release(span *repo.Span, message string) *notes.Release {
	at := notes.Position{File: r.Name}
	release := &notes.Release{
		Version: span.Tag.Version.String(), Date: span.Tag.Date, Sections: []*notes.Section{{}},
		Repository: r.Repository.URL, Forge: r.Repository.Forge(), Source: at,
	}
	for _, base := range span.Bases {
		release.Bases = append(release.Bases, base.Tag.Version.String())
	}
	if len(release.Bases) > 0 {
		release.Previous, release.URL = release.Bases[0], r.Repository.Compare(span.Bases[0].Tag.Name, span.Tag.Name)
	}
	if text := bodyAsTyped(r.withoutEmails(prose(message, span.Tag))); text != "" {
		release.Sections[0].Prose = []notes.Prose{{Text: text, Source: at}}
	}
	return release
}

var signature = regexp.MustCompile(`(?mi)^(?:\w+(?:-\w+)*-by|cc): .*\n?`)

// prose returns what a tag's message says besides its own name.
func prose(message string, tag repo.Tag) string {
	message = strings.TrimSpace(signature.ReplaceAllString(message, ""))
	if first, rest, _ := strings.Cut(message, "\n"); onlyNames(first, tag) {
		return strings.TrimSpace(strings.TrimLeft(rest, "=\n"))
	}
	return message
}

var tagWords = scan.Set("release released version tag tagging chore for of the")

// onlyNames recognizes "v1.2.0", "Release 1.2.0" and "widget 1.2.0".
func onlyNames(line string, tag repo.Tag) bool {
	words := strings.FieldsFunc(strings.ToLower(line), func(r rune) bool { return strings.ContainsRune(" :()#", r) })
	words = slices.DeleteFunc(words, func(word string) bool { return tagWords[word] })
	at := slices.IndexFunc(words, func(word string) bool { return strings.Contains(word, strings.ToLower(tag.Version.String())) })
	return len(words) == 0 || at == len(words)-1 && at <= 1
}
