package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/notes"
)

// status warns of a release that cannot be installed.
func status(r *catalog.Release) string {
	switch {
	case r == nil:
		return ""
	case r.Yanked:
		return "yanked"
	case r.Upcoming:
		return "not out yet"
	}
	return ""
}

// texts returns the Markdown of each note of an entry, or what its record says.
func texts(e *plan.Entry) []string {
	if e.Recorded != nil {
		return []string{recordText(e.Subjects[0].Subject, e.Recorded)}
	}
	var all []string
	for _, note := range e.Notes() {
		all = append(all, note.Text)
	}
	return all
}

func recordText(s *subject.Subject, stage *subject.Milestone) string {
	text := "The API version " + codeSpan(s.Name)
	if s.Sort.Slug == subject.Gate {
		text = "The feature gate " + codeSpan(s.Name)
	}
	text += " is " + stageName(stage.Stage) + forScopes(stage.Scopes)
	switch record := stage.Record; {
	case record.Locked:
		text += ", and always " + record.Default
	case record.Default != "":
		text += ", and " + record.Default + " by default"
	case record.Replacement != "":
		text += ". Use " + codeSpan(record.Replacement)
	}
	return text + "."
}

func stageName(stage string) string {
	if stage == subject.GA {
		return "GA"
	}
	return stage
}

func forScopes(scopes []string) string {
	if len(scopes) == 0 {
		return ""
	}
	return " for " + strings.Join(scopes, ", ")
}

func stageOf(named plan.Named) string {
	if named.Stage == "" {
		return ""
	}
	return " (" + stageName(named.Stage) + forScopes(named.Scopes) + ")"
}

// evidence says what an entry rests on, as in "1.20.14, #106923; back in 1.21.8".
func (d *Diff) evidence(e *plan.Entry, pr func(number int) string) string {
	if e.Recorded != nil {
		return fmt.Sprintf("%s; recorded in %s", e.Recorded.Version, e.Recorded.Record.Source.File)
	}
	place := []string{e.Release.Version}
	for _, number := range e.Entry.PRs {
		place = append(place, pr(number))
	}
	remarks := []string{strings.Join(place, ", ")}
	if e.Effect != effect.None {
		remarks = append(remarks, e.Effect.Kind())
	}
	if e.Due != nil {
		remarks = append(remarks, "announced in "+e.Entry.Release.Version)
	}
	if e.ActionRequired && (e.IsUnchecked() || slices.Contains(d.Touching, e)) {
		remarks = append(remarks, "action required")
	}
	if e.BackIn != nil && slices.Contains(d.Bypassed, e) {
		remarks = append(remarks, releaseRemark("fixed in ", e.BackIn.Version, e.BackIn))
	} else if e.BackIn != nil {
		remarks = append(remarks, releaseRemark("back in ", e.BackIn.Version, e.BackIn))
	}
	if e.Commit != "" {
		remarks = append(remarks, confirmed(e.Commit))
	} else if e.BackIn != nil && e.Inferred {
		remarks = append(remarks, "matched by text")
	}
	if e.PrereleaseOnly {
		remarks = append(remarks, "pre-release only")
	}
	if e.Revert.Entry != nil && e.Undone {
		remarks = append(remarks, reverted(e.Revert))
	} else if e.Revert.Entry != nil {
		remarks = append(remarks, fmt.Sprintf("%s, which %s does not contain", reverted(e.Revert), d.Whole.To.Version))
	}
	return strings.Join(remarks, "; ")
}

func confirmed(commit string) string { return "confirmed by git: " + forge.ShortHash(commit) }

func reverted(revert catalog.Revert) string {
	if revert.Partial {
		return "partly reverted in " + revert.Release.Version
	}
	return "reverted in " + revert.Release.Version
}

func (d *Diff) advisoryEvidence(item catalog.AdvisoryItem) string {
	remarks := []string{item.Release.Version}
	switch {
	case item.BackIn != nil: // a lost fix is named by the release that had it
	case item.FixedIn.Version != "":
		remarks[0] = releaseRemark("fixed in ", item.FixedIn.Version, item.FixedIn.Release)
	case item.Unfixed:
		remarks[0] = "no fix is known"
	case item.Outgrown:
		remarks[0] = fmt.Sprintf("fixed in %s, and %s is not among the affected versions", item.Release.Version, d.Whole.To.Version)
	}
	if item.Rating != "" {
		remarks = append(remarks, "rated "+item.Rating)
	}
	if item.BackIn != nil {
		remarks = append(remarks, releaseRemark("back in ", item.BackIn.Version, item.BackIn))
	} else if item.Presumed && (item.FixedIn.Version != "" || item.Unfixed) {
		remarks = append(remarks, "it names no affected versions")
	}
	return strings.Join(remarks, "; ")
}

// releaseRemark names a version, whose release may be nil.
func releaseRemark(lead, version string, r *catalog.Release) string {
	if status := status(r); status != "" {
		return lead + version + ", which is " + status
	}
	return lead + version
}

// useLines returns a line for each used name that an entry touches: "You use --old (removed) at agent.env:3".
func useLines(all []plan.Use, quote func(string) string) []string {
	const maxPlaces = 10
	var leads []string
	places := map[string][]string{}
	for _, use := range all {
		lead := "You use " + quote(use.Text) + inParentheses(stageName(use.Stage))
		if use.Unsure {
			lead = "You may use " + quote(use.Text)
		}
		if places[lead] == nil {
			leads = append(leads, lead)
		}
		places[lead] = append(places[lead], quote(fmt.Sprintf("%s:%d", use.File, use.Line)))
	}
	for i, lead := range leads {
		leads[i] = lead + " at " + lists.Some(places[lead], maxPlaces)
	}
	return leads
}

func plainPR(number int) string { return "#" + strconv.Itoa(number) }

// advisoryLine is inline Markdown.
func advisoryLine(a *notes.Advisory) string {
	if a.ID == "" || a.Title == "" {
		return a.ID + a.Title
	}
	return a.ID + ": " + a.Title
}

func dependencyChange(d notes.Dependency) string {
	switch {
	case d.From == "":
		return "added at " + d.To
	case d.To == "":
		return "removed, was " + d.From
	}
	return d.From + " → " + d.To
}
