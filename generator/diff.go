package generator

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/deliver/report"
)

// PlanOptions narrow a plan. The zero value leaves it whole.
type PlanOptions struct {
	// Uses are the user's own files and folders, which are searched for what the upgrade takes away.
	Uses []string
	// SIG, Kind and Component are what a change must have.
	SIG, Kind, Component string
	// FailOn holds the conditions that the plan will be checked for, so that it lists what it cannot check of them.
	FailOn []string
}

// Plan is what is gained and lost on the way from one release to another.
type Plan struct {
	diff  *report.Diff
	found Diagnostics
	// incomplete holds what is known to be missing from the history between the two releases.
	incomplete Diagnostics
	// app is, for a Helm chart, the plan of the program that it installs.
	app *Plan
}

// Plan compares two versions, which may be given as a running system reports them.
func (p *Project) Plan(ctx context.Context, from, to string, options PlanOptions) (*Plan, error) {
	reader := uses.Reader{Files: p.options.Files, Sources: slices.Collect(maps.Values(p.read.Paths)), Pipes: p.pipes}
	files, err := reader.Read(ctx, options.Uses)
	if err != nil {
		return nil, err
	}
	diff, found, err := p.compare.Diff(ctx, report.Question{
		From: from, To: to, Filter: plan.Filter{SIG: options.SIG, Kind: options.Kind, Component: options.Component},
		Uses: files, FailOn: options.FailOn, Code: p.read.Code, Today: time.Now().Format(time.DateOnly),
	})
	if err != nil {
		return nil, err
	}
	found = found.Without(p.config.Check.Disable)
	if err := p.refuse(found); err != nil {
		return nil, err
	}
	incomplete := p.read.IncompleteBetween(diff.Whole.From.Release, diff.Whole.To.Release)
	return p.withApp(ctx, &Plan{diff: diff, found: found, incomplete: incomplete}, options)
}

// Diagnostics returns what was assumed about the versions.
func (p *Plan) Diagnostics() Diagnostics { return p.found }

// DiagnosticsOf is [Project.Diagnostics] without those of the files that hold only other products' notes.
func (p *Project) DiagnosticsOf(plan *Plan) Diagnostics {
	isOwn := map[string]bool{}
	for _, release := range p.catalog.Releases {
		path := p.read.Paths[release.Source.File]
		isPlanned := func(part *Plan) bool { return part.diff.Whole.To.Owner == release.Owner }
		isOwn[path] = isOwn[path] || slices.ContainsFunc(plan.parts(), isPlanned)
	}
	return slices.DeleteFunc(p.Diagnostics(), func(d Diagnostic) bool {
		own, holdsNotes := isOwn[d.File]
		return d.File != "" && holdsNotes && !own
	})
}

// Write writes the plan. The format is "text", "markdown" or "json".
func (p *Plan) Write(w io.Writer, format string) error {
	if p.app != nil && format == "json" {
		return report.WriteChartJSON(w, p.diff, p.app.diff)
	}
	if err := writeReport(w, p.diff, format); err != nil || p.app == nil {
		return err
	}
	if _, err := fmt.Fprintln(w); err != nil {
		return err
	}
	return p.app.Write(w, format)
}

// planReport is a [report.Diff] or a [report.Stack].
type planReport interface {
	Text() string
	Markdown() string
	WriteJSON(io.Writer) error
}

func writeReport(w io.Writer, r planReport, format string) (err error) {
	switch format {
	case "text":
		_, err = io.WriteString(w, r.Text())
	case "markdown":
		_, err = io.WriteString(w, r.Markdown())
	case "json":
		err = r.WriteJSON(w)
	default:
		err = fmt.Errorf("unknown format %q: use text, markdown or json", format)
	}
	return err
}

// Totals counts the changes of the whole plan, before any narrowing, and the advisories that affect its target.
func (p *Plan) Totals() (gained, lost, open int) {
	return p.diff.Totals.Gained, p.diff.Totals.Lost, p.diff.Totals.Open
}

// ProductOf returns the product that two versions such as cli@1.0.0 and 1.2.0 name, or "" unless they name just one.
func ProductOf(from, to string) string {
	first, _ := config.SplitProduct(from)
	second, _ := config.SplitProduct(to)
	if first != "" && second != "" && first != second {
		return ""
	}
	return cmp.Or(first, second)
}
