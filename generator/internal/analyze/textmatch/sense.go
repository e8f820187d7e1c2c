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
	fixes
	firstChoice
)

const fillerWords = `a an the and or of to in on for with from by at as is are was be it its this that some several various
	other more few all new no not none n na nil null nothing tbd todo wip yes
	add update upgrade bump fix bugfix change improve improvement enhancement tweak clean cleanup up refactor remove
	dependency dependencies dep deps package module library libraries vendor lock lockfile latest version
	bug issue typo doc docs documentation readme changelog test ci build chore lint code internal general
	minor small misc miscellaneous maintenance performance stability security release note initial required action
	automated cherry pick cherrypick backport merge`

// choices lists words of which a note states one or another: two notes that choose differently describe different work.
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
	mark("fix bugfix", fixes)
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

// contradicts reports whether two texts cannot describe the same work, however high their score.
func contradicts(a, b *Text) bool {
	// An edit may add a number ("a regression in 1.27") or a name, but not put one in the place of another.
	otherNumbers := !isSubsequence(a.numbers, b.numbers) && !isSubsequence(b.numbers, a.numbers)
	otherNames := shared(a.names, b.words) < len(a.names) && shared(b.names, a.words) < len(b.names)
	return otherNumbers || otherNames || otherSense(a.senses, b.senses) || otherTopic(a.topic, b.topic)
}

// otherSense reports whether only one of two texts reverts, or they make different choices.
func otherSense(a, b sense) bool {
	onlyA, onlyB := a&^b, b&^a
	chooseDifferently := func(choice sense) bool { return onlyA&choice != 0 && onlyB&choice != 0 }
	return (onlyA|onlyB)&reverts != 0 || slices.ContainsFunc(choiceMasks, chooseDifferently)
}

// otherTopic reports whether two texts share at most half of their topic words, as "Bump a to 0.6.3" and "Bump b to 0.6.3"
// do. In a short text, one replaced word is enough.
func otherTopic(a, b []word) bool {
	const short = 5
	common, fewer, more := shared(a, b), min(len(a), len(b)), max(len(a), len(b))
	return more > 0 && 2*common <= fewer || more <= short && common < fewer
}

func isSubsequence(part, whole []word) bool {
	for _, w := range whole {
		if len(part) > 0 && part[0] == w {
			part = part[1:]
		}
	}
	return len(part) == 0
}

// shared counts the words of a that b, which is sorted, has too.
func shared(a, b []word) int {
	count := 0
	for _, w := range a {
		if _, found := slices.BinarySearch(b, w); found {
			count++
		}
	}
	return count
}
