// Package textmatch finds the texts that are the same or lightly edited, without comparing all pairs.
// It knows words, not releases: which of its pairs become one change is for the catalog to say.
package textmatch

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Text is a note reduced to what matching needs. It depends on nothing but the note, so it can be kept between builds.
type Text struct {
	// Key is equal for texts that differ only in case, punctuation, markup, word endings and link targets.
	Key uint64

	words   []word // sorted, each once
	topic   []word // those that are neither numbers nor fillers
	numbers []word // in the order written
	senses  sense
}

// word is the FNV-1a hash of a stem.
type word uint64

const (
	hashStart = 14695981039346656037
	hashPrime = 1099511628211
)

func hash(stem []byte) word {
	sum := word(hashStart)
	for _, b := range stem {
		sum = (sum ^ word(b)) * hashPrime
	}
	return sum
}

// Read reduces a note's Markdown.
func Read(markdown string) *Text {
	t := &Text{Key: hashStart}
	var scratch [64]byte
	var room [128]word
	words := room[:0]
	for rest := markdown; rest != ""; {
		var token []byte
		token, rest = nextToken(rest, scratch[:0])
		if len(token) == 0 {
			continue
		}
		number := isNumber(token)
		if number && token[0] == 'v' {
			token = token[1:]
		}
		w := hash(stem(token))
		if number && !slices.Contains(t.numbers[max(0, len(t.numbers)-longestLookBack):], w) {
			t.numbers = append(t.numbers, w)
		}
		t.Key = (t.Key<<5 | t.Key>>59 ^ uint64(w)) * hashPrime
		words = append(words, w)
	}
	slices.Sort(words)
	t.words = slices.Clone(slices.Compact(words))
	topic := words[:0]
	for _, w := range t.words {
		known := vocabulary[w]
		t.senses |= known &^ filler
		if known&filler == 0 && !slices.Contains(t.numbers[:min(len(t.numbers), longestLookBack)], w) {
			topic = append(topic, w)
		}
	}
	t.topic = slices.Clone(topic)
	return t
}

// longestLookBack bounds the search for a repeated number, so that a table of figures is read in linear time.
const longestLookBack = 32

// SaysNothing reports whether the text could stand over any work, as "NONE" and "Update dependencies" can.
func (t *Text) SaysNothing() bool { return len(t.topic)+len(t.numbers) < 2 }

// nextToken appends the next word of text to token in lower case. The targets of links, and #123, are no words.
func nextToken(text string, token []byte) (_ []byte, rest string) {
	for i := 0; i < len(text); {
		b := text[i]
		switch {
		case 'a' <= b && b <= 'z' || isDigit(b):
			token = append(token, b)
		case 'A' <= b && b <= 'Z':
			token = append(token, b+'a'-'A')
		case b == '.' && len(token) > 0 && isDigit(token[len(token)-1]) && i+1 < len(text) && isDigit(text[i+1]):
			token = append(token, b)
		case b == ':' && strings.HasPrefix(text[i:], "://"):
			return nil, lastSegment(text[i:])
		case b >= utf8.RuneSelf:
			r, size := utf8.DecodeRuneInString(text[i:])
			switch {
			case r >= firstIdeograph && len(token) > 0:
				return token, text[i:]
			case !unicode.IsLetter(r):
				return token, text[i+size:]
			case r >= firstIdeograph:
				return utf8.AppendRune(token, r), text[i+size:]
			}
			token = utf8.AppendRune(token, unicode.ToLower(r))
			i += size - 1
		case len(token) > 0:
			return token, text[i:]
		case b == '#':
			return nil, strings.TrimLeft(text[i+1:], "0123456789")
		case b == ']' && strings.HasPrefix(text[i:], "]("):
			return nil, skipAddress(text[i+len("]("):])
		}
		i++
	}
	return token, ""
}

// firstIdeograph begins the scripts that write no spaces, where each character counts as a word.
const firstIdeograph = 0x2E80

// lastSegment skips an address up to its last part, which may be all that names a version.
func lastSegment(text string) string {
	address := strings.TrimRight(text[:len(text)-len(skipAddress(text))], "/.,")
	start := strings.LastIndexByte(address, '/') + 1
	if escape := strings.LastIndex(address, "%2F"); escape >= start {
		start = escape + len("%2F")
	}
	return text[max(start, 1):]
}

func skipAddress(text string) string {
	if end := strings.IndexAny(text, ")] \t\n"); end >= 0 {
		return text[end:]
	}
	return ""
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// isNumber accepts 30, 1.20.4, v2, v1beta1 and go1.20, but not names such as ipv6 and k8s.
func isNumber(token []byte) bool {
	return isDigit(token[0]) || len(token) > 1 && token[0] == 'v' && isDigit(token[1]) || slices.Contains(token, '.')
}

// stem cuts the endings by which "Fix", "Fixes" and "Fixed" differ.
func stem(token []byte) []byte {
	for _, ending := range [...]string{"s", "ed", "ing", "e"} {
		if cut := len(token) - len(ending); cut >= 3 && string(token[cut:]) == ending {
			token = token[:cut]
		}
	}
	return token
}
