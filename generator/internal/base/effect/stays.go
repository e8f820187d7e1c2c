package effect

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/token"
)

// Stays reports whether the note shows that it does not take away the name at token i. It offers the name as a
// replacement, or takes another name out of it: "WarmCache is removed from --feature-gates".
func (r *Reading) Stays(i int) bool {
	if len(r.About(i)) > 0 {
		return false
	}
	for _, c := range r.clauses {
		if at := slices.IndexFunc(c, func(w word) bool { return w.from <= i && i < w.to }); at >= 0 {
			return c.recommends(at) || containers[c.word(c.skip(at-1, -1, fillers))] && r.takesName()
		}
	}
	return false
}

// takesName reports whether a removal of the note names what it takes.
func (r *Reading) takesName() bool {
	return slices.ContainsFunc(r.statements, func(s Statement) bool { return s.Verb == Removes && s.taken.hasCode() })
}

var (
	containers     = token.SetOf("in from via through")
	choosingWords  = token.SetOf("use using prefer favor favour", token.Arrow)
	replacingWords = token.SetOf("replace replaces replaced superseded rename renames renamed migrate migrated switch move moved upgrade")
	towards        = token.SetOf("to by with")
	// takingOver follows a replacement: "pass --new instead", "--new replaces it".
	takingOver = token.SetOf("instead replaces supersedes")
	// endingWords turn "use" from advice into what ends: "can no longer use", "the ability to use", "if you use".
	endingWords = token.SetOf("longer not cannot can't don't stop ability support if who that")
)

// recommends reports whether the clause offers the name at i in the place of something else.
func (c clause) recommends(i int) bool {
	const reach = 8
	if takingOver[c.word(c.skip(i+1, 1, fillers))] && c.word(i+2) != "of" {
		return true
	}
	for i, first := i-1, max(0, i-reach); i >= first && c.word(i) != ":"; i-- {
		switch text := c.word(i); {
		case removalVerbs[text], text == "instead" && c.word(i+1) == "of":
			return false
		case choosingWords[text]:
			isNoun := text == "use" && c.word(i+1) == "of"
			return !isNoun && !c[max(0, i-2):i].has(endingWords)
		case towards[text] && c[:i].has(replacingWords):
			return true
		}
	}
	return false
}
