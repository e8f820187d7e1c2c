// Package suggest finds what a user may have meant.
package suggest

import "strings"

// Nearest returns the candidate that is fewest edits from word, or "" if none is close.
func Nearest(word string, candidates []string) string {
	best, minEdits := "", len(word)/3+2
	for _, candidate := range candidates {
		if edits := Distance(strings.ToLower(word), strings.ToLower(candidate)); edits < minEdits {
			best, minEdits = candidate, edits
		}
	}
	return best
}

// Distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func Distance(a, b string) int {
	x, y := []rune(a), []rune(b)
	twoBack, last, row := make([]int, len(y)+1), make([]int, len(y)+1), make([]int, len(y)+1)
	for j := range last {
		last[j] = j
	}
	for i := range x {
		row[0] = i + 1
		for j := range y {
			change := last[j]
			if x[i] != y[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && x[i] == y[j-1] && x[i-1] == y[j] {
				row[j+1] = min(row[j+1], twoBack[j-1]+1)
			}
		}
		twoBack, last, row = last, row, twoBack
	}
	return last[len(y)]
}
