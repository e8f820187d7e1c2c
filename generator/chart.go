package generator

import (
	"context"

	"github.com/annals/annals/generator/internal/analyze/stack"
	"github.com/annals/annals/generator/internal/base/diag"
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
