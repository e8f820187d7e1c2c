package generator

import (
	"context"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
)

// Check reads a project as a build does, and returns all that is wrong with it, errors included, by file and line.
// It writes nothing, and renders only the pages that can fail: the hand-written ones, or all if the user has templates.
// Options.Strict makes no difference to it; the error is for a failure that is not the input's.
func Check(ctx context.Context, options Options) (Diagnostics, error) {
	options.Strict = false
	project, err := Load(ctx, options)
	if err != nil {
		return asDiagnostics(nil, err)
	}
	whole, err := project.newEdition(nil)
	if err != nil {
		return asDiagnostics(project.Diagnostics(), err)
	}
	found := project.diagnosticsWith(slices.Concat(whole.diagnostics(), project.read.Unnoted, project.read.IncompleteSite()))
	if err := whole.check(ctx); err != nil {
		return asDiagnostics(found, err)
	}
	return found, nil
}

func asDiagnostics(found Diagnostics, err error) (Diagnostics, error) {
	if more := diag.Of(err); more != nil {
		return slices.Concat(found, more).Sorted(), nil
	}
	return nil, err
}
