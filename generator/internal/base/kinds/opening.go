package kinds

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// openings maps the verbs that a note may start with to its kind.
var openings = invert(map[string]string{
	notes.KindBug:           "fix,fixed,fixes,bugfix,hotfix,corrected,resolved",
	notes.KindFeature:       "add,added,adds,introduce,introduced,introduces,implement,implemented,implements",
	notes.KindDeprecation:   "deprecate,deprecated,deprecates",
	notes.KindRemoval:       "remove,removed,removes,drop,dropped,drops",
	notes.KindDocumentation: "document,documented",
})

// otherVerbs describe a change, but not of which kind.
var otherVerbs = set(`allow,allowed,avoid,bump,bumped,change,changed,disable,disabled,enable,enabled,improve,improved,
make,made,move,moved,prevent,rename,renamed,replace,replaced,restore,restored,revert,reverted,support,
switch,switched,update,updated,upgrade,upgraded`)

// housekeeping are the words after "Added" that show that it is no feature.
var housekeeping = set(`debug,warning,warnings,test,tests,comment,comments,missing,log,logging,doc,docs,documentation`)

// OfOpening returns the kind that the first word of a note gives, or nothing.
func OfOpening(text string) string {
	words := openingWords(text)
	if len(words) == 0 {
		return ""
	}
	kind := openings[words[0]]
	if kind == notes.KindFeature && slices.ContainsFunc(words[1:], func(word string) bool { return housekeeping[word] }) {
		return ""
	}
	return kind
}

// OpensChange reports whether a text starts with a verb that describes a change.
func OpensChange(text string) bool {
	words := openingWords(text)
	return len(words) > 0 && (openings[words[0]] != "" || otherVerbs[words[0]])
}

// openingWords returns the first few words in lower case, or none if the first is code or part of a longer name.
func openingWords(text string) []string {
	const count, enough = 4, 80
	words := strings.Fields(strings.ToLower(strings.TrimLeft(text[:min(len(text), enough)], "*_ \n")))
	words = words[:min(len(words), count)]
	for i, word := range words {
		words[i] = strings.TrimRight(word, "*_:,.")
	}
	return words
}
