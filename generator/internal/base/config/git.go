package config

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
)

// GitPrefix starts the source that is the tags and commits of a checkout.
const GitPrefix = "git:"

// GitPath returns the folder of a source git:PATH. An address such as git://host/path is none.
func GitPath(source string) (dir string, isGit bool) {
	dir, isGit = strings.CutPrefix(source, GitPrefix)
	return cmp.Or(dir, "."), isGit && !strings.HasPrefix(dir, "//")
}

// NothingFound is the error of a project that names no source and has none under the usual names.
func NothingFound(cfg *Config) diag.Diagnostic {
	return noSource.At(cfg.File, 0, "found no release notes: looked for %s", usualNames).
		WithFix("Name the file or folder, as in `annals build docs/notes.md`, or set `sources` in annals.toml. " +
			"For GitHub releases, run `annals import github OWNER/REPO`.")
}

// MayUseGit reports whether tags and commits stand in if no notes are found: no source is named, and the site is not
// meant to have only pages.
func (c *Config) MayUseGit() bool { return c.Found && !slices.Contains(c.Check.Disable, "only-pages") }
