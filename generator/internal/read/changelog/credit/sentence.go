package credit

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// danglers are words that leave a sentence open, so that a reference after them is part of it.
var danglers = scan.Set(`a about after also an and are as at because before but by close closed closes fix fixed fixes fixing for
	from in including into is of on or per ref refs resolve resolved resolves revert reverted reverts see since than that the to
	until via when which with`)

// sentencePart counts the first units of a trailer that still belong to the sentence.
func sentencePart(text string, units []token) int {
	punctuation := countLeading(units, comma, stop, dash)
	if punctuation == len(units) {
		return punctuation
	}
	s := seam{text: text, before: text[:units[punctuation].start], rest: units[punctuation:], runsOn: punctuation == 0}
	s.numbers = countLeading(s.rest, wordPR, wordIssue, number, comma)
	switch {
	case s.startsWithLastWord():
		return 1 + sentencePart(text, units[1:])
	case s.startsWithObject():
		return punctuation + s.numbers + sentencePart(text, s.rest[s.numbers:])
	case s.startsWithNameOfCode():
		return 1
	case s.isAllSentence():
		return len(units)
	}
	return punctuation
}

// seam is the place where a sentence meets what may be its trailer.
type seam struct {
	text, before string
	rest         []token
	// runsOn says that no punctuation parts the two.
	runsOn bool
	// numbers counts the tokens of the list of numbers that rest starts with.
	numbers int
}

// startsWithLastWord is true of "fix a caching issue [#1](…)" and of "that was contributed by @a".
func (s seam) startsWithLastWord() bool {
	first := s.rest[0]
	isNoun := first.shape != number && s.text[first.start:first.end] != "PR"
	beforeLink := s.numbers > 1 && s.rest[1].mention.linked
	endsClause := first.shape == wordContributed && scan.LastWord(s.before) != ""
	return s.runsOn && (isNoun && beforeLink || endsClause)
}

// startsWithObject is true of "fix issue #1", "a follow-up to #1", "see also: #1" and "revert #1 (#2)".
func (s seam) startsWithObject() bool {
	switch {
	case s.numbers == 0:
		return false
	case dangles(s.before), endsWith(s.before, ":"):
		return true
	}
	ownNumberFollows := !endsWith(s.before, ")") && namesNumber(s.rest[s.numbers:])
	return s.runsOn && (s.rest[0].shape == wordIssue || ownNumberFollows)
}

// startsWithNameOfCode is true of "support for @layer in #1".
func (s seam) startsWithNameOfCode() bool {
	return s.runsOn && startWith(s.rest, author, wordIn) && dangles(s.before) && scan.LastWord(s.before) != "from"
}

// isAllSentence is true of "reported by @a" and of "call(@a)".
func (s seam) isAllSentence() bool {
	switch s.rest[0].shape {
	case wordBy:
		return !include(s.rest, number, group) && strings.HasSuffix(scan.LastWord(s.before), "ed")
	case group:
		return s.before != "" && scan.IsAlphanumeric(s.before[len(s.before)-1]) && !namesNumber(s.rest[:1])
	}
	return false
}

func dangles(text string) bool {
	word := scan.LastWord(text)
	return danglers[word] && (len(word) > 1 || endsWith(text, " a"))
}

func endsWith(text, suffix string) bool {
	return strings.HasSuffix(strings.TrimRight(text, " \t\n"), suffix)
}
