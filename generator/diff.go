package generator

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"time"

	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/uses"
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

// Write writes the plan. The format is "text", "markdown" or "json".
func (p *Plan) Write(w io.Writer, format string) (err error) {
	if p.app != nil {
		return p.writeWithApp(w, format)
	}
	switch format {
	case "text":
		_, err = io.WriteString(w, p.diff.Text())
	case "markdown":
		_, err = io.WriteString(w, p.diff.Markdown())
	case "json":
		err = p.diff.WriteJSON(w)
	default:
		err = fmt.Errorf("unknown format %q: use text, markdown or json", format)
	}
	return err
}

// Totals counts the changes of the whole plan, before any narrowing, and the advisories that affect its target.
func (p *Plan) Totals() (gained, lost, open int) {
	return p.diff.Totals.Gained, p.diff.Totals.Lost, p.diff.Totals.Open
}
