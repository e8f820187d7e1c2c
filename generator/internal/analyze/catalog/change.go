package catalog

import (
	"slices"
	"sync"

	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/notes"
)

// PR is a pull request. Repository is the URL that its release gives.
type PR struct {
	Repository string
	Number     int
}

// Change is the notes of one product that describe the same work.
type Change struct {
	// Index is its place in Catalog.Changes.
	Index int
	// Entries are lowest release first, and within one release in source order.
	Entries []*Entry
	// Main is the note to show where the change is shown once. With gives the others of its release.
	Main *Entry
	// Mentions are notes of other changes that name a PR of this one among several, lowest release first.
	Mentions []*Entry
	// Inferred is set if some join rests on the notes' text.
	Inferred bool
	// ActionRequired is set if any of the notes is flagged.
	ActionRequired bool
	// Security is set if any of the notes fixes a vulnerability.
	Security bool

	effectOnce sync.Once
	effect     effect.Effect
}

type changeSet struct {
	all     []*Change
	ofEntry []*Change
	ofPR    func() map[PR][]*Change
	// certain is equal, by Entry.Index, for the entries that are joined by more than their text.
	certain []int32
}

// Changes returns all changes, ordered by their highest note.
func (c *Catalog) Changes() []*Change { return c.derived.changes().all }

// ChangeOf returns the change that a note describes.
func (c *Catalog) ChangeOf(e *Entry) *Change { return c.derived.changes().ofEntry[e.Index] }

// ChangesOfPR returns the changes with a note that has the PR, or was picked from it. There are several if the PR
// touched several products, if a note sums it up with others, or if a later note cites it for something else.
func (c *Catalog) ChangesOfPR(pr PR) []*Change { return c.derived.changes().ofPR()[pr] }

// TiedByText reports whether only their wording says that two notes of one change describe the same work.
func (c *Catalog) TiedByText(a, b *Entry) bool {
	certain := c.derived.changes().certain
	return certain[a.Index] != certain[b.Index]
}

// PRs returns the numbers of all the change's notes, ascending.
func (ch *Change) PRs() []int {
	var numbers []int
	for _, entry := range ch.Entries {
		numbers = append(numbers, entry.PRs...)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// With returns the change's other notes in the release of e: one PR may have several, and each may matter.
func (ch *Change) With(e *Entry) []*Entry {
	lowestFirst := func(other *Entry, r *Release) int { return r.Index - other.Release.Index }
	first, _ := slices.BinarySearchFunc(ch.Entries, e.Release, lowestFirst)
	var others []*Entry
	for _, other := range ch.Entries[first:] {
		if other.Release != e.Release {
			break
		}
		if other != e {
			others = append(others, other)
		}
	}
	return others
}

// The keys of the groups of an Upgrade.
const (
	GroupAction   = "action"
	GroupSecurity = "security"
	GroupRemoval  = "removal"
	GroupAPI      = "api"
	GroupOther    = "other"
)

// GroupKeys lists the groups, most pressing first.
var GroupKeys = []string{GroupAction, GroupSecurity, GroupRemoval, GroupAPI, GroupOther}

// Group is the key of the group that the change has in an Upgrade.
func (ch *Change) Group() string {
	switch {
	case ch.ActionRequired:
		return GroupAction
	case ch.Security:
		return GroupSecurity
	case ch.Effect() != effect.None:
		return GroupRemoval
	case slices.ContainsFunc(ch.Entries, func(e *Entry) bool { return slices.Contains(e.Kinds, notes.KindAPIChange) }):
		return GroupAPI
	}
	return GroupOther
}

// Effect is the most that any of the change's notes takes away. It is read on first use, since only upgrades need it.
func (ch *Change) Effect() effect.Effect {
	ch.effectOnce.Do(func() {
		for i, entry := range ch.Entries {
			if last := ch.Entries[max(0, i-1)]; i == 0 || last.Text != entry.Text || effect.FilingOf(last.Note) != effect.FilingOf(entry.Note) {
				ch.effect = max(ch.effect, effect.Of(entry.Note))
			}
		}
	})
	return ch.effect
}
