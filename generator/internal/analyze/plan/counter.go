package plan

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/effect"
)

// counterTerms returns the counters that a note removes without writing their suffix _total.
// If jobs_done was removed in an earlier series, a note that removes jobs_done again means jobs_done_total.
func (k *Checker) counterTerms(note *catalog.Entry, named []Named) (terms []Term) {
	isEarlierRemoval := func(e subject.Event) bool {
		// The catalog lists the newest release first.
		return e.Stage == subject.Removed && e.Release.Series != note.Release.Series && e.Release.Index > note.Release.Index
	}
	for _, n := range named {
		if n.Sort.Slug != subject.Metric || n.Stage != subject.Removed || !slices.ContainsFunc(n.Events, isEarlierRemoval) {
			continue
		}
		counter := k.subjects.Lookup(subject.Metric, n.Name+"_total")
		if counter != nil && !slices.Contains(k.subjects.Of(note), counter) {
			terms = append(terms, Term{Symbol: symbolOf(counter), Role: effect.Taken, Stage: subject.Removed})
		}
	}
	return terms
}
