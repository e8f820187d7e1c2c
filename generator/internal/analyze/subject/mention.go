package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

// Mention is a place where a text names a subject, in bytes.
type Mention struct {
	Start, End int
	Subject    *Subject
}

// Mentions finds the given subjects in one run of plain text, or in the inside of one code span.
// They are in order and do not overlap: of two that start together, the longer stays.
func Mentions(text string, among []*Subject) []Mention {
	if len(among) == 0 {
		return nil
	}
	var found []Mention
	lower := token.LowerASCII(text)
	for _, s := range among {
		switch {
		case ignoresCase(s.Sort.Slug), s.Sort.Slug == Metric:
			for _, name := range append([]string{s.Name}, s.Aliases...) {
				found = appendMentions(found, lower, token.LowerASCII(name), s)
			}
		case s.Sort.Slug == Flag:
			found = appendMentions(found, text, s.Name, s)
			found = appendDashless(found, text, s)
		default:
			found = appendMentions(found, text, s.Name, s)
		}
	}
	slices.SortStableFunc(found, func(a, b Mention) int { return cmp.Or(a.Start-b.Start, b.End-a.End) })
	kept := found[:0]
	for _, mention := range found {
		if len(kept) == 0 || kept[len(kept)-1].End <= mention.Start {
			kept = append(kept, mention)
		}
	}
	return kept
}

func appendMentions(found []Mention, text, name string, s *Subject) []Mention {
	for from := 0; ; {
		i := strings.Index(text[from:], name)
		if i < 0 {
			return found
		}
		start, end := from+i, from+i+len(name)
		if s.standsAlone(text, start, end) {
			found = append(found, Mention{start, end, s})
		}
		from = end
	}
}

// appendDashless finds a flag written without its dashes: alone in a code span, or before the word "flag".
func appendDashless(found []Mention, text string, s *Subject) []Mention {
	name := strings.TrimPrefix(s.Name, "--")
	if !strings.Contains(name, "-") {
		return found
	}
	for _, mention := range appendMentions(nil, text, name, s) {
		if text == name || strings.HasPrefix(strings.TrimLeft(text[mention.End:], `"'`), " flag") {
			found = append(found, mention)
		}
	}
	return found
}

// standsAlone reports whether text[start:end] is not a part of a longer name.
func (s *Subject) standsAlone(text string, start, end int) bool {
	links := "-_./" // the marks by which a name of the sort may go on
	switch {
	case s.Sort.Title != "", s.Sort.Slug == CVE:
		links = "_"
	case s.Sort.Slug == Flag:
		links = "-_."
	case s.Sort.Slug == API && token.ByteAt(text, end) == '.':
		links = "-_" // batch/v1beta1.CronJob
	}
	before, after := token.ByteAt(text, start-1), token.ByteAt(text, end)
	startsInWord := scan.IsAlphanumeric(before) && (scan.IsAlphanumeric(text[start]) || text[start] == '-')
	endsInWord := scan.IsAlphanumeric(after) && scan.IsAlphanumeric(text[end-1])
	if startsInWord || endsInWord {
		return false
	}
	continuesLeft := strings.IndexByte(links, before) >= 0 && token.InWord(token.ByteAt(text, start-2))
	continuesRight := strings.IndexByte(links, after) >= 0 && scan.IsAlphanumeric(token.ByteAt(text, end+1))
	return !continuesLeft && !continuesRight
}
