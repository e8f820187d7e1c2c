// Package token splits the Markdown of a note into words and marks. All code that reads what a note says works on these.
package token

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// Token is a word or a punctuation mark. Dots, slashes and dashes inside a word belong to it.
type Token struct {
	Text, Lower string
	// Code is the span or block that holds the token, or nil. Its tokens share the pointer.
	Code *Code
	// Quoted is set for a word that stands alone in backticks or quotes.
	Quoted bool
	// Partial is set for a word that is only a part of a name, as in `--log-*` or `jobs_{ok,failed}`.
	Partial bool
	// Call is set for a word before "()", which gives no token.
	Call bool
	// Before says of a Newline what the next line is.
	Before Line
}

// Line is a type of line.
type Line int8

// A LoneWord may be an item of a list without bullets, or the end of a wrapped sentence.
const (
	Paragraph Line = iota + 1
	Item
	LoneWord
)

// Code is a code span or a fenced block.
type Code struct {
	Text  string
	Block bool
}

// The marks that stand for several spellings. A line break inside a sentence gives no Newline.
const (
	Stop    = "."
	Newline = "\n"
	Arrow   = "->"
)

// List is the tokens of a text.
type List []Token

// Word returns token i in lower case, or "" if there is none.
func (t List) Word(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].Lower
}

// Skip returns the first index from i on, going by step, whose token is not in the set.
func (t List) Skip(i, step int, skipped Set) int {
	for skipped[t.Word(i)] {
		i += step
	}
	return i
}

// HasAny reports whether one of the tokens is in the set.
func (t List) HasAny(words Set) bool {
	return slices.ContainsFunc(t, func(word Token) bool { return words[word.Lower] })
}

// Set holds words in lower case.
type Set = map[string]bool

// SetOf returns the words of a text, and more members, which may be white space.
func SetOf(words string, more ...string) Set {
	set := scan.Set(words)
	for _, word := range more {
		set[word] = true
	}
	return set
}

// IsVersion matches 1.2 and v1.2.3-rc.1.
func IsVersion(word string) bool {
	word = strings.TrimPrefix(word, "v")
	dot := strings.IndexByte(word, '.')
	return dot > 0 && scan.IsDigit(word[0]) && scan.IsDigit(word[dot-1]) && scan.IsDigit(ByteAt(word, dot+1))
}
