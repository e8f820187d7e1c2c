package search

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// BM25's usual constants.
const (
	saturation = 1.2
	lengthBias = 0.75
)

// Words of these lengths can be reached by correcting a typo.
const (
	minCorrected = 3
	maxCorrected = 60
)

type posting struct {
	document, count int32
}

type postings struct {
	term string
	list []posting
}

// inverted holds the documents of each term.
type inverted struct {
	byTerm  map[string]*postings
	terms   []*postings
	lengths []int
}

func invert(documents []*document) *inverted {
	x := &inverted{byTerm: make(map[string]*postings, 3*len(documents)), lengths: make([]int, len(documents))}
	var current, weight int32
	t := tokenizer{emit: func(term []byte) { x.add(term, current, weight) }}
	for i, d := range documents {
		current, weight = int32(i), 2
		x.lengths[i] = t.cut(d.title)
		weight = 1
		x.lengths[i] += t.cut(d.text)
		// A word that several wordings share counts no more for that.
		weight = 0
		for _, text := range d.also {
			t.cut(text)
		}
	}
	return x
}

func (x *inverted) add(term []byte, document, weight int32) {
	p := x.byTerm[string(term)]
	if p == nil {
		p = &postings{term: string(term)}
		x.byTerm[p.term], x.terms = p, append(x.terms, p)
	}
	if last := len(p.list) - 1; last >= 0 && p.list[last].document == document {
		p.list[last].count += weight
	} else {
		p.list = append(p.list, posting{document, max(weight, 1)})
	}
}

// averageLength is in whole words, so that an edit of one note seldom changes it, and with it every row.
func (x *inverted) averageLength() int {
	total := 0
	for _, length := range x.lengths {
		total += length
	}
	return max(1, total/max(1, len(x.lengths)))
}

// rows gives each term its documents: the step from the one before, then BM25's factor for the term's count and the
// document's length, in 63rds of its limit. So a search needs no table of all lengths.
func (x *inverted) rows(usualLength int) []row {
	damping := make([]float64, len(x.lengths))
	for i, length := range x.lengths {
		// The conversions forbid fused operations, which round differently on some processors.
		damping[i] = float64(saturation * (1 - lengthBias + float64(lengthBias*float64(length))/float64(usualLength)))
	}
	rows := make([]row, len(x.terms))
	var value []byte
	for i, p := range x.terms {
		value = append(value[:0], '"')
		previous := int32(0)
		for _, at := range p.list {
			value = appendNumber(value, int(at.document-previous))
			count := float64(at.count)
			value = appendNumber(value, max(1, int(math.Round(63*count/(count+damping[at.document])))))
			previous = at.document
		}
		rows[i] = row{termKey + p.term, string(append(value, '"'))}
	}
	return rows
}

// spellingRows lists the words by length. A word with one typo is among three of these lists, whichever letter is wrong.
func (x *inverted) spellingRows() []row {
	var byLength [maxCorrected + 1][]string
	for _, p := range x.terms {
		length := utf8.RuneCountInString(p.term)
		if minCorrected <= length && length <= maxCorrected && !strings.ContainsFunc(p.term, notLetter) {
			byLength[length] = append(byLength[length], p.term)
		}
	}
	var rows []row
	for length, words := range byLength {
		if len(words) > 0 {
			slices.Sort(words)
			rows = append(rows, row{spellingKey + strconv.Itoa(length), string(appendString(nil, strings.Join(words, " ")))})
		}
	}
	return rows
}

func notLetter(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }
