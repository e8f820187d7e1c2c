package markup

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// Reference is something in a note's text that names a thing elsewhere.
type Reference struct {
	Start, End int
	Type       ReferenceType
	// Scope is the owner/name before a number, or the prefix of a ticket.
	Scope string
	// ID is the number, hash or handle.
	ID string
}

// ReferenceType says what a Reference names.
type ReferenceType int

// The types of Reference.
const (
	Number       ReferenceType = iota // #123, GH-123, owner/name#123
	MergeRequest                      // !123
	Commit
	Handle
	Ticket // ABC-123
)

var referenceForms = []struct {
	Type ReferenceType
	// marker must be in a word for its pattern to be tried.
	marker  string
	pattern *regexp.Regexp
}{
	{Number, "#", regexp.MustCompile(`^([\w.-]+/[\w.-]+)?#([1-9]\d{0,8})$`)},
	{Number, "H-", regexp.MustCompile(`^()GH-([1-9]\d{0,8})$`)},
	{MergeRequest, "!", regexp.MustCompile(`^([\w.-]+/[\w.-]+)?!([1-9]\d{0,8})$`)},
	{Handle, "@", regexp.MustCompile(`^()@([A-Za-z0-9][\w-]{0,38})$`)},
	{Ticket, "-", regexp.MustCompile(`^([A-Z][A-Z0-9_]*)-(\d+)$`)},
}

// References finds the references in a run of Markdown text. Each is a whole word, so that `@scope/package`,
// `user@host` and `page#12` are none.
func References(text string) []Reference {
	var found []Reference
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && inWord(text[end]) {
			end++
		}
		if word := strings.TrimRight(text[start:end], ".!-"); len(word) > 1 {
			if reference, ok := readReference(word); ok && (reference.Type != Commit || start == 0 || text[start-1] != ':') {
				reference.Start, reference.End = start, start+len(word)
				found = append(found, reference)
			}
		}
		start = end
	}
	return found
}

// inWord counts \ and & as letters: `\#12` and `&#12;` are no references.
func inWord(b byte) bool {
	return scan.IsAlphanumeric(b) || strings.IndexByte(`#!@/._-\&=+`, b) >= 0
}

func readReference(word string) (Reference, bool) {
	if isCommit(word) {
		return Reference{Type: Commit, ID: word}, true
	}
	if word[0] != '@' && !scan.IsDigit(word[len(word)-1]) {
		return Reference{}, false
	}
	for _, form := range referenceForms {
		if !strings.Contains(word, form.marker) {
			continue
		}
		if match := form.pattern.FindStringSubmatch(word); match != nil {
			return Reference{Type: form.Type, Scope: match[1], ID: match[2]}, true
		}
	}
	return Reference{}, false
}

// isCommit wants digits and letters both, so that "defaced" and "20240101" are no hashes, nor is the key type ed25519.
func isCommit(word string) bool {
	return (7 <= len(word) && len(word) <= 12 || len(word) == 40) && scan.IsHex(word) &&
		scan.HasDigit(word) && strings.ContainsAny(word, "abcdef") && word != "ed25519"
}
