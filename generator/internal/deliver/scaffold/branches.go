package scaffold

import (
	"context"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/repo"
)

// hasReleaseBranches reports whether the checkout of the working folder keeps releases apart from its main line.
func hasReleaseBranches(ctx context.Context, files afero.Fs) bool {
	checkout := repo.NewFinder(files, nil).Find(ctx, ".")
	return checkout != nil && checkout.HasReleaseBranches(ctx)
}
