package upgradedata

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/subject"
)

// Changed is a gate, flag, metric or user's subject that the notes of an upgrade name.
type Changed struct {
	*subject.Subject
	// Stage is the last stage that those notes state for a gate.
	Stage string
}

// ChangedSubjects returns the subjects of what an upgrade gains, by sort and name.
func ChangedSubjects(u *catalog.Upgrade, subjects *subject.Index) []Changed {
	var entries []*catalog.Entry
	for _, group := range u.Gained {
		for _, item := range group.Items {
			entries = append(append(entries, item.Entry), item.More...)
		}
	}
	slices.SortFunc(entries, func(a, b *catalog.Entry) int { return a.Index - b.Index })
	stages := map[*subject.Subject]string{}
	for _, entry := range entries {
		for _, s := range subjectsOf(entry, subjects) {
			stages[s.Subject] = cmp.Or(stages[s.Subject], s.Stage)
		}
	}
	var changed []Changed
	for s, stage := range stages {
		changed = append(changed, Changed{s, stage})
	}
	slices.SortFunc(changed, func(a, b Changed) int {
		return cmp.Or(slices.Index(subjects.Sorts, a.Sort)-slices.Index(subjects.Sorts, b.Sort), strings.Compare(a.Slug, b.Slug))
	})
	return changed
}

// subjectsOf leaves out CVEs and dependencies, which an upgrade lists in their own right.
func subjectsOf(entry *catalog.Entry, subjects *subject.Index) []Changed {
	var named []Changed
	for _, s := range subjects.Of(entry) {
		switch s.Sort.Slug {
		case subject.CVE, subject.Dependency:
		case subject.Gate:
			named = append(named, Changed{s, stageIn(entry, s)})
		default:
			named = append(named, Changed{Subject: s})
		}
	}
	return named
}

func stageIn(entry *catalog.Entry, gate *subject.Subject) string {
	first, _ := slices.BinarySearchFunc(gate.Events, entry.Release, func(e subject.Event, r *catalog.Release) int { return r.Index - e.Release.Index })
	for _, event := range gate.Events[first:] {
		if event.Entry == entry {
			return event.Stage
		}
	}
	return ""
}
