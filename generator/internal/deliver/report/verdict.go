package report

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/markup"
)

var (
	failOn       = diag.Define("fail-on", diag.Error)
	unusedAccept = diag.Define("unused-accept", diag.Info)
)

// UnusedAccepts returns a note for each accepted name that fits nothing.
func UnusedAccepts(names []string) (found diag.List) {
	for _, name := range names {
		found = append(found, unusedAccept.At("", 0, "--accept %s fits no entry of this plan", name))
	}
	return found
}

// Failures returns an error for each failure.
func Failures(failures []plan.Failure) (found diag.List) {
	for _, f := range failures {
		found = append(found, describeFailure(f))
	}
	return found
}

// describeFailure stands at the first place where the operator uses what fails, if there is one.
func describeFailure(f plan.Failure) diag.Diagnostic {
	const longestHeadline = 100
	var id, text string
	var place uses.Use
	if f.Entry == nil {
		id, text = f.Advisory.ID, advisoryLine(f.Advisory.Advisory)
	} else {
		id, text = f.Entry.ID, texts(f.Entry)[0]
		if len(f.Entry.Uses) > 0 {
			removed := slices.IndexFunc(f.Entry.Uses, plan.Use.MayBeRemoved)
			place = f.Entry.Uses[max(removed, 0)].Use
		}
	}
	return failOn.At(place.File, place.Line, "%s: %s", f.Condition, markup.Shorten(markup.Plain(text), longestHeadline)).
		WithFix("Once it is dealt with, pass it with --accept %s.", id)
}
