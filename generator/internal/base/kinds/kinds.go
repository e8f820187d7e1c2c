// Package kinds says what the headings, tags and emoji of changelogs mean.
package kinds

import (
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

// Meaning is what a heading or a tag says about its notes.
type Meaning struct {
	Kinds    []string
	Breaking bool
}

// IsZero reports whether nothing is said.
func (m Meaning) IsZero() bool { return len(m.Kinds) == 0 && !m.Breaking }

// OfHeading reads the plain text of a heading. Its words decide, and failing those its emoji.
func OfHeading(title string) Meaning {
	words := Words(changeCount.ReplaceAllString(title, ""))
	phrase := strings.Join(words, " ")
	meaning := Meaning{Kinds: ofWords(words), Breaking: isBreaking(phrase)}
	if kind, known := phrases[phrase]; known {
		meaning.Kinds = []string{kind}
	}
	if phrase == "breaking change" {
		meaning.Kinds = nil // alone, "change" is the name of a kind
	}
	if meaning.Kinds == nil && !meaning.Breaking {
		meaning.Kinds = ofUnspaced(phrase)
	}
	if meaning.IsZero() {
		meaning, _ = OfEmoji(strings.TrimSpace(title))
		// In a heading the warning sign marks any type of notice.
		meaning.Breaking = meaning.Breaking && len(words) == 0
	}
	return meaning
}

// OfTag reads a tag such as BUGFIX, feat or CHANGE/BUGFIX. It is zero unless every part of it is known.
func OfTag(tag string) Meaning {
	var meaning Meaning
	for part := range strings.SplitSeq(strings.ToLower(tag), "/") {
		part = strings.TrimSpace(part)
		switch kind, known := tags[part]; {
		case known:
			meaning.Kinds = scan.AddOnce(meaning.Kinds, kind)
		case breakingTags[part]:
			meaning.Breaking = true
		default:
			return Meaning{}
		}
	}
	return meaning
}

// OfEmoji reads the emoji or :shortcode: that text starts with, and returns the text after it.
func OfEmoji(text string) (Meaning, string) {
	if text == "" || text[0] != ':' && text[0] <= unicode.MaxASCII {
		return Meaning{}, text
	}
	for _, entry := range emoji {
		for _, spelling := range entry.spellings {
			if rest, found := strings.CutPrefix(text, spelling); found {
				return Meaning{slices.Clone(entry.Kinds), entry.Breaking}, strings.TrimLeft(rest, "\ufe0f ")
			}
		}
	}
	return Meaning{}, text
}

// Words returns the lower-case words of a title, without punctuation, emoji and :shortcodes:.
func Words(title string) []string {
	var words []string
	for field := range strings.FieldsSeq(strings.ToLower(title)) {
		if name, rest, found := strings.Cut(field[1:], ":"); found && field[0] == ':' && name != "" {
			field = rest
		}
		field = conjunctions.Replace(field)
		words = append(words, strings.FieldsFunc(field, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })...)
	}
	return words
}

// ofWords finds the kinds of a title that consists of nothing but names of kinds: "Bug fixes and documentation"
// has two, and "Bug in the parser" none.
func ofWords(words []string) []string {
	var kinds []string
	for _, part := range strings.Split(strings.Join(words, " "), " and ") {
		kind, known := ofPart(strings.Fields(part))
		if !known {
			return nil
		}
		if kind != "" {
			kinds = scan.AddOnce(kinds, kind)
		}
	}
	if len(kinds) > 1 {
		kinds = slices.DeleteFunc(kinds, func(kind string) bool { return kind == notes.KindOther })
	}
	return kinds
}

// ofPart prefers the narrower of two words: "performance improvements" are no features.
func ofPart(words []string) (kind string, known bool) {
	strangers, participle := 0, false
	for _, word := range words {
		found, isKind := tags[word]
		switch {
		case fillers[word]:
		case !isKind:
			strangers++
		case breadth(found) < breadth(kind):
			kind, participle = found, word == "added" || word == "removed" || word == "deprecated"
		}
	}
	if kind == "" && slices.Contains(words, "new") && strangers <= 1 {
		return notes.KindFeature, true
	}
	return kind, strangers == 0 || strangers == 1 && (participle || namesPart(words))
}

// namesPart reports whether a title such as "Compiler bug fixes" starts with the part that its changes belong to.
func namesPart(words []string) bool {
	first := words[0]
	isVerb := strings.HasSuffix(first, "ed") || strings.HasSuffix(first, "ing")
	if tags[first] != "" || fillers[first] || unfinished[first] || isVerb {
		return false
	}
	return slices.ContainsFunc(words, func(word string) bool { return plurals[word] })
}

// breadth ranks the kinds that say little. It is -1 for any other, and highest for none.
func breadth(kind string) int {
	return slices.Index([]string{notes.KindBug, notes.KindFeature, notes.KindOther, ""}, kind)
}

// ofUnspaced reads a short title in a language without spaces.
func ofUnspaced(phrase string) []string {
	const longest = 12 * len("字")
	if len(phrase) > longest {
		return nil
	}
	for _, entry := range unspaced {
		if slices.ContainsFunc(strings.Fields(entry.words), func(word string) bool { return strings.Contains(phrase, word) }) {
			return []string{entry.kind}
		}
	}
	return nil
}

func isBreaking(phrase string) bool {
	if phrase == "major changes" || phrase == "upgrading" {
		return true
	}
	padded := " " + phrase + " "
	if strings.Contains(padded, " non breaking ") || strings.HasPrefix(phrase, "no ") {
		return false
	}
	return slices.ContainsFunc(breakingPhrases, func(part string) bool { return strings.Contains(padded, part) })
}
