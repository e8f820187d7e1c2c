// Package textmatch finds the texts that are the same or lightly edited, without comparing all pairs.
// It knows words, not releases: which of its pairs become one change is for the catalog to say.
package textmatch

import (
	"math/bits"
	"slices"
)

// Text is a note reduced to what matching needs. It depends on nothing but the note, so it can be kept between builds.
type Text struct {
	// Key is equal for texts that differ only in case, punctuation, markup, word endings and link targets.
	Key uint64

	words   []word // sorted, each once
	topic   []word // those that are neither numbers nor fillers
	names   []word // those that are spelled as names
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

// mix adds a word to the sum of those before it, so that their order counts.
func mix(sum uint64, w word) uint64 { return (bits.RotateLeft64(sum, 5) ^ uint64(w)) * hashPrime }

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
		isName := lower(token)
		number := isNumber(token)
		if number && token[0] == 'v' {
			token = token[1:]
		}
		w := hash(stem(token))
		if number && !slices.Contains(t.numbers[max(0, len(t.numbers)-maxLookBack):], w) {
			t.numbers = append(t.numbers, w)
		}
		if isName && !number && vocabulary[w]&filler == 0 {
			t.names = append(t.names, w)
		}
		t.Key = mix(t.Key, w)
		words = append(words, w)
	}
	slices.Sort(words)
	t.words = slices.Clone(slices.Compact(words))
	topic := words[:0]
	for _, w := range t.words {
		known := vocabulary[w]
		t.senses |= known &^ filler
		if known&filler == 0 && !slices.Contains(t.numbers[:min(len(t.numbers), maxLookBack)], w) {
			topic = append(topic, w)
		}
	}
	t.topic = slices.Clone(topic)
	return t
}

// maxLookBack bounds the search for a repeated number, so that a table of figures is read in linear time.
const maxLookBack = 32

// SaysNothing reports whether the text could describe any change, like "NONE" and "Update dependencies".
func (t *Text) SaysNothing() bool { return len(t.topic)+len(t.numbers) < 2 }

// Resembles reports whether two texts share most topic words of the shorter one, or a word and a number, and neither
// undoes or fixes the other. It is lenient: use it only for texts that are already known to be related.
func (t *Text) Resembles(other *Text) bool {
	if otherSense(t.senses, other.senses) || (t.senses^other.senses)&fixes != 0 {
		return false
	}
	common := shared(t.topic, other.topic)
	return t.Key == other.Key || 2*common > min(len(t.topic), len(other.topic)) || common > 0 && shared(t.numbers, other.words) > 0
}
