// Package effect tells from a note's words whether it takes something away from users, or announces that it will.
// "Remove the --port flag" does; "Remove a noisy log line" and "Fix a panic when a pod is removed" do not.
package effect

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
)

// Effect is what a note does to something that users may rely on. A higher one weighs more.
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

// Of reads a note by what it says and by its kinds. The words may weigh more, since "Deprecation" also heads removals.
func Of(note *notes.Note) Effect {
	filed := None
	switch {
	case slices.Contains(note.Kinds, notes.KindDeprecation):
		filed = Deprecated
	case slices.Contains(note.Kinds, notes.KindRemoval):
		return Removed
	}
	return max(filed, saidBy(note))
}

// stems spare most notes the reading.
var stems = []string{"remov", "deprecat", "drop", "delet", "no longer", "obsolete", "discontinu", "retire", "defunct"}

var migrationCues = []string{"instead", "deprecated", ". use ", "please use", "replaced", "migrate", "no longer supported"}

func saidBy(note *notes.Note) Effect {
	text := strings.ToLower(note.Text)
	if !slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(text, stem) }) {
		return None
	}
	r := reader{
		breaking: note.ActionRequired || slices.Contains(note.Kinds, notes.KindDeprecation),
		advises:  slices.ContainsFunc(migrationCues, func(cue string) bool { return strings.Contains(text, cue) }),
		mends:    slices.Contains(note.Kinds, notes.KindBug) || slices.Contains(note.Kinds, notes.KindDependency),
	}
	said := None
	for i, clause := range clauses(note.Text) {
		if i == 0 && clause.undoes() {
			return None
		}
		said = max(said, r.read(clause))
	}
	return said
}

// reader reads the clauses of one note. Its fields decide where the words do not say what sort of thing is removed.
type reader struct {
	// breaking: the source files the note with those that break something.
	breaking bool
	// mends: the source files it with the bug fixes or the dependencies.
	mends bool
	// advises: the note says what to use now.
	advises bool
}

func (r reader) read(c clause) Effect {
	said := None
	if c.word(1) == ":" && chores[c[0]] {
		return None
	}
	for i, word := range c {
		switch {
		case removalVerbs[word]:
			said = max(said, r.removal(c, i))
		case deprecationWords[word]:
			said = max(said, c.deprecation(i))
		case word == "longer" && c.word(i-1) == "no":
			said = max(said, r.ending(c, i))
		}
	}
	return said
}
