package source

import (
	"context"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// pipes holds what each pipe gave, by its path. A pipe can be read only once, and the preview loads many times.
type pipes map[string][]byte

// fill gives the pipes of a list their content.
func (p pipes) fill(ctx context.Context, files afero.Fs, list []file) (problems diag.List) {
	for i, f := range list {
		if !f.isPipe {
			continue
		}
		if _, known := p[f.path]; !known {
			data, err := limits.ReadPipe(ctx, files, f.path)
			if err != nil {
				problems = append(problems, cannotRead(f.path, err))
				continue
			}
			p[f.path] = data
		}
		list[i].piped = p[f.path]
	}
	return problems
}

// content returns the bytes of a file or a pipe.
func (f file) content(files afero.Fs) ([]byte, error) {
	if f.isPipe {
		return f.piped, nil
	}
	return limits.ReadFile(files, f.path)
}
