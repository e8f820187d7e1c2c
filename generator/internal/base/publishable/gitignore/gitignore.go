// Package gitignore matches names against lists of gitignore patterns. doublestar matches each pattern.
package gitignore

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Patterns is a list of gitignore patterns, applied as MkDocs applies them.
type Patterns []pattern

type pattern struct {
	glob                 string
	negated, foldersOnly bool
	// contents marks "dir/**", which matches the files at any depth, and not their folders.
	contents bool
}

// literalBraces keeps doublestar from reading {a,b}, which gitignore does not know.
var literalBraces = strings.NewReplacer(`\\`, `\\`, `\{`, `\{`, `\}`, `\}`, "{", `\{`, "}", `\}`)

// Add appends one line of a gitignore file.
func (p *Patterns) Add(line string) error {
	if !strings.HasSuffix(line, `\ `) {
		line = strings.TrimRight(line, " \t\r\n")
	}
	if line == "" || line == "/" || line[0] == '#' {
		return nil
	}
	var added pattern
	added.glob, added.negated = strings.CutPrefix(line, "!")
	added.glob, added.foldersOnly = strings.CutSuffix(added.glob, "/")
	if !strings.Contains(added.glob, "/") {
		added.glob = "**/" + added.glob
	}
	added.glob = literalBraces.Replace(strings.TrimPrefix(added.glob, "/"))
	if strings.HasSuffix("/"+added.glob, "/**") && !added.foldersOnly {
		added.glob, added.contents = added.glob+"/*", true
	}
	if !doublestar.ValidatePattern(added.glob) {
		return fmt.Errorf("%q is not a gitignore pattern", line)
	}
	*p = append(*p, added)
	return nil
}

// Match reports whether the patterns select a file, named by its slash-separated path from their folder.
// The last pattern that matches the file itself decides. If none does, the last that matches one of its folders decides.
func (p Patterns) Match(name string) bool {
	for _, one := range slices.Backward(p) {
		if !one.foldersOnly && doublestar.MatchUnvalidated(one.glob, name) {
			return !one.negated
		}
	}
	for _, one := range slices.Backward(p) {
		for dir := path.Dir(name); dir != "." && !one.contents; dir = path.Dir(dir) {
			if doublestar.MatchUnvalidated(one.glob, dir) {
				return !one.negated
			}
		}
	}
	return false
}

// Compile reads a list of patterns, and stops at the first malformed one.
func Compile(lines []string) (patterns Patterns, _ error) {
	for _, line := range lines {
		if err := patterns.Add(line); err != nil {
			return nil, err
		}
	}
	return patterns, nil
}
