package subject

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/token"
)

// lowerWords returns the tokens in lower case. They are parts of a copy of the text, not of the text itself.
func lowerWords(t token.List) []string {
	words := make([]string, len(t))
	for i, word := range t {
		words[i] = word.Lower
	}
	return words
}

// sentenceAround returns the tokens of the sentence around i, or the nearest ones of a long one.
func sentenceAround(t token.List, i int) token.List { return around(t, i, token.Stop) }

// lineAround is sentenceAround, but also stops at the items of a list.
func lineAround(t token.List, i int) token.List { return around(t, i, token.Stop, token.Newline) }

func around(t token.List, i int, ends ...string) token.List {
	const reach = 30
	isEnd := func(at int) bool { return slices.Contains(ends, t[at].Text) }
	start, end := i, i
	for start > max(0, i-reach) && !isEnd(start-1) {
		start--
	}
	for end < min(len(t), i+reach) && !isEnd(end) {
		end++
	}
	return t[start:end]
}

var joiners = token.SetOf(", and or &")

// listEnd returns the index after a list of names such as "A=true, B and C" whose first is at i.
func listEnd(t token.List, i int, isName func(token.Token) bool) int {
	for {
		end := i + 1
		if t.Word(end) == "=" && (t.Word(end+1) == "true" || t.Word(end+1) == "false") {
			end += 2
		}
		i = t.Skip(end, 1, joiners)
		if i == end || i >= len(t) || !isName(t[i]) {
			return end
		}
	}
}

// eachList calls visit with the bounds of each list of names. One name is a list too.
func eachList(t token.List, isName func(token.Token) bool, visit func(start, end int)) {
	for i := 0; i < len(t); i++ {
		if isName(t[i]) {
			end := listEnd(t, i, isName)
			visit(i, end)
			i = end - 1
		}
	}
}

type set = token.Set

var sentenceEnds = token.SetOf("", token.Stop, token.Newline, ";", ":")
