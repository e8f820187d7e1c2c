package version

import (
	"cmp"
	"slices"
	"strings"
)

var (
	// maturity orders the usual words of pre-releases. Other words come before these, alphabetically.
	maturity   = []string{"dev", "alpha", "beta", "milestone", "pre", "preview", "rc", "snapshot"}
	shortForms = map[string]string{"a": "alpha", "b": "beta", "m": "milestone", "c": "rc", "cr": "rc", "rcv": "rc"}
	finalWords = []string{"final", "release", "ga", "stable", "lts"}
	postWords  = []string{"post", "p", "pl", "patch", "hotfix", "sp"}
)

// readSuffix normalizes the words after a version's numbers. A lone letter, as in 1.1.1w, counts up from its release.
func readSuffix(words []string, loneLetter bool) (phase, []string) {
	switch {
	case len(words) == 0, len(words) == 1 && slices.Contains(finalWords, words[0]):
		return final, nil
	case loneLetter:
		return after, words
	}
	for i, word := range words {
		if isNumber(word) {
			words[i] = cmp.Or(strings.TrimLeft(word, "0"), "0")
		}
	}
	if slices.Contains(postWords, words[0]) {
		return after, words
	}
	words[0] = cmp.Or(shortForms[words[0]], words[0])
	return before, words
}

func compareWords(a, b string) int {
	switch {
	case isNumber(a) && isNumber(b):
		return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
	case isNumber(a):
		return -1
	case isNumber(b):
		return 1
	}
	return cmp.Or(cmp.Compare(slices.Index(maturity, a), slices.Index(maturity, b)), strings.Compare(a, b))
}

func isNumber(word string) bool { return word[0] <= '9' }
