// Package plan makes an upgrade into what a user acts on: its changes with their subjects, the stages that only
// records have, narrowed by filters and by what the user uses, and the entries that fail a pipeline.
// The script of the upgrade page (ts/upgrade/) computes the same; browser tests hold the two together.
package plan

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/notes"
)

// Plan is an upgrade, perhaps narrowed. Its lists are what is to be shown; Whole has all.
type Plan struct {
	Whole *catalog.Upgrade
	// Touching are the gained entries that touch what the user uses, removals first. Gained does not repeat them.
	Touching []*Entry
	// Gained is ordered by group, then with removals before deprecations, then highest release first.
	Gained, Lost, Unknown, Bypassed []*Entry
	// Confirmed is no part of the totals, since it changes nothing.
	Confirmed []*Entry
	// These are as in catalog.Upgrade.
	Advisories, OpenAdvisories, LostAdvisories, UnknownAdvisories []catalog.AdvisoryItem
	Dependencies                                                  []notes.Dependency

	// Totals are those before narrowing.
	Totals Totals
	Filter Filter
	// Used is nil unless the plan is narrowed to it.
	Used *uses.Found
	// Gone are the used names that have left the source, and that no note is known to remove.
	Gone []*Gone

	Gaps          []Gap
	Basis         Basis
	PastEndOfLife bool

	checker *Checker
	// hiddenUnknown are those that narrowing has taken from Unknown. They may be lost all the same.
	hiddenUnknown []*Entry
	// perhapsGone are like Gone, but the code may still offer them, or the user may mean something else.
	perhapsGone []*Gone
}

// Totals counts the entries and advisories of a plan.
type Totals struct{ Gained, Lost, Unknown, Open int }

// Plan makes the whole plan of an upgrade of the checker's product.
func (k *Checker) Plan(u *catalog.Upgrade) *Plan {
	entries := func(items []catalog.Item) []*Entry {
		made := make([]*Entry, len(items))
		for i, item := range items {
			made[i] = changeEntry(item, k.subjects)
		}
		return made
	}
	p := &Plan{
		Whole: u, Lost: entries(u.Lost), Unknown: entries(u.Unknown), Bypassed: entries(u.Bypassed), Confirmed: entries(u.Confirmed),
		Advisories: u.Advisories, OpenAdvisories: u.OpenAdvisories,
		LostAdvisories: u.LostAdvisories, UnknownAdvisories: u.UnknownAdvisories,
		Dependencies: u.Dependencies, Gaps: findGaps(k.catalog, u), Basis: k.basis(u), checker: k,
	}
	for _, group := range u.Gained {
		p.Gained = append(p.Gained, entries(group.Items)...)
	}
	slices.SortFunc(p.Gained, func(a, b *Entry) int { return a.Entry.Index - b.Entry.Index })
	p.Gained = slices.Concat(p.unstatedRecords(), p.onTheWay(k.Due()), p.Gained)
	slices.SortStableFunc(p.Gained, compareGained)
	p.Totals = p.Count()
	return p
}

func compareGained(a, b *Entry) int {
	order := slices.Index(catalog.GroupKeys, a.Group) - slices.Index(catalog.GroupKeys, b.Group)
	if order == 0 && a.Group == catalog.GroupRemoval {
		order = int(b.Effect - a.Effect)
	}
	return cmp.Or(order, a.Release.Index-b.Release.Index)
}

// onTheWay returns copies of the entries whose releases lie between the two ends, since narrowing changes them.
func (p *Plan) onTheWay(entries []*Entry) (found []*Entry) {
	from, to := p.Whole.From, p.Whole.To
	for _, e := range entries {
		// A pre-release counts as the release that it leads to, since a record does not say which of them has a stage.
		leadsToIt := to.Prerelease && to.Series == e.Release.Series && from.Series != to.Series
		if e.Release.Index < from.Index && (to.Index <= e.Release.Index || leadsToIt) {
			found = append(found, new(*e))
		}
	}
	return found
}

// unstatedRecords returns the recorded stages on the way, but for those that a gained note states as well.
func (p *Plan) unstatedRecords() []*Entry {
	return slices.DeleteFunc(p.onTheWay(p.checker.records), func(e *Entry) bool { return len(e.Recorded.Scopes) == 0 && p.states(e) })
}

func (p *Plan) states(record *Entry) bool {
	recorded := record.Subjects[0]
	return slices.ContainsFunc(p.Gained, func(e *Entry) bool {
		return e.Release.Series == record.Release.Series && slices.ContainsFunc(e.Subjects, func(n Named) bool {
			return n.Subject == recorded.Subject && n.Stage == recorded.Stage
		})
	})
}

// Count counts what is to be shown.
func (p *Plan) Count() Totals {
	return Totals{
		Gained:  len(p.Touching) + len(p.Gained) + len(p.Advisories),
		Lost:    len(p.Lost) + len(p.LostAdvisories),
		Unknown: len(p.Unknown) + len(p.Bypassed) + len(p.UnknownAdvisories),
		Open:    len(p.OpenAdvisories),
	}
}

// Sum is the number of gained, lost and unknown things. The open advisories are none of these.
func (t Totals) Sum() int { return t.Gained + t.Lost + t.Unknown }

// Group returns the entries of Gained that have one of catalog.GroupKeys.
func (p *Plan) Group(key string) []*Entry {
	return slices.DeleteFunc(slices.Clone(p.Gained), func(e *Entry) bool { return e.Group != key })
}

// StillOpen returns the open advisories that are not among the lost ones.
func (p *Plan) StillOpen() []catalog.AdvisoryItem {
	return slices.DeleteFunc(slices.Clone(p.OpenAdvisories), func(open catalog.AdvisoryItem) bool {
		return slices.ContainsFunc(p.LostAdvisories, func(lost catalog.AdvisoryItem) bool { return lost.Advisory == open.Advisory })
	})
}

// Subjects returns what the gained entries name, by sort and name, each with the last stage that they state.
// Of a plan that is narrowed to what is used, they are only the used ones.
func (p *Plan) Subjects() []Named {
	entries := slices.Concat(p.Touching, p.Gained)
	slices.SortStableFunc(entries, func(a, b *Entry) int {
		return cmp.Or(a.Release.Index-b.Release.Index, int(b.Effect-a.Effect), strings.Compare(a.ID, b.ID))
	})
	last := map[*subject.Subject]Named{}
	for _, e := range entries {
		for _, named := range e.Subjects {
			isUsed := slices.ContainsFunc(e.Uses, func(use Use) bool { return use.Text == named.Name })
			if named.Stage == "" || !e.Holds() {
				named = Named{Subject: named.Subject}
			}
			switch later := last[named.Subject]; {
			case p.Used != nil && !isUsed:
			case later.Stage == "":
				last[named.Subject] = named
			case later.Stage == named.Stage:
				later.Scopes = lists.Union(later.Scopes, named.Scopes)
				last[named.Subject] = later
			}
		}
	}
	sorts := p.checker.subjects.Sorts
	return slices.SortedFunc(maps.Values(last), func(a, b Named) int {
		return cmp.Or(slices.Index(sorts, a.Sort)-slices.Index(sorts, b.Sort), strings.Compare(a.Slug, b.Slug))
	})
}
