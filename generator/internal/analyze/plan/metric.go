package plan

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/effect"
)

// suffixedTerms returns the other spellings of the metrics that a note removes: jobs_done_total for jobs_done.
// A search takes the first for the second, unless some note has made it a subject of its own. Such are returned here.
func (k *Checker) suffixedTerms(note *catalog.Entry, named []Named) (terms []Term) {
	for _, n := range named {
		if n.Sort.Slug != subject.Metric || n.Stage != subject.Removed {
			continue
		}
		for _, suffix := range uses.SeriesSuffixes {
			switch longer := k.subjects.Lookup(subject.Metric, n.Name+suffix); {
			case longer == nil, slices.Contains(k.subjects.Of(note), longer):
			case wasRemovedBefore(n.Subject, note.Release): // so the note can only mean the longer name
				terms = append(terms, Term{Symbol: symbolOf(longer), Role: effect.Taken, Stage: subject.Removed})
			case !k.areDistinct(n.Subject, longer):
				terms = append(terms, Term{Symbol: symbolOf(longer), Role: effect.Mentioned})
			}
		}
	}
	return terms
}

// wasRemovedBefore reports whether a note of a lower series removes the subject.
func wasRemovedBefore(s *subject.Subject, r *catalog.Release) bool {
	return slices.ContainsFunc(s.Events, func(e subject.Event) bool {
		return e.Stage == subject.Removed && e.Release.Series != r.Series && e.Release.Index > r.Index
	})
}

// areDistinct reports whether some note names both metrics, as a rename does.
func (k *Checker) areDistinct(a, b *subject.Subject) bool {
	return slices.ContainsFunc(a.Events, func(e subject.Event) bool { return slices.Contains(k.subjects.Of(e.Entry), b) })
}
