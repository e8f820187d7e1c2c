package krel

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/version"
)

var conflictingDates = diag.Define("schedule-conflict", diag.Warning)

// stage is what happens to a version. The stages are in their order.
type stage int

const (
	released stage = iota
	maintenance
	endOfLife
)

var stageNames = []string{released: "the release", maintenance: "the start of maintenance", endOfLife: "the end of life"}

// event is one date of a schedule.
type event struct {
	stage         stage
	version, date string
	// finalPatch distinguishes an end of life that another patch has postponed from one that is listed twice.
	finalPatch string
	line       int
}

func (e event) String() string { return fmt.Sprintf("%s of %s", stageNames[e.stage], e.version) }

func (e event) parsed() version.Version {
	parsed, _ := version.Parse(e.version)
	return parsed
}

// isBefore compares days or months. A month is neither before nor after one of its days.
func (e event) isBefore(other event) bool {
	shared := min(len(e.date), len(other.date))
	return e.date[:shared] < other.date[:shared]
}

type timeline []event

// contradictions reports the dates of a series that are out of order. A last patch after the end of life is allowed.
func (t timeline) contradictions(path string) (warnings diag.List) {
	releases, stages := map[string]timeline{}, map[string]timeline{}
	for _, e := range t {
		parsed, ok := version.Parse(e.version)
		if ok && e.stage == released {
			releases[parsed.Series()] = append(releases[parsed.Series()], e)
		}
		if ok && (e.stage != released || !parsed.IsPatch() && !parsed.IsPrerelease()) {
			stages[parsed.Series()] = append(stages[parsed.Series()], e)
		}
	}
	for _, group := range []map[string]timeline{releases, stages} {
		for _, events := range group {
			warnings = append(warnings, events.outOfOrder(path)...)
		}
	}
	return slices.Compact(warnings.Sorted())
}

// outOfOrder sorts events as they must happen, and reports each whose date disagrees with that of the one before.
func (t timeline) outOfOrder(path string) (warnings diag.List) {
	order := func(a, b event) int {
		return cmp.Or(cmp.Compare(a.stage, b.stage), version.Compare(a.parsed(), b.parsed()))
	}
	slices.SortStableFunc(t, order)
	for i := 1; i < len(t); i++ {
		earlier, e := t[i-1], t[i]
		switch {
		case order(earlier, e) != 0:
			if e.isBefore(earlier) {
				warnings = append(warnings, conflictingDates.At(path, e.line, "%v is dated %s, before %v (%s, line %d)",
					e, e.date, earlier, earlier.date, earlier.line).WithFix("Correct one of the dates."))
			}
		case e.finalPatch == earlier.finalPatch && (e.isBefore(earlier) || earlier.isBefore(e)):
			warnings = append(warnings, conflictingDates.At(path, e.line, "%v is dated %s here, and %s on line %d",
				e, e.date, earlier.date, earlier.line).WithFix("Remove one of them. Until then the later date holds."))
		}
	}
	return warnings
}
