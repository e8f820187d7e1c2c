package textmatch

import (
	"slices"
	"strings"
)

// sense is a set of the meanings that a single word can turn around.
type sense uint32

const (
	filler sense = 1 << iota
	reverts
	firstChoice
)

const fillerWords = `a an the and or of to in on for with from by at as is are was be it its this that some several various
	other more few all new no not none n na nil null nothing tbd todo wip yes
	add update upgrade bump fix bugfix change improve improvement enhancement tweak clean cleanup up refactor remove
	dependency dependencies dep deps package module library libraries vendor lock file lockfile latest version
	bug issue typo doc docs documentation readme changelog test ci build chore lint code internal general
	minor small misc miscellaneous maintenance performance stability security release note initial required action
	automated cherry pick cherrypick backport merge`

// choices lists words of which a note states one or another: two notes that choose differently tell of different work.
var choices = [][]string{
	{"enable", "disable"},
	{"add", "remove", "deprecate"},
	{"increase", "decrease reduce"},
	{"upgrade", "downgrade"},
	{"alpha", "beta", "ga stable"},
	{"true", "false"},
	{"linux", "windows"},
	{"ipv4", "ipv6"},
}

var vocabulary, choiceMasks = readVocabulary()

func readVocabulary() (map[word]sense, []sense) {
	known := map[word]sense{}
	mark := func(words string, meaning sense) {
		for w := range strings.FieldsSeq(words) {
			known[hash(stem([]byte(w)))] |= meaning
		}
	}
	mark(fillerWords, filler)
	mark("revert undo rollback", reverts)
	next := firstChoice
	masks := make([]sense, len(choices))
	for i, choice := range choices {
		for _, words := range choice {
			mark(words, next)
			masks[i] |= next
			next <<= 1
		}
	}
	return known, masks
}

// contradicts reports whether two texts cannot tell of the same work, however many words they share.
func contradicts(a, b *Text) bool {
	if (a.senses^b.senses)&reverts != 0 {
		return true
	}
	for _, mask := range choiceMasks {
		if x, y := a.senses&mask, b.senses&mask; x&^y != 0 && y&^x != 0 {
			return true
		}
	}
	// Rare numbers alone can make a high score: two programs may well reach version 0.6.3.
	if 2*shared(a.topic, b.topic) <= min(len(a.topic), len(b.topic)) && len(a.topic)+len(b.topic) > 0 {
		return true
	}
	// An edit may add a number ("a regression in 1.27"), but not change one.
	return !isSubsequence(a.numbers, b.numbers) && !isSubsequence(b.numbers, a.numbers)
}

func isSubsequence(part, whole []word) bool {
	for _, w := range whole {
		if len(part) > 0 && part[0] == w {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// shared counts the words that two sorted lists have in common.
func shared(a, b []word) int {
	count := 0
	for _, w := range a {
		if _, found := slices.BinarySearch(b, w); found {
			count++
		}
	}
	return count
}
