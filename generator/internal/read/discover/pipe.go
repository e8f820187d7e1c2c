package discover

import (
	"context"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// Pipes holds what each pipe gave, by its path. A pipe can be read only once, and the preview loads many times.
type Pipes map[string][]byte

// Fill gives the pipes of a list their content.
func (p Pipes) Fill(ctx context.Context, files afero.Fs, list []File) (problems diag.List) {
	for i, f := range list {
		if !f.IsPipe {
			continue
		}
		if _, known := p[f.Path]; !known {
			data, err := limits.ReadPipe(ctx, files, f.Path)
			if err != nil {
				problems = append(problems, CannotRead(f.Path, err))
				continue
			}
			p[f.Path] = data
		}
		list[i].piped = p[f.Path]
	}
	return problems
}
