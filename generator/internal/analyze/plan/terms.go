package plan

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/symbol"
)

// Term is a name that an entry is checked by.
type Term struct {
	symbol.Symbol
	Role effect.Role
	// Stage and Scopes are as in Named.
	Stage  string
	Scopes []string
	// Restored is set if a note that undoes a part of the change brings this name back.
	Restored bool
}

// Terms is all that a note can be checked by. The script of the upgrade page gets them ready made.
type Terms struct {
	// List leaves out the names that the note does not break.
	List []Term
	// Nameless is set if the note removes something that no search can find.
	Nameless bool
}

// TermsOf returns none for a note that does not remove, rename or need action.
func (k *Checker) TermsOf(note *catalog.Entry) Terms {
	change := k.catalog.ChangeOf(note)
	changeEffect, _ := Judge(change, k.subjects)
	removes := changeEffect == effect.Removed
	if !removes && !change.ActionRequired && !effect.MayRename(note.Text) {
		return Terms{}
	}
	names := k.namesOf(note.Note)
	if !removes && !change.ActionRequired && !names.Renames {
		return Terms{}
	}
	named := SubjectsOf(note, k.subjects)
	terms := slices.Concat(subjectTerms(named, names.All, removes), k.otherTerms(named, names.All), k.suffixedTerms(note, named))
	terms = slices.DeleteFunc(terms, func(t Term) bool {
		return t.Role == effect.Untouched || !removes && !change.ActionRequired && t.Role != effect.Taken
	})
	k.markRestored(change, terms)

	hasAPI := slices.ContainsFunc(terms, func(t Term) bool { return t.Form == symbol.API && t.Role == effect.Taken })
	isNameless := names.Nameless || names.NamelessAPI && !hasAPI && !k.recordsRemovalIn(note.Release.Series)
	// The note that makes the change a removal may be in another release.
	saysNothing := !names.NamelessAPI && len(change.With(note)) == 0 && !slices.ContainsFunc(terms, isBroken)
	return Terms{terms, removes && (isNameless || saysNothing)}
}

func isBroken(t Term) bool { return t.Role >= effect.Affected }

func (k *Checker) recordsRemovalIn(series *catalog.Series) bool {
	return slices.ContainsFunc(k.records, func(e *Entry) bool {
		return e.Release.Series == series && e.Effect == effect.Removed && e.Subjects[0].Sort.Slug == subject.API
	})
}

// spells reports whether a name of a note is the subject. A note may leave out the dashes of a flag.
func (n Named) spells(name symbol.Symbol) bool {
	return strings.EqualFold(strings.TrimPrefix(n.Name, "--"), strings.TrimPrefix(name.Text, "--"))
}

// onlySetsGates matches --feature-gates in a note about a gate, which is nothing to those who set other gates.
func (n Named) onlySetsGates(all []Named) bool {
	return strings.HasSuffix(n.Name, "-gates") && slices.ContainsFunc(all, func(other Named) bool { return other.Sort.Slug == subject.Gate })
}

func subjectTerms(named []Named, names []effect.Name, removes bool) (terms []Term) {
	for _, n := range named {
		term := Term{Symbol: symbolOf(n.Subject), Role: effect.Mentioned, Stage: n.Stage, Scopes: n.Scopes}
		if slices.ContainsFunc(names, func(name effect.Name) bool { return n.spells(name.Symbol) }) {
			term.Role = effect.Untouched
		}
		isValueTaken := false
		for _, name := range names {
			if n.spells(name.Symbol) {
				term.Role = max(term.Role, name.Role)
			}
			isValueTaken = isValueTaken || name.Role == effect.Taken && strings.HasPrefix(name.Text, n.Name+"=")
		}
		switch {
		case n.Stage == subject.Removed:
			term.Role = effect.Taken
		case n.Stage != "", n.Stays, isValueTaken, n.onlySetsGates(named):
			term.Role = effect.Untouched
		case term.Role == effect.Taken:
			term.Stage = subject.Removed
		case term.Role == effect.Affected && removes:
			term.Role = effect.Taken // a flag that loses its default or a value may well break its users
		}
		terms = append(terms, term)
	}
	return terms
}

// otherTerms returns the names that are no subjects, each once, with the highest role that the note gives it.
func (k *Checker) otherTerms(named []Named, names []effect.Name) (terms []Term) {
	for _, name := range names {
		isSubject := slices.ContainsFunc(named, func(n Named) bool { return n.spells(name.Symbol) })
		isProgram := slices.Contains(k.programs.Known, name.Text) || slices.Contains(k.programs.Project, name.Text)
		isEveryday := name.Form == symbol.Identifier && !symbol.IsDistinctive(name.Word)
		if isSubject || isProgram || isEveryday && name.Role == effect.Mentioned {
			continue
		}
		at := slices.IndexFunc(terms, func(t Term) bool { return t.Symbol == name.Symbol })
		if at < 0 {
			at, terms = len(terms), append(terms, Term{Symbol: name.Symbol})
		}
		if terms[at].Role = max(terms[at].Role, name.Role); name.Role == effect.Taken {
			terms[at].Stage = subject.Removed
		}
	}
	return terms
}

func (k *Checker) markRestored(change *catalog.Change, terms []Term) {
	for _, revert := range k.catalog.Reverts(change) {
		for _, name := range effect.NamesOf(revert.Note).Restored {
			for i := range terms {
				terms[i].Restored = terms[i].Restored || strings.TrimPrefix(terms[i].Text, "--") == strings.TrimPrefix(name.Text, "--")
			}
		}
	}
}

// termsOfEntry adds the subjects that the entry names without breaking them, since their users want to see it too.
func (k *Checker) termsOfEntry(e *Entry) Terms {
	all := Terms{List: slices.Clone(e.Due)}
	for _, note := range e.Notes() {
		if e.Due == nil {
			terms := k.TermsOf(note)
			all.List, all.Nameless = append(all.List, terms.List...), all.Nameless || terms.Nameless
		}
	}
	for _, n := range e.Subjects {
		term := Term{Symbol: symbolOf(n.Subject), Stage: n.Stage, Scopes: n.Scopes}
		if n.Stage == subject.Removed {
			term.Role = effect.Taken
		}
		// A note's removals are among its own terms already.
		if (term.Role != effect.Taken || e.Recorded != nil) && !n.onlySetsGates(e.Subjects) {
			all.List = append(all.List, term)
		}
	}
	return all
}
