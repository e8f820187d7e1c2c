package plan

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/kubernetes"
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

// Checker knows what to search a user's files for, to check the notes of one product.
type Checker struct {
	catalog  *catalog.Catalog
	subjects *subject.Index
	product  *catalog.Product
	programs uses.Programs
	records  []*Entry
	due      func() []*Entry
}

// NewChecker returns a checker, which is safe to share.
func NewChecker(c *catalog.Catalog, subjects *subject.Index, product *catalog.Product) *Checker {
	k := &Checker{catalog: c, subjects: subjects, product: product, programs: programsOf(product, subjects), records: Records(product, subjects)}
	k.due = sync.OnceValue(k.findDue)
	return k
}

// languageAffix matches what a repository's name has beyond the name that users import: widget.js, python-widget.
var languageAffix = regexp.MustCompile(`^(?:go|node|python|ruby|rust)-|[.-](?:go|js|py|rb|rs)$`)

func programsOf(product *catalog.Product, subjects *subject.Index) uses.Programs {
	newest := product.Releases[0]
	if kubernetes.Owns(newest.Release) {
		return uses.Programs{Known: kubernetes.Components, Project: []string{"hyperkube"}, Complete: true}
	}
	var programs uses.Programs
	for _, name := range []string{product.Name, newest.Repository} {
		if name != "" {
			programs.Project = appendNew(programs.Project, languageAffix.ReplaceAllString(path.Base(name), ""))
		}
	}
	for _, sort := range subjects.Sorts {
		for _, s := range sort.Subjects {
			if sort.Slug == subject.Flag {
				programs.Known = appendNew(programs.Known, s.Scopes...)
			}
		}
	}
	return programs
}

// SymbolOf returns how a subject is written in users' files.
func SymbolOf(s *subject.Subject) symbol.Symbol {
	if s.Sort.Title != "" {
		return symbol.New(symbol.Phrase, s.Name)
	}
	return symbol.New(symbol.Form(s.Sort.Slug), s.Name)
}

// IsUsable reports whether users write the names of a sort in their files.
func IsUsable(sort *subject.Sort) bool {
	return sort.Slug != subject.CVE && sort.Slug != subject.Dependency
}

// Search returns a search for all subjects, and for the given terms.
func (k *Checker) Search(terms []Term) uses.Search {
	search := uses.Search{Symbols: []symbol.Symbol{}, Programs: k.programs}
	for _, sort := range k.subjects.Sorts {
		for _, s := range sort.Subjects {
			if IsUsable(sort) {
				search.Symbols = append(search.Symbols, SymbolOf(s))
			}
			if sort.Slug == subject.Gate && s.Ambiguous {
				search.Ambiguous = append(search.Ambiguous, s.Name)
			}
		}
	}
	seen := map[symbol.Symbol]bool{}
	for _, term := range terms {
		if k.subjects.Lookup(string(term.Form), term.Text) == nil && !seen[term.Symbol] {
			seen[term.Symbol], search.Symbols = true, append(search.Symbols, term.Symbol)
		}
	}
	return search
}

// TermsOf returns none for a note that does not remove, rename or need action.
func (k *Checker) TermsOf(note *catalog.Entry) Terms {
	change := k.catalog.ChangeOf(note)
	changeEffect, _ := Judge(change, k.subjects)
	removes := changeEffect == effect.Removed
	if !removes && !change.ActionRequired && !effect.MayRename(note.Text) {
		return Terms{}
	}
	names := effect.NamesOf(note.Note)
	if !removes && !change.ActionRequired && !names.Renames {
		return Terms{}
	}
	named := SubjectsOf(note, k.subjects)
	terms := slices.Concat(subjectTerms(named, names.All, removes), k.otherTerms(named, names.All), k.counterTerms(note, named))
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
		term := Term{Symbol: SymbolOf(n.Subject), Role: effect.Mentioned, Stage: n.Stage, Scopes: n.Scopes}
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
		term := Term{Symbol: SymbolOf(n.Subject), Stage: n.Stage, Scopes: n.Scopes}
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
