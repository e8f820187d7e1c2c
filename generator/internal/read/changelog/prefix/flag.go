package prefix

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

const (
	// flagAtStart opens a line, flagInCapitals needs no colon, and flagInBrackets is "(breaking)", but not the text of a link.
	flagAtStart    = `^[-*_(\[ ]*(?:action[-_ ]required|bc[- ](?:warning|break)\b|breaking(?:[- ]changes?)?[*_]* ?[:\])!*])`
	flagInCapitals = `(?-i:(?:^|[ (\[*])(?:ACTION[-_ ]REQUIRED|BREAKING CHANGE)|^BREAKING )`
	flagInBrackets = `[(\[][*_]*breaking(?: change)?[*_]*(?:\)|\](?:[^(]|$))`
)

var (
	flag = regexp.MustCompile(`(?im)` + flagAtStart + `|` + flagInCapitals + `|` + flagInBrackets)
	// denied matches "no action required" and "not a breaking change".
	denied = regexp.MustCompile(`(?i)(?:\b|_)(?:not an?|not|no|non)[- ][*_]*(?:breaking change|action[-_ ]required)`)
)

// isFlagged reports whether a line of a note says that it needs action.
func isFlagged(text string) bool {
	for line := range strings.Lines(text) {
		mayBe := scan.ContainsFold(line, "required") || scan.ContainsFold(line, "breaking") || strings.Contains(line, "BC")
		if mayBe && flag.MatchString(denied.ReplaceAllString(line, "")) {
			return true
		}
	}
	return false
}
