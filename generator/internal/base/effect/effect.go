// Package effect is the one judge of what a note takes away from users, or announces that it will.
// "Remove the --port flag" does; "Remove a noisy log line" and "Fix a panic when a pod is removed" do not.
//
// It finds each verb such as "remove", and the words that the verb applies to. Those statements give both the effect
// of the whole note and the stage of each name in it.
package effect

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/token"
	"github.com/annals/annals/generator/notes"
)

// Effect is what a note does to something that users may rely on. A higher one matters more.
type Effect int8

// The effects.
const (
	None Effect = iota
	Deprecated
	Removed
)

// String is the name in JSON and in the theme's words. It is empty for None.
func (e Effect) String() string { return [...]string{"", "deprecated", "removed"}[e] }

// Kind is the kind of note that has the effect. It is empty for None.
func (e Effect) Kind() string { return [...]string{"", notes.KindDeprecation, notes.KindRemoval}[e] }

// Filing is what the headings and labels of a note say. It decides where the words leave something open.
type Filing struct {
	Effect Effect
	// Breaking is set for a note that needs action or is filed as a deprecation, and Fix for a bug fix or a dependency.
	Breaking, Fix bool
}

// FilingOf prefers deprecation to removal, since a heading such as "Deprecations and removals" gives both kinds.
func FilingOf(note *notes.Note) Filing {
	has := func(kind string) bool { return slices.Contains(note.Kinds, kind) }
	filing := Filing{
		Breaking: note.ActionRequired || has(notes.KindDeprecation),
		Fix:      has(notes.KindBug) || has(notes.KindDependency),
	}
	if has(notes.KindDeprecation) {
		filing.Effect = Deprecated
	} else if has(notes.KindRemoval) {
		filing.Effect = Removed
	}
	return filing
}

// Of returns the effect of a note.
func Of(note *notes.Note) Effect {
	filing := FilingOf(note)
	if filing.Effect == Removed || !hasStem(note.Text) {
		return filing.Effect
	}
	return Read(token.Split(token.Unescape(note.Text), nil), filing).Effect
}

// stems are the starts of all words that can give a note an effect. Looking for them spares most notes the reading.
var stems = []string{
	"remov", "deprecat", "drop", "delet", "longer", "obsolete", "discontinu", "retire", "defunct", "gone", "withdrawn", "rid of", "anymore",
}

func hasStem(text string) bool {
	lower := token.LowerASCII(text)
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(lower, stem) })
}

// Verb is what a statement does.
type Verb int8

// Plans announces a removal for a later release, and Restores takes an earlier removal back.
const (
	Removes Verb = iota + 1
	Deprecates
	Plans
	Renames
	Restores
)

// Statement is one verb of a note, with what it applies to.
type Statement struct {
	Verb Verb
	// Series is set if the note says when, as in "removed in 1.25".
	Series string
	// Unserved is set for "no longer served", which is said of API versions.
	Unserved bool

	// taken are the words that the verb applies to directly: "the --old flag", but not "the default of --old".
	taken clause
	// scope is its sentence, and the items of a list that the sentence leads to.
	scope []clause
	// counts is set if users rely on what is taken. Otherwise the statement holds only for a name that is known to be public.
	counts bool
}

func (s Statement) effect() Effect {
	switch {
	case !s.counts:
		return None
	case s.Verb == Removes:
		return Removed
	case s.Verb == Deprecates, s.Verb == Plans:
		return Deprecated
	}
	return None
}

// Reading is all that the judge finds in one note.
type Reading struct {
	Effect Effect

	filing     Filing
	tokens     token.List
	clauses    []clause
	statements []Statement
}

// Read judges the tokens of a note. The reading is valid for as long as they are.
func Read(tokens token.List, filing Filing) *Reading {
	r := &Reading{Effect: filing.Effect, filing: filing, tokens: tokens}
	if filing == (Filing{Fix: filing.Fix}) && !tokens.HasAny(cues) {
		return r
	}
	r.clauses = clauses(tokens)
	if len(r.clauses) == 0 || r.clauses[0].reverts() {
		return r
	}
	j := judge{Filing: filing, advises: advises(r.clauses)}
	for i, c := range r.clauses {
		for _, s := range j.statements(c) {
			s.addList(r.clauses[i:])
			s.counts = s.counts || s.taken.has(flagNames) && s.Series == "" && s.Verb != Plans && !c.isChore()
			r.statements, r.Effect = append(r.statements, s), max(r.Effect, s.effect())
		}
	}
	if filing.Effect == Removed && !slices.ContainsFunc(r.statements, func(s Statement) bool { return s.Verb == Removes }) {
		r.statements = append(r.statements, topic(r.clauses))
	}
	return r
}

// About returns the statements that apply to token i, removals first.
func (r *Reading) About(i int) []Statement {
	var about []Statement
	for _, s := range r.statements {
		if s.taken.holds(i) && r.tokens.Word(i+1) != "=" { // "--mode=fast" is one value of a flag that stays
			about = append(about, s)
		}
	}
	slices.SortStableFunc(about, func(a, b Statement) int { return int(a.Verb - b.Verb) })
	return about
}
