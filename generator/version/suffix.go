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
	finalWords = []string{"final", "release", "ga", "stable", "lts", "r"}
	postWords  = []string{"post", "p", "pl", "patch", "hotfix", "sp", "sr"}
)

// readSuffix normalizes the words after a version's numbers. A lone letter, as in 1.1.1w, counts up from its release.
func readSuffix(words []string, loneLetter bool) (phase, []string) {
	switch {
	case len(words) == 0, len(words) == 1 && !loneLetter && slices.Contains(finalWords, words[0]):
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

// compareSuffixes puts a development build before what it leads to: rc1.dev1 before rc1, and rc1 before rc1.post1.
func compareSuffixes(a, b []string) int {
	for i := range max(len(a), len(b)) {
		if order := cmp.Compare(rankAt(a, i), rankAt(b, i)); order != 0 {
			return order
		}
		if order := compareWords(a[i], b[i]); order != 0 {
			return order
		}
	}
	return 0
}

// rankAt is lowest for a later word that marks a development build, higher for the end, and highest for any other word.
func rankAt(suffix []string, i int) int {
	switch {
	case i >= len(suffix):
		return 0
	case i > 0 && isDevWord(suffix[i]):
		return -1
	}
	return 1
}

func isDevWord(word string) bool { return word == "dev" || word == "snapshot" }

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
