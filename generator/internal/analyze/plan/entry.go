package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/notes"
)

// Entry is one thing that an upgrade does: a change that notes describe, or a stage that only a record has.
type Entry struct {
	// Item has no Change for a recorded stage.
	catalog.Item
	// Recorded is set instead, and its subject is the only one in Subjects.
	Recorded *subject.Milestone

	// ID is that of the note, or made like one for a record.
	ID      string
	Release *catalog.Release
	// Group is one of catalog.GroupKeys.
	Group    string
	Effect   effect.Effect
	Subjects []Named
	// Uses are the places in the user's files that the entry touches, the most pressing first.
	Uses []Use
	// Due holds the names that an earlier note announced to be gone in Release. It is nil for any other entry.
	Due []Term

	nameless bool
}

// Named is a gate, flag, metric, API version or user's subject, and what an entry says of it.
type Named struct {
	*subject.Subject
	// Stage is empty if the entry states none. Scopes are the programs or kinds that it speaks of, if it says.
	Stage  string
	Scopes []string
	// Recorded is set if a record has the stage.
	Recorded bool
	// Stays is as in subject.Event.
	Stays bool
}

// Notes returns the notes that the entry shows. A recorded stage has none.
func (e *Entry) Notes() []*catalog.Entry {
	if e.Change == nil {
		return nil
	}
	return append([]*catalog.Entry{e.Entry}, e.More...)
}

// Kinds returns the kinds of the notes, and removal, deprecation or security where what they say adds that.
func (e *Entry) Kinds() []string {
	kinds := e.labels(func(n *catalog.Entry) []string { return n.Kinds })
	if e.Effect != effect.None {
		kinds = lists.Union(kinds, []string{e.Effect.Kind()})
	}
	if e.isSecurity() {
		kinds = lists.Union(kinds, []string{notes.KindSecurity})
	}
	return kinds
}

// SIGs returns those of the notes.
func (e *Entry) SIGs() []string { return e.labels(func(n *catalog.Entry) []string { return n.SIGs }) }

// Component is the label of the first note that has one.
func (e *Entry) Component() string {
	return cmp.Or(e.labels(func(n *catalog.Entry) []string { return catalog.Components(n.Note) })...)
}

func (e *Entry) labels(of func(*catalog.Entry) []string) []string {
	labels := []string{}
	for _, note := range e.Notes() {
		labels = lists.Union(labels, of(note))
	}
	return labels
}

func (e *Entry) isSecurity() bool { return e.Change != nil && e.Change.Security }

// Holds reports whether the target has what the entry says, which it has not if it also has the whole revert.
func (e *Entry) Holds() bool { return !e.Undone || e.Revert.Partial }

// SubjectsOf leaves out CVEs and dependencies, which an upgrade lists in their own right.
func SubjectsOf(note *catalog.Entry, subjects *subject.Index) []Named {
	var named []Named
	for _, s := range subjects.Of(note) {
		if IsUsable(s.Sort) {
			event := s.EventOf(note)
			recorded := slices.ContainsFunc(s.Stages, func(m subject.Milestone) bool { return m.Record != nil && m.Stage == event.Stage })
			named = append(named, Named{s, event.Stage, event.Scopes, recorded, event.Stays})
		}
	}
	return named
}

// Judge returns a change's effect and group. A stage that one of its notes states counts beside its words.
func Judge(change *catalog.Change, subjects *subject.Index) (_ effect.Effect, group string) {
	most := change.Effect()
	for _, note := range change.Entries {
		for _, named := range SubjectsOf(note, subjects) {
			most = max(most, effectOf(named.Stage))
		}
	}
	if group = change.Group(); most != effect.None && (group == catalog.GroupAPI || group == catalog.GroupOther) {
		group = catalog.GroupRemoval
	}
	return most, group
}

func effectOf(stage string) effect.Effect {
	switch stage {
	case subject.Removed:
		return effect.Removed
	case subject.Deprecated:
		return effect.Deprecated
	}
	return effect.None
}

func changeEntry(item catalog.Item, subjects *subject.Index) *Entry {
	e := &Entry{Item: item, ID: item.Entry.ID, Release: item.Entry.Release}
	e.Effect, e.Group = Judge(item.Change, subjects)
	for _, note := range e.Notes() {
		e.Subjects = append(e.Subjects, SubjectsOf(note, subjects)...)
	}
	return e
}

// Records returns an entry for each recorded stage that a release of the product reaches, highest release first.
func Records(product *catalog.Product, subjects *subject.Index) []*Entry {
	var entries []*Entry
	for _, sort := range subjects.Sorts {
		for _, s := range sort.Subjects {
			for i, stage := range s.Stages {
				if stage.Record != nil && stage.Release != nil && stage.Release.Owner == product {
					entries = append(entries, recordEntry(s, &s.Stages[i]))
				}
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b *Entry) int { return a.Release.Index - b.Release.Index })
	return entries
}

func recordEntry(s *subject.Subject, stage *subject.Milestone) *Entry {
	parts := []string{"v" + stage.Version, s.Sort.Slug, s.Slug, stage.Stage}
	if len(stage.Scopes) > 0 {
		parts = append(parts, stage.Scopes[0])
	}
	e := &Entry{
		Recorded: stage, ID: strings.ToLower(strings.Join(parts, "-")),
		Release: stage.Release, Group: catalog.GroupOther, Effect: effectOf(stage.Stage),
		Subjects: []Named{{Subject: s, Stage: stage.Stage, Scopes: stage.Scopes, Recorded: true}},
	}
	if e.Effect != effect.None {
		e.Group = catalog.GroupRemoval
	}
	return e
}
