package subject

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/token"
)

const longestRename = 12 // tokens between the two names

var (
	renameFillers = token.SetOf(`the a an new is are was were has have been being now metric metrics flag flags feature gate
		option parameter counter gauge histogram please , . ; and`)
	// renamedBetween matches all that stands between an old name and a new one, less the fillers.
	renamedBetween = regexp.MustCompile(`^(?:->|(?:deprecated |removed )*` +
		`(?:renamed (?:to|as|into)|(?:replaced|superseded) (?:by|with)|in favou?r of))$`)
	renameVerbs   = token.SetOf("rename renames renamed renaming")
	beforeOldName = token.SetOf("the from metric flag feature gate featuregate feature-gate")
)

// findRenames links neighbouring findings of one sort: "old -> new", "old is replaced by new", "rename old to new".
func (r *reader) findRenames() []rename {
	var renames []rename
	for i := 1; i < len(r.findings); i++ {
		from, to := &r.findings[i-1], &r.findings[i]
		lacksGroup := from.sort == API && min(from.evidence, to.evidence) == bare
		if from.sort != to.sort || lacksGroup || max(from.evidence, to.evidence) != sure || !linksByRename(r.tokens, from.at, to.at) {
			continue
		}
		if r.inList(i-2, i-1) || r.inList(i, i+1) {
			continue // "a and b are renamed to c and d" does not link b to c
		}
		from.evidence, to.evidence = sure, sure
		renames = append(renames, rename{i - 1, i})
	}
	return renames
}

// inList reports whether findings i and j are neighbours in a list. In "a -> b, c -> d", b and c are not.
func (r *reader) inList(i, j int) bool {
	if i < 0 || j >= len(r.findings) || r.findings[i].sort != r.findings[j].sort {
		return false
	}
	t, first, second := r.tokens, r.findings[i].at, r.findings[j].at
	paired := t.Word(first-1) == token.Arrow && t.Word(second+1) == token.Arrow
	return second > first+1 && t.Skip(first+1, 1, joiners) == second && !paired
}

func linksByRename(t token.List, from, to int) bool {
	if to <= from || to-from > longestRename {
		return false
	}
	var words []string
	for _, word := range t[from+1 : to] {
		if !renameFillers[word.Lower] {
			words = append(words, word.Lower)
		}
	}
	between := strings.Join(words, " ")
	return renamedBetween.MatchString(between) || between == "to" && renameVerbs[t.Word(t.Skip(from-1, -1, beforeOldName))]
}
