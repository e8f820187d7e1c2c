package search

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
)

const (
	// openSeries is how many of a product's newest series are expected to get patch releases.
	openSeries = 4
	// segmentStep is how many documents join the segment of old notes at a time. Each step rewrites that segment.
	segmentStep = 256
)

// segment is a part of the documents, with a table of its own. Its rows count documents from 0, so that a new document
// in one segment changes no row of another.
type segment struct {
	documents []*document
	// ids are the ascending numbers of the documents among all.
	ids []int
}

// isSettled reports whether a release's notes belong with the old ones. The answer changes only when a series gets
// its first stable release, so a patch release or a pre-release leaves the set of old notes as it was.
func isSettled(r *catalog.Release) bool {
	if r.Series == nil || r.Upcoming {
		return false
	}
	series := r.Owner.Series
	if series[0].Latest == nil {
		if r.Series == series[0] {
			return false
		}
		series = series[1:]
	}
	return !r.Parsed.IsPatch() || !slices.Contains(series[:min(openSeries, len(series))], r.Series)
}

// settledPlace returns the position of the first place in a settled release, or -1.
func (d *document) settledPlace() int {
	return slices.IndexFunc(d.places, func(p place) bool { return p.release != nil && isSettled(p.release) })
}

// split returns the segments that have documents: old notes, a large manual, and all that is recent.
// A small site has only the last, even if it has no document.
func split(documents []*document) []segment {
	settled := 0
	for _, d := range documents {
		if d.settledPlace() >= 0 {
			settled++
		}
	}
	var old, manual, recent segment
	pages, remainder := countPages(documents), settled%segmentStep
	for id, d := range documents {
		into := &recent
		switch {
		case id < pages && pages >= segmentStep:
			into = &manual
		case d.settledPlace() < 0:
		case remainder > 0:
			remainder-- // the newest settled documents wait for a whole step
		default:
			into = &old
		}
		into.documents, into.ids = append(into.documents, d), append(into.ids, id)
	}
	if len(documents) == 0 {
		return []segment{recent}
	}
	return slices.DeleteFunc([]segment{old, manual, recent}, func(s segment) bool { return len(s.ids) == 0 })
}

// runs returns the ids as ranges: the first of each, and how many it has.
func (s segment) runs() [][2]int {
	runs := [][2]int{}
	for i, id := range s.ids {
		if i == 0 || id != s.ids[i-1]+1 {
			runs = append(runs, [2]int{id, 0})
		}
		runs[len(runs)-1][1]++
	}
	return runs
}
