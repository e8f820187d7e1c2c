package toolconfig

import (
	"bytes"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/annals/annals/generator/internal/base/diag"
)

// docusaurusExcludes are the pages that Docusaurus never publishes.
var docusaurusExcludes = []string{"**/_*.{md,mdx}", "**/_*/**/*.{md,mdx}", "**/__tests__/**"}

func (s *search) findDocusaurus() error {
	for _, home := range slices.Compact([]string{s.above(), filepath.Join(s.above(), "website"), filepath.Clean(s.Base)}) {
		for _, extension := range []string{"js", "ts", "mjs", "mts", "cjs", "cts"} {
			file := filepath.Join(home, "docusaurus.config."+extension)
			script, err := s.text(file)
			if script != nil && err == nil && !s.config.IsDocusaurus {
				s.config.IsDocusaurus, s.config.Read = true, append(s.config.Read, file)
				err = s.config.addDocusaurusExclusions(file, script)
			}
			if err != nil {
				return err
			}
		}
		if s.config.Nav == nil {
			s.readSidebars(filepath.Join(home, "sidebars.json"))
		}
	}
	return nil
}

func (s *search) readSidebars(file string) {
	root, err := s.yaml(file)
	if err != nil {
		s.config.NavFault = new(diag.First(err))
	}
	for _, name := range root.keyList() {
		s.config.Nav = append(s.config.Nav, navEntries(root.Get(name))...)
	}
}

const quotedPattern = "'[^'\\\\\n]*'|\"[^\"\\\\\n]*\""

var (
	lineComment = regexp.MustCompile(`(?m)(?:^|[ \t])//.*$`)
	// globOption has the key as its first group. The second is the value, if that is a list of plain strings.
	globOption = regexp.MustCompile(`(?m)(?:^|[{,])\s*["']?(exclude|include)["']?\s*(?:[,}]|:\s*(\[(?:\s*(?:` + quotedPattern + `)\s*,?)*\s*\]\s*[,}])?)`)
	quoted     = regexp.MustCompile(quotedPattern)
)

// addDocusaurusExclusions applies every option named exclude or include. Only running the script would show which
// plugin an option belongs to.
func (c *Config) addDocusaurusExclusions(file string, script []byte) error {
	c.exclusions = append(c.exclusions, anyGlob(docusaurusExcludes))
	script = lineComment.ReplaceAll(script, nil)
	for at := globOption.FindSubmatchIndex(script); at != nil; at = nextMatch(globOption, script, at[3]) {
		key, where := string(script[at[2]:at[3]]), &Node{file: file, line: 1 + bytes.Count(script[:at[2]], []byte("\n"))}
		var globs []string
		for _, literal := range quoted.FindAll(script[max(0, at[4]):max(0, at[5])], -1) {
			globs = append(globs, strings.TrimPrefix(string(literal[1:len(literal)-1]), "./"))
		}
		if at[4] < 0 || slices.ContainsFunc(globs, isUnknownGlob) {
			return unreadable(where, key+" is not a list of plain patterns").WithFix("Write the patterns out, in quotes. %s", useBuilt)
		}
		matches := anyGlob(globs)
		if key == "exclude" {
			c.exclusions = append(c.exclusions, matches)
		} else {
			c.exclusions = append(c.exclusions, func(name string) bool { return strings.HasPrefix(path.Ext(name), ".md") && !matches(name) })
		}
	}
	return nil
}

// nextMatch finds the first match after an offset, which may overlap the end of the one before.
func nextMatch(pattern *regexp.Regexp, text []byte, from int) []int {
	at := pattern.FindSubmatchIndex(text[from:])
	for i := range at {
		if at[i] >= 0 {
			at[i] += from
		}
	}
	return at
}

// isUnknownGlob is true for what micromatch reads and doublestar does not: negations and groups such as @(a|b).
func isUnknownGlob(glob string) bool {
	return !doublestar.ValidatePattern(glob) || strings.HasPrefix(glob, "!") || strings.ContainsAny(glob, "(|")
}

// anyGlob matches a file by its name, or by that of one of its folders.
func anyGlob(globs []string) func(name string) bool {
	return func(name string) bool {
		return slices.ContainsFunc(globs, func(glob string) bool {
			return doublestar.MatchUnvalidated(glob, name) || doublestar.MatchUnvalidated(strings.TrimSuffix(glob, "/")+"/**", name)
		})
	}
}
