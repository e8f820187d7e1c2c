package generator

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/deliver/report"
)

// PlanOptions narrow a plan. The zero value leaves it whole.
type PlanOptions struct {
	// Uses are the operator's own files and folders, in which the gates, flags, metrics and API versions are looked for.
	Uses []string
	// SIG, Kind and Component are what a change must have.
	SIG, Kind, Component string
}

// Plan is what is gained and lost on the way from one release to another.
type Plan struct {
	diff  *report.Diff
	found Diagnostics
	// incomplete holds what is known to be missing from the history between the two releases.
	incomplete Diagnostics
}

// Plan compares two versions, which may be given as a running system reports them.
func (p *Project) Plan(ctx context.Context, from, to string, options PlanOptions) (*Plan, error) {
	diff, found, err := p.compare.Diff(ctx, report.Question{
		From: from, To: to, Filter: plan.Filter{SIG: options.SIG, Kind: options.Kind, Component: options.Component},
		Uses: options.Uses, Files: p.options.Files, Sources: slices.Collect(maps.Values(p.read.Paths)),
	})
	if err != nil {
		return nil, err
	}
	found = found.Without(p.config.Check.Disable)
	if err := p.refuse(found); err != nil {
		return nil, err
	}
	return &Plan{diff, found, p.read.IncompleteBetween(diff.Whole.From.Release, diff.Whole.To.Release)}, nil
}

// Diagnostics returns what was assumed about the versions.
func (p *Plan) Diagnostics() Diagnostics { return p.found }

// Write writes the plan. The format is "text", "markdown" or "json".
func (p *Plan) Write(w io.Writer, format string) (err error) {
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

// Check returns an error for each entry that meets one of the conditions, which are "action", "lost", "removal" and
// "security", and is not accepted by its id or PR. It adds a note for each accepted name that fits no entry.
// It refuses to check an empty list of conditions, or a history that is known to be incomplete.
func (p *Plan) Check(conditions, accepted []string) (Diagnostics, error) {
	if len(conditions) == 0 {
		return nil, fmt.Errorf("there is no condition to check: use %s", strings.Join(plan.Conditions, ", "))
	}
	for _, condition := range conditions {
		if !slices.Contains(plan.Conditions, condition) {
			return nil, fmt.Errorf("unknown condition %q: use %s", condition, strings.Join(plan.Conditions, ", "))
		}
	}
	if err := p.incomplete.Err(); err != nil {
		return nil, err
	}
	return p.diff.Verdict(conditions, accepted), nil
}
