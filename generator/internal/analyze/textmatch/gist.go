package textmatch

import "slices"

var negations = []word{hash(stem([]byte("no"))), hash(stem([]byte("not")))}

// Gist is equal for texts that differ only in what Key leaves out, in filler words and in the order of their words.
// It is for texts that something else already ties together.
func (t *Text) Gist() uint64 {
	if t.SaysNothing() {
		return t.Key
	}
	gist := hashStart ^ uint64(t.senses)
	for _, w := range t.topic {
		gist = mix(gist, w)
	}
	for _, w := range t.numbers {
		gist = mix(gist, w)
	}
	for _, w := range negations {
		if _, found := slices.BinarySearch(t.words, w); found {
			gist = mix(gist, w)
		}
	}
	return gist
}
