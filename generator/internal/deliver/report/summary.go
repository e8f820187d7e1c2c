package report

import (
	"fmt"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/base/lists"
)

func (d *Diff) title() string {
	from, to := d.Whole.From.Name(), d.Whole.To.Name()
	if d.Whole.Downgrade {
		return fmt.Sprintf("Downgrade from %s to %s", from, to)
	}
	return fmt.Sprintf("Upgrade from %s to %s", from, to)
}

// summary returns the sentences under the title.
func (d *Diff) summary() []string {
	u := d.Whole
	lines := []string{d.totals()}
	add := func(wanted bool, format string, args ...any) {
		if wanted {
			lines = append(lines, fmt.Sprintf(format, args...))
		}
	}
	for _, assumed := range d.Assumed {
		add(true, "%s is taken as %s.", assumed.Typed, assumed.Version)
	}
	add(status(u.To) != "", "%s is %s.", u.To.Version, status(u.To))
	add(d.PastEndOfLife, "%s", d.endOfLife())
	add(d.Totals.Open > 0, "%s is affected by %s.", u.To.Version, counted(d.Totals.Open, "advisory", "advisories"))
	add(len(u.Passed) > 0, "Series on the way: %s.", strings.Join(d.passed(), ", "))
	if u.SafeTarget != nil {
		add(true, "The lowest target that loses nothing is %s%s.", u.SafeTarget.Version, d.exceptUnknown())
	}
	add(u.Backported > 0, "Left out, since %s has them on its own branch: %d (%d matched by text%s).",
		u.From.Version, u.Backported, u.BackportedInferred, d.backportedByGit())
	add(d.Filter != plan.Filter{}, "Filtered by %s.", filterWords(d.Filter))
	if d.Used != nil {
		add(true, "%s", d.usesSummary())
	}
	return append(lines, d.basis())
}

// backportedByGit ends the count of the changes that the start has as backports.
func (d *Diff) backportedByGit() string {
	if d.Whole.BackportedConfirmed == 0 {
		return ""
	}
	return fmt.Sprintf(", %d confirmed by git", d.Whole.BackportedConfirmed)
}

func (d *Diff) endOfLife() string {
	to := d.Whole.To
	return fmt.Sprintf("%s is past its end of life%s.", to.Version, inParentheses(to.EndOfLife))
}

// basis says in one line what the plan rests on, and what it lacks.
func (d *Diff) basis() string {
	b := d.Basis
	has, lacks := append([]string{"the notes of " + counted(b.Releases, "release", "releases")}, b.Records...), []string{}
	add := func(isThere bool, present, absent string) {
		if isThere {
			has = append(has, present)
		} else {
			lacks = append(lacks, absent)
		}
	}
	if b.HasDatabase {
		has = append(has, "OSV's advisories")
	} else {
		add(b.HasAdvisories, "the advisories in the notes", "advisory data")
	}
	add(d.Whole.To.SupportKnown(), "support dates", "support dates")
	if d.Used != nil {
		add(b.ComparedSource, "the source at both tags", "source to compare")
	}
	line := "Rests on " + listed(has, "and")
	if len(lacks) > 0 {
		line += ", with no " + listed(lacks, "or")
	}
	return line + "."
}

// listed returns "a, b and c".
func listed(items []string, conjunction string) string {
	last := len(items) - 1
	if last == 0 {
		return items[0]
	}
	return strings.Join(items[:last], ", ") + " " + conjunction + " " + items[last]
}

func (d *Diff) totals() string {
	line := fmt.Sprintf("%d gained, %d lost", d.Totals.Gained, d.Totals.Lost)
	if d.Totals.Unknown > 0 {
		line += fmt.Sprintf(", %d unknown", d.Totals.Unknown)
	}
	if unchecked := len(d.unchecked()); unchecked > 0 {
		line += fmt.Sprintf(", %d unchecked", unchecked)
	}
	return line + "."
}

// exceptUnknown names the changes of which no release of the target's series says whether it has them.
func (d *Diff) exceptUnknown() string {
	const maxNamed = 8
	var names []string
	for _, item := range d.Whole.UnknownAdvisories {
		names = append(names, item.ID)
	}
	for _, item := range d.Whole.Unknown {
		if len(item.Entry.PRs) > 0 {
			names = append(names, plainPR(item.Entry.PRs[0]))
		} else {
			names = append(names, item.Entry.ID)
		}
	}
	if len(names) == 0 {
		return ""
	}
	return fmt.Sprintf(", but for %d unknown: %s", len(names), lists.Some(names, maxNamed))
}

func filterWords(f plan.Filter) string {
	var words []string
	for _, filter := range []struct{ facet, term string }{{"SIG", f.SIG}, {"kind", f.Kind}, {"component", f.Component}} {
		if filter.term != "" {
			words = append(words, filter.facet+" "+filter.term)
		}
	}
	return strings.Join(words, ", ")
}

func (d *Diff) usesSummary() string {
	names := map[string]bool{}
	for _, use := range d.Used.Uses {
		names[use.Text] = true
	}
	for _, name := range d.Gone {
		names[name.Text] = true
	}
	return fmt.Sprintf("Narrowed to %s in %s. Changes that touch them: %d.",
		counted(len(names), "known name", "known names"), counted(d.Used.Files, "file", "files"), len(checked(d.Touching))+len(d.Gone))
}

// leftOut returns the last line of a narrowed plan, or "".
func (d *Diff) leftOut() string {
	changes, dependencies := d.Totals.Sum()-d.Count().Sum(), len(d.Whole.Dependencies)-len(d.Dependencies)
	var parts []string
	if changes > 0 {
		parts = append(parts, counted(changes, "other change", "other changes"))
	}
	if dependencies > 0 {
		parts = append(parts, counted(dependencies, "dependency", "dependencies"))
	}
	if len(parts) == 0 {
		return ""
	}
	return "Not shown: " + strings.Join(parts, " and ") + "."
}

func (d *Diff) passed() []string {
	var names []string
	for _, series := range d.Whole.Passed {
		names = append(names, series.Name)
	}
	return names
}

func counted(n int, one, several string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, several)
}
