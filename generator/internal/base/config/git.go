package config

import (
	"cmp"
	"slices"
	"strings"
)

// GitPrefix starts the source that is the tags and commits of a checkout.
const GitPrefix = "git:"

// GitPath returns the folder of a source git:PATH. A URL such as git://host/path is none.
func GitPath(source string) (dir string, isGit bool) {
	dir, isGit = strings.CutPrefix(source, GitPrefix)
	return cmp.Or(dir, "."), isGit && !strings.HasPrefix(dir, "//")
}

// MayUseGit reports whether tags and commits stand in if no notes are found: no source is named, and the site is not
// meant to have only pages.
func (c *Config) MayUseGit() bool { return c.Found && !slices.Contains(c.Check.Disable, "only-pages") }
