package generator

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/deliver/report"
)

// Conditions lists what a plan can be checked for.
func Conditions() []string { return slices.Clone(plan.Conditions) }

// Verdict is the result of checking a plan. The plan passes if Failed and Unchecked are empty.
type Verdict struct {
	// Failed has an error for each entry that meets a condition, and Unchecked one for each that could not be checked.
	Failed, Unchecked Diagnostics
	// Accepted counts the entries that pass only because they are accepted.
	Accepted int
	// Unused holds the accepted names that fit nothing in the plan.
	Unused []string
}

// and joins the verdicts of two plans. An accepted name is unused only if it fits neither.
func (v Verdict) and(other Verdict) Verdict {
	return Verdict{
		Failed: slices.Concat(v.Failed, other.Failed), Unchecked: slices.Concat(v.Unchecked, other.Unchecked),
		Accepted: v.Accepted + other.Accepted,
		Unused:   slices.DeleteFunc(slices.Clone(v.Unused), func(name string) bool { return !slices.Contains(other.Unused, name) }),
	}
}

// Verdict checks the plan for some of [Conditions]. An accepted name is an entry's id, PR or CVE, or "unchecked" for
// all that could not be checked. It refuses an empty list of conditions, and a history that is known to be incomplete.
func (p *Plan) Verdict(conditions, accepted []string) (Verdict, error) {
	if p.app != nil {
		chart, chartErr := p.parts()[0].Verdict(conditions, accepted)
		app, appErr := p.app.Verdict(conditions, accepted)
		return chart.and(app), diag.Join(chartErr, appErr)
	}
	known := strings.Join(plan.Conditions, ", ")
	if len(conditions) == 0 {
		return Verdict{}, fmt.Errorf("there is no condition to check: use %s", known)
	}
	for _, condition := range conditions {
		if !slices.Contains(plan.Conditions, condition) {
			return Verdict{}, fmt.Errorf("unknown condition %q: use %s", condition, known)
		}
	}
	if err := p.incomplete.Err(); err != nil {
		return Verdict{}, err
	}
	checked := p.diff.Check(conditions, accepted)
	failed, unchecked := p.diff.Failures(checked.Failed, conditions), p.diff.Failures(checked.Unchecked, conditions)
	return Verdict{failed, unchecked, checked.Accepted, checked.Unused}, nil
}

// Check returns the errors of the [Plan.Verdict], after a note for each accepted name that fits nothing.
func (p *Plan) Check(conditions, accepted []string) (Diagnostics, error) {
	verdict, err := p.Verdict(conditions, accepted)
	return slices.Concat(report.UnusedAccepts(verdict.Unused), verdict.Failed, verdict.Unchecked), err
}

// ReadAccepted reads files of accepted names, one on each line, in which "# " starts a comment. Nil files are the disk.
func ReadAccepted(ctx context.Context, files afero.Fs, paths ...string) ([]string, error) {
	return plan.ReadAccepted(ctx, orDisk(files), paths)
}
