package config

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// UnreadableSource is the code of a source that is missing or cannot be read.
var UnreadableSource = diag.Define("source-unreadable", diag.Error)

// CheckFound refuses, of the sources that annals has found for itself, those that it reads only if the user names them:
// what lies past the fence, and pipes.
func CheckFound(files afero.Fs, fence limits.Fence, paths []string) (problems diag.List) {
	for _, path := range paths {
		info, err := files.Stat(path)
		if err != nil {
			continue // the loader's to report
		}
		if refusal, refused := errors.AsType[diag.Diagnostic](fence.Check(path)); refused {
			problems = append(problems, refusal)
		} else if limits.Irregular(info) != nil {
			problems = append(problems, NotAFile(path, info))
		}
	}
	return problems
}

// NotAFile refuses a pipe or a device that was found among the sources.
func NotAFile(path string, info fs.FileInfo) diag.Diagnostic {
	return UnreadableSource.At(path, 0, "cannot read it: %v", limits.Irregular(info)).WithFix("Remove it. A pipe is read only if you name it.")
}

// expand returns the paths that a pattern matches. The user has named only the folder before its first wildcard.
func (d *document) expand(files afero.Fs, cfg *Config, pattern string) []string {
	matches := expand(files, pattern)
	if wildcard := strings.IndexAny(pattern, "*?[{"); wildcard >= 0 && !slices.Equal(matches, []string{pattern}) {
		fence := limits.NewFence(files, cfg.Dir).Around(filepath.Dir(pattern[:wildcard+1]))
		d.problems = append(d.problems, CheckFound(files, fence, matches)...)
	}
	return matches
}
