package textmatch

import "slices"

var negations = []word{hash(stem([]byte("no"))), hash(stem([]byte("not")))}

// Gist is like Key, but also ignores filler words and the order of words. Use it only for texts that are already known to
// be related.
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
