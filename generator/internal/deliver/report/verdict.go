package report

import (
	"fmt"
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

// Failures returns an error for each finding, at the first place where the user's files have it, if there is one.
func (d *Diff) Failures(findings []plan.Finding, conditions []string) (found diag.List) {
	const maxHeadline = 100
	for _, f := range findings {
		var place uses.Use
		if len(f.Uses()) > 0 && f.Reason != plan.Nameless {
			place = f.Uses()[0].Use
		}
		headline := markup.Shorten(markup.Plain(d.findingText(f)), maxHeadline)
		problem := failOn.At(place.File, place.Line, "%s: %s", f.Meets(conditions), headline).
			WithFix("Once it is dealt with, pass it with --accept %s.", f.ID)
		if f.Reason != "" {
			problem = failOn.At(place.File, place.Line, "unchecked %s: %s", f.Meets(conditions), headline).
				WithFix("%s Check it yourself, then pass it with --accept %s.", d.reason(f), f.ID)
		}
		found = append(found, problem)
	}
	return found
}

// findingText is Markdown.
func (d *Diff) findingText(f plan.Finding) string {
	switch {
	case f.Entry != nil:
		return texts(f.Entry)[0]
	case f.Advisory != nil:
		return advisoryLine(f.Advisory.Advisory)
	case f.Gone != nil && f.Gone.Unsure:
		return fmt.Sprintf("%s is no longer defined in %s.", codeSpan(f.Gone.Text), codeSpan(f.Gone.WasIn))
	case f.Gone != nil:
		return fmt.Sprintf("%s is gone from the source. It was in %s.", codeSpan(f.Gone.Text), codeSpan(f.Gone.WasIn))
	case f.Reason == "":
		return d.endOfLife()
	case f.Reason == plan.NoAdvisories:
		return "The advisories that affect " + f.Version
	case f.Reason == plan.NoEndOfLife:
		return "The end of life of " + f.Version
	case f.Reason == plan.NoSource:
		return "The source of " + f.Version
	}
	return "Release " + f.Version
}

var reasons = map[plan.Reason]string{
	plan.Nameless:       "It removes something that it does not name.",
	plan.InDoubt:        "It may or may not break what you use.",
	plan.PerhapsGone:    "The code may offer it in another way, or your file may mean something else.",
	plan.NoNotes:        "The notes list no changes for it.",
	plan.OnlyLink:       "Its notes are only a link.",
	plan.RemovalInProse: "It speaks of a removal outside its list of changes.",
	plan.UnknownFix:     "The notes do not say whether the target has it.",
	plan.NoAdvisories:   "No source has advisories: add the project's records from OSV.",
	plan.NoEndOfLife:    "No source has it: add the project's file from endoflife.date, or [end_of_life].",
}

func (d *Diff) reason(f plan.Finding) string {
	if f.Reason == plan.NoSource {
		return fmt.Sprintf("Git cannot provide it: %v.", d.Basis.SourceError)
	}
	return reasons[f.Reason]
}

// unchecked returns what to list as such. Removals always are; the rest only if the plan is to be checked for it.
func (d *Diff) unchecked() []plan.Finding {
	asked := append([]string{plan.OnRemoval}, d.failOn...)
	return slices.DeleteFunc(d.Unchecked(), func(f plan.Finding) bool { return f.Meets(asked) == "" })
}
