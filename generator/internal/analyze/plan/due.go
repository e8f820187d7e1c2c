package plan

import (
	"fmt"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/symbol"
	"github.com/annals/annals/generator/version"
)

// Due returns a removal for each note that says "will no longer be served in 1.25", in the first release of that series.
// A record, or a later note, that has another date for the same thing overrules it.
// All callers share the entries.
func (k *Checker) Due() []*Entry { return k.due() }

func (k *Checker) findDue() (entries []*Entry) {
	seen := map[string]bool{}
	for _, release := range k.product.Releases {
		for _, note := range release.Entries {
			for _, unserved := range unservedIn(note) {
				terms := slices.DeleteFunc(k.dueTerms(note, unserved.Symbols), func(t Term) bool {
					key := fmt.Sprint(t.Text, t.Scopes)
					isRepeat := seen[key]
					seen[key] = true
					return isRepeat || k.isRecorded(t)
				})
				if due := k.firstOf(unserved.Series); len(terms) > 0 && due != nil && due.Index <= release.Index {
					entries = append(entries, k.dueEntry(note, due, terms))
				}
			}
		}
	}
	return entries
}

func unservedIn(note *catalog.Entry) []effect.Unserved {
	if !strings.Contains(note.Text, "served") || !strings.Contains(note.Text, "longer") {
		return nil
	}
	return effect.NamesOf(note.Note).Unserved
}

// firstOf returns the first final release of a series, or nil.
func (k *Checker) firstOf(name string) *catalog.Release {
	parsed, _ := version.Parse(name)
	for _, series := range k.product.Series {
		if series.Name == parsed.Series() {
			return series.FirstFinal()
		}
	}
	return nil
}

func (k *Checker) dueTerms(note *catalog.Entry, symbols []symbol.Symbol) (terms []Term) {
	named := SubjectsOf(note, k.subjects)
	for _, s := range symbols {
		term := Term{Symbol: s, Role: effect.Taken, Stage: subject.Removed}
		if at := slices.IndexFunc(named, func(n Named) bool { return n.spells(s) }); at >= 0 {
			term.Symbol, term.Scopes = symbolOf(named[at].Subject), named[at].Scopes
		}
		terms = append(terms, term)
	}
	return terms
}

// isRecorded reports whether a record has the removal of the term, for one of its kinds.
func (k *Checker) isRecorded(t Term) bool {
	s := k.subjects.Lookup(string(t.Form), t.Text)
	return s != nil && slices.ContainsFunc(s.Stages, func(m subject.Milestone) bool {
		return m.Record != nil && m.Stage == subject.Removed && uses.Use{Scopes: m.Scopes}.Concerns(t.Scopes)
	})
}

func (k *Checker) dueEntry(note *catalog.Entry, release *catalog.Release, terms []Term) *Entry {
	e := &Entry{
		Item: catalog.Item{Change: k.catalog.ChangeOf(note), Entry: note},
		ID:   note.ID + "-due-" + strings.ToLower(release.Series.Name), Release: release,
		Group: catalog.GroupRemoval, Effect: effect.Removed, Due: terms,
	}
	for _, t := range terms {
		if s := k.subjects.Lookup(string(t.Form), t.Text); s != nil {
			e.Subjects = append(e.Subjects, Named{Subject: s, Stage: t.Stage, Scopes: t.Scopes})
		}
	}
	return e
}
