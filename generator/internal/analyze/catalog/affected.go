package catalog

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/version"
)

// versionRange is the versions between two bounds. A bound without text is open.
type versionRange struct{ low, high bound }

// bound is a version as an advisory writes it. "1.21" and "1.21.x" stand for all of that series.
type bound struct {
	text      string
	parsed    version.Version
	exclusive bool
}

var (
	// boundPattern's groups are the word or sign before a version, the version, and the words after it.
	boundPattern = regexp.MustCompile(`(?i)(<=|>=|≤|≥|<|>|[-–—]|\.\.|` +
		`\b(?:to|through|until|before|prior to|below|since|from|after))?\s*` +
		`\bv?(\d+(?:\.\d+)+(?:-(?:alpha|beta|rc)[.\d]*\d)?|\d+\.[x*?])(?:\.[x*?])?` +
		`(\+|\s+(?:and|or)\s+(?:earlier|older|below|lower|before|later|newer|above|higher))?`)
	everyVersion = regexp.MustCompile(`(?i)\ball (?:\w+ )?(?:versions|releases)\b`)
	plainSigns   = strings.NewReplacer("&lt;", "<", "&gt;", ">", `\`, "", "`", "", "**", "")
	laterWords   = regexp.MustCompile(`\+|later|newer|above|higher`)
)

// readRanges reads a line such as "agent v1.2.0 - v1.2.5", "<= 1.1.?", ">= 1.0, < 1.4.1" or "1.2.0, 1.2.1".
func readRanges(line string) []versionRange {
	var ranges []versionRange
	// awaitsEnd is set while the last range could still get an upper bound, and hasNoEnd if it is open without one.
	awaitsEnd, hasNoEnd := false, false
	for _, match := range boundPattern.FindAllStringSubmatch(plainSigns.Replace(line), -1) {
		sign, after := strings.ToLower(match[1]), strings.ToLower(match[3])
		b := bound{text: strings.TrimRight(strings.ToLower(match[2]), ".x*?")}
		b.parsed, _ = version.Parse(b.text)
		switch sign {
		case "<", "before", "prior to", "below", "<=", "≤":
			b.exclusive = sign != "<=" && sign != "≤"
			if !hasNoEnd {
				ranges = append(ranges, versionRange{})
			}
			ranges[len(ranges)-1].high, awaitsEnd, hasNoEnd = b, false, false
		case "-", "–", "—", "..", "to", "through", "until":
			if !awaitsEnd {
				ranges = append(ranges, versionRange{})
			}
			ranges[len(ranges)-1].high, awaitsEnd, hasNoEnd = b, false, false
		default:
			b.exclusive = sign == ">" || sign == "after"
			next := versionRange{b, b}
			if hasNoEnd = sign != "" || laterWords.MatchString(after); hasNoEnd {
				next.high = bound{}
			} else if after != "" {
				next.low = bound{}
			}
			ranges, awaitsEnd = append(ranges, next), true
		}
	}
	if len(ranges) == 0 && everyVersion.MatchString(line) {
		return []versionRange{{}}
	}
	return ranges
}

// versionsIn returns each version that a line names.
func versionsIn(line string) []version.Version {
	var versions []version.Version
	for _, match := range boundPattern.FindAllStringSubmatch(plainSigns.Replace(line), -1) {
		if parsed, ok := version.Parse(match[2]); ok {
			versions = append(versions, parsed)
		}
	}
	return versions
}

func (r versionRange) hasEnd() bool { return r.high.text != "" }

func (r versionRange) covers(v version.Version) bool {
	return r.low.admits(v, 1) && r.high.admits(v, -1)
}

// admits reports whether v is within the bound. side is 1 for a lower bound and -1 for an upper one. An inclusive bound
// covers its own patches and pre-releases: 1.21 covers 1.21.3, and 1.21.0 covers 1.21.0-rc.1.
func (b bound) admits(v version.Version, side int) bool {
	if b.text == "" {
		return true
	}
	order := version.Compare(v, b.parsed) * side
	if b.exclusive {
		return order > 0
	}
	return order >= 0 || strings.HasPrefix(v.String(), b.text+".") || strings.HasPrefix(v.String(), b.text+"-")
}
