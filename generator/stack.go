package generator

import (
	"cmp"
	"context"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/stack"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/deliver/report"
)

var cannotPlan = diag.Define("cannot-plan", diag.Error)

// StackOptions say how to plan for all that a team runs.
type StackOptions struct {
	PlanOptions
	// Since is a git ref. The plans then lead from the versions pinned there to those pinned now, and not to the latest.
	Since string
	// Accept holds the names that pass the conditions of FailOn, as in [Plan.Verdict].
	Accept []string
}

// StackPlan is the plans of all products that have a running version.
type StackPlan struct {
	report report.Stack
	found  Diagnostics
}

// productPlan is the result for one product: a row, and one more for its app.
type productPlan struct {
	rows  []report.StackRow
	found Diagnostics
	// verdict holds for all rows, if isChecked.
	verdict   Verdict
	isChecked bool
}

// PlanStack plans and checks every product that has `running`. Each is read alone, so that a fault of one is only an
// error in [StackPlan.Failures], and the others are still reported.
func PlanStack(ctx context.Context, options Options, how StackOptions) (*StackPlan, error) {
	options.Files = orDisk(options.Files)
	cfg, err := config.LoadStack(options.Files, options.Config)
	if err != nil {
		return nil, err
	}
	bumps, err := stack.Bumps(ctx, options.Files, cfg, how.Since)
	if err != nil {
		return nil, err
	}
	s := &StackPlan{report: report.Stack{Since: how.Since, Checked: len(how.FailOn) > 0}}
	for _, bump := range bumps {
		if bump.IsUnchanged() {
			s.report.Unchanged = append(s.report.Unchanged, bump.Product)
		}
	}
	bumps = slices.DeleteFunc(bumps, stack.Bump.IsUnchanged)
	pipes := &uses.Pipes{}
	results := make([]productPlan, len(bumps))
	parallel.Each(len(bumps), parallel.Cores(), func(i int) {
		var err error
		if results[i], err = planProduct(ctx, options, how, bumps[i], pipes); err != nil {
			results[i] = productPlan{rows: []report.StackRow{{Product: bumps[i].Product, Problems: errorsOf(err)}}}
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s.gather(results, how)
	return s, nil
}

func (s *StackPlan) gather(results []productPlan, how StackOptions) {
	all := Verdict{Unused: how.Accept}
	refuseSharedNumbers(results, how.Accept)
	for _, result := range results {
		s.report.Add(result.rows...)
		s.found, all = append(s.found, result.found...), all.and(result.verdict)
	}
	// With Since most products are left out, and with them what their accepted names are for.
	if s.report.Checked && how.Since == "" {
		s.found = append(s.found, report.UnusedAccepts(all.Unused)...)
	}
	// Nobody here can tidy the folders of other people's repositories.
	s.found = s.found.Without([]string{"passed-over"}).Sorted()
}

// refuseSharedNumbers fails the products in which one accepted number fits PRs of different repositories.
func refuseSharedNumbers(results []productPlan, accepted []string) {
	for _, name := range accepted {
		if _, err := strconv.Atoi(strings.TrimLeft(name, "#!")); err != nil {
			continue
		}
		var fitting []*report.StackRow
		repositories := map[string]bool{}
		for _, result := range results {
			if row := &result.rows[0]; result.isChecked && !slices.Contains(result.verdict.Unused, name) {
				fitting, repositories[cmp.Or(row.Diff.Whole.To.Repository, row.Product)] = append(fitting, row), true
			}
		}
		if len(repositories) > 1 {
			for _, row := range fitting {
				row.Problems = append(row.Problems, cannotPlan.At("", 0, "--accept %s fits a PR of another product too", name).
					WithFix("Accept the entry by its id, which names the product."))
			}
		}
	}
}

func planProduct(ctx context.Context, options Options, how StackOptions, bump stack.Bump, pipes *uses.Pipes) (productPlan, error) {
	var result productPlan
	if bump.Err != nil {
		return result, bump.Err
	}
	options.Product = bump.Product
	project, err := Load(ctx, options)
	if err != nil {
		return result, err
	}
	project.pipes = pipes
	from, to, err := bump.Releases(project.catalog)
	if err != nil {
		return result, err
	}
	plan, err := project.Plan(ctx, from.Name(), to.Name(), how.PlanOptions)
	if err != nil {
		return result, err
	}
	result.found, result.verdict.Unused = slices.Concat(project.DiagnosticsOf(plan), plan.found), how.Accept
	for i, part := range plan.parts() {
		row := report.StackRow{Product: part.diff.Whole.To.Product, Diff: part.diff, IsNew: bump.IsNew}
		if i > 0 {
			row.Chart = bump.Product
		}
		if len(how.FailOn) > 0 {
			verdict, err := part.Verdict(how.FailOn, how.Accept)
			row.Failed, row.Unchecked, row.Accepted, row.Problems = verdict.Failed, verdict.Unchecked, verdict.Accepted, errorsOf(err)
			if err == nil {
				result.verdict, result.isChecked = result.verdict.and(verdict), true
			}
		}
		result.rows = append(result.rows, row)
	}
	return result, nil
}

// errorsOf returns the errors that err stands for, even if it is no diagnostic.
func errorsOf(err error) Diagnostics {
	if list := diag.Of(err); list != nil || err == nil {
		return list.Sorted()
	}
	return Diagnostics{cannotPlan.At("", 0, "%v", err)}
}

// Diagnostics returns the warnings and notes of the products that were planned.
func (s *StackPlan) Diagnostics() Diagnostics { return s.found }

// Failures returns an error, which names its product, for each plan that could not be made and for each entry that
// fails a condition or could not be checked. The stack passes if there is none.
func (s *StackPlan) Failures() Diagnostics { return s.report.Failures() }

// Write writes the plans. The format is "text", "json", or "markdown", which fits in a comment on GitHub.
func (s *StackPlan) Write(w io.Writer, format string) error { return writeReport(w, &s.report, format) }
