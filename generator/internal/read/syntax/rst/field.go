package rst

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// field matches the ":name:" that a line starts with, but not a role.
var field = regexp.MustCompile("^:([^\\s:`][^:`]*):( |$)")

// entry is a field of a field list, or an option of a directive.
type entry struct {
	name  string
	lines []line
}

var hyphenator = strings.NewReplacer("_", "-", " ", "-")

func (e entry) key() string { return hyphenator.Replace(strings.ToLower(e.name)) }

func (e entry) value() string { return strings.Join(strings.Fields(compose.Join(e.lines)), " ") }

// cutFields returns the fields that the lines start with, and the number of their lines.
func cutFields(lines []line) (entries []entry, taken int) {
	for taken < len(lines) {
		match := field.FindStringSubmatch(lines[taken].Text)
		if match == nil {
			break
		}
		e := entry{match[1], hanging(lines[taken:], len(match[0]))}
		entries, taken = append(entries, e), taken+len(e.lines)
	}
	return entries, taken
}

var (
	dateFields = scan.Set("release-date released date")
	// pageFields tell Sphinx how to treat the page.
	pageFields = scan.Set("orphan tocdepth nocomments nosearch no-search")
)

// fields makes a paragraph of each field. That of the date comes first, where a release's date is looked for.
func (p *parser) fields(lines []line) (blocks, int) {
	entries, taken := cutFields(lines)
	var dates, others blocks
	for _, e := range entries {
		at := e.lines[0]
		switch {
		case pageFields[e.key()]:
		case dateFields[e.key()] && scan.HasDigit(e.value()):
			dates = append(dates, at.DateLine(e.value())...)
		default:
			others = append(others, at.Prefixed(p.inline(at, e.name)+":", p.nested(e.lines))...)
		}
	}
	return append(dates, others...), taken
}
