package generator

import (
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/stack"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/deliver/report"
)

// withApp adds to the plan of a Helm chart that of its app. If the app's versions are not known, the plan cannot pass.
func (p *Project) withApp(ctx context.Context, chart *Plan, options PlanOptions) (*Plan, error) {
	from, fromErr := stack.App(p.catalog, chart.diff.Whole.From)
	to, toErr := stack.App(p.catalog, chart.diff.Whole.To)
	if problems := errorsOf(diag.Join(fromErr, toErr)); len(problems) > 0 {
		chart.incomplete = append(chart.incomplete, problems...)
		for _, problem := range problems {
			problem.Severity, problem.Message = diag.Warning, "the plan lacks that of the app: "+problem.Message
			chart.found = append(chart.found, problem)
		}
		return chart, p.refuse(chart.found)
	}
	if from == nil {
		return chart, nil
	}
	app, err := p.Plan(ctx, from.Name(), to.Name(), options)
	if err != nil {
		return nil, err
	}
	chart.app, chart.found = app, append(chart.found, app.found...)
	return chart, nil
}

// parts returns the plan without its app, and then the app's.
func (p *Plan) parts() []*Plan {
	if p.app == nil {
		return []*Plan{p}
	}
	chart := *p
	chart.app = nil
	return []*Plan{&chart, p.app}
}

func (p *Plan) writeWithApp(w io.Writer, format string) error {
	if format == "json" {
		return report.WriteChartJSON(w, p.diff, p.app.diff)
	}
	if err := p.parts()[0].Write(w, format); err != nil {
		return err
	}
	if _, err := fmt.Fprintln(w); err != nil {
		return err
	}
	return p.app.Write(w, format)
}

func (p *Plan) verdictWithApp(conditions, accepted []string) (Verdict, error) {
	chart, chartErr := p.parts()[0].Verdict(conditions, accepted)
	app, appErr := p.app.Verdict(conditions, accepted)
	return chart.and(app), diag.Join(chartErr, appErr)
}

// and joins the verdicts of two plans. An accepted name is unused only if it fits neither.
func (v Verdict) and(other Verdict) Verdict {
	return Verdict{
		Failed: slices.Concat(v.Failed, other.Failed), Unchecked: slices.Concat(v.Unchecked, other.Unchecked),
		Accepted: v.Accepted + other.Accepted,
		Unused:   slices.DeleteFunc(slices.Clone(v.Unused), func(name string) bool { return !slices.Contains(other.Unused, name) }),
	}
}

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
