package textmatch

import (
	"cmp"
	"math"
	"slices"

	"github.com/annals/annals/generator/internal/base/parallel"
)

// Pair is two texts, by their places in the list given to Similar.
type Pair struct {
	A, B int
	// Score is the cosine of the texts' words, each weighted by its rarity.
	Score float64
}

const (
	// threshold is the lowest score of a pair.
	threshold = 0.7
	// window is how many texts on each side of a text are tried for one of its words. It keeps the search linear.
	window = 48
	// maxPartners bounds the pairs of one text.
	maxPartners = 8
)

// Similar returns the pairs of similar texts, best first. One text of each pair is among those asked for. It compares only
// texts that are near each other in the list, so sort them by release.
func Similar(texts []*Text, asked []bool) []Pair {
	idx := newIndex(texts)
	found := make([][]Pair, len(texts))
	parallel.EachWith(len(texts), parallel.Cores(), func() func(int) {
		s := searcher{index: idx, own: make([]float32, len(idx.weights)), triedFor: make([]int32, len(texts))}
		return func(i int) {
			if asked[i] && !texts[i].SaysNothing() {
				found[i] = slices.Clone(s.partners(i))
			}
		}
	})
	pairs := slices.Concat(found...)
	slices.SortFunc(pairs, bestFirst)
	return slices.Compact(pairs)
}

func bestFirst(x, y Pair) int {
	return cmp.Or(cmp.Compare(y.Score, x.Score), cmp.Compare(x.A, y.A), cmp.Compare(x.B, y.B))
}

// index numbers the words, and lists the words of each text and the texts of each word.
type index struct {
	texts   []*Text
	wordsOf [][]int32
	textsOf [][]int32
	weights []float32 // of each word: its inverse document frequency, squared
	totals  []float32 // of each text: the sum of its words' weights
}

// assumedTexts is added to the number of texts, so that in a short history a shared word does not count as common.
const assumedTexts = 200

func newIndex(texts []*Text) *index {
	idx := &index{texts: texts, wordsOf: make([][]int32, len(texts)), totals: make([]float32, len(texts))}
	uses := 0
	for _, t := range texts {
		uses += len(t.words)
	}
	numbers := make(map[word]int32, len(texts))
	var counts []int
	all := make([]int32, 0, uses)
	for i, t := range texts {
		for _, w := range t.words {
			number, ok := numbers[w]
			if !ok {
				number = int32(len(counts))
				numbers[w] = number
				counts = append(counts, 0)
			}
			counts[number]++
			all = append(all, number)
		}
		idx.wordsOf[i] = all[len(all)-len(t.words):]
	}
	room := make([]int32, uses)
	idx.textsOf, idx.weights = make([][]int32, len(counts)), make([]float32, len(counts))
	for number, count := range counts {
		idx.textsOf[number], room = room[:0:count], room[count:]
		rarity := math.Log(float64(len(texts)+assumedTexts) / float64(count))
		idx.weights[number] = float32(rarity * rarity)
	}
	for i, words := range idx.wordsOf {
		for _, number := range words {
			idx.textsOf[number] = append(idx.textsOf[number], int32(i))
			idx.totals[i] += idx.weights[number]
		}
	}
	return idx
}

// searcher is the working memory of one goroutine.
type searcher struct {
	*index
	own      []float32 // the weights of the words of the text in hand, else 0
	triedFor []int32   // for each text, 1 + the text that it was last compared with
	rarest   []int32
}

func (s *searcher) partners(i int) []Pair {
	s.rarest = append(s.rarest[:0], s.wordsOf[i]...)
	slices.SortFunc(s.rarest, func(a, b int32) int { return cmp.Or(cmp.Compare(s.weights[b], s.weights[a]), cmp.Compare(a, b)) })
	for _, number := range s.rarest {
		s.own[number] = s.weights[number]
	}
	s.triedFor[i] = int32(i + 1)
	var pairs []Pair
	// A text that shares none of the rarest words cannot reach the threshold with the rest.
	left := s.totals[i]
	for _, number := range s.rarest {
		if left < threshold*threshold*s.totals[i] {
			break
		}
		left -= s.weights[number]
		others := s.textsOf[number]
		at, _ := slices.BinarySearch(others, int32(i))
		for _, other := range others[max(0, at-window):min(len(others), at+window+1)] {
			if score := s.try(i, int(other)); score > 0 {
				pairs = append(pairs, Pair{min(i, int(other)), max(i, int(other)), score})
			}
		}
	}
	for _, number := range s.rarest {
		s.own[number] = 0
	}
	slices.SortFunc(pairs, bestFirst)
	return pairs[:min(len(pairs), maxPartners)]
}

// try returns the score of two texts, or 0 if they are no pair or were tried before.
func (s *searcher) try(i, other int) float64 {
	if s.triedFor[other] == int32(i+1) {
		return 0
	}
	s.triedFor[other] = int32(i + 1)
	if min(s.totals[i], s.totals[other]) < threshold*threshold*max(s.totals[i], s.totals[other]) {
		return 0
	}
	var shared float32
	for _, number := range s.wordsOf[other] {
		shared += s.own[number]
	}
	score := float64(shared) / math.Sqrt(float64(s.totals[i])*float64(s.totals[other]))
	if score < threshold || s.texts[other].SaysNothing() || contradicts(s.texts[i], s.texts[other]) {
		return 0
	}
	return score
}
