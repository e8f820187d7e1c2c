package asciidoc

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

var (
	offsetOption = regexp.MustCompile(`\bleveloffset=["']?\+?(\d)`)
	tagsOption   = regexp.MustCompile(`\btags?=["']?([\w;!*-]+)`)
	linesOption  = regexp.MustCompile(`\blines=(?:"([^"]*)"|([^,]*))`)
	tagMark      = regexp.MustCompile(`\b(tag|end)::([\w-]+)\[\]`)
)

func (p *preprocessor) include(at line, name, options string) {
	before := p.leveloffset
	if match := offsetOption.FindStringSubmatch(options); match != nil {
		p.leveloffset += scan.Number(match[1])
	}
	p.Include(at, name, func(lines []line) {
		if match := linesOption.FindStringSubmatch(options); match != nil {
			lines = inRanges(lines, match[1]+match[2])
		} else if match := tagsOption.FindStringSubmatch(options); match != nil {
			if lines = tagged(lines, strings.Split(match[1], ";")); len(lines) == 0 {
				p.NotIncluded(at, name, errors.New("it has no lines with the tag "+match[1]))
			}
		}
		p.read(lines)
	})
	p.leveloffset = before
}

// inRanges returns the lines that "1..3;7;9..-1" names, in the file's order. An end of -1, or none, is the last line.
func inRanges(lines []line, ranges string) (kept []line) {
	// lastFrom holds the last line of a range by its first.
	lastFrom := map[int]int{}
	for part := range strings.FieldsFuncSeq(ranges, func(r rune) bool { return r == ';' || r == ',' || r == ' ' }) {
		from, to, isRange := strings.Cut(part, "..")
		first, last := max(1, scan.Number(from)), scan.Number(from)
		if isRange {
			last = cmp.Or(max(scan.Number(to), 0), len(lines))
		}
		lastFrom[first] = max(lastFrom[first], last)
	}
	until := 0
	for _, l := range lines {
		if until = max(until, lastFrom[l.Number]); l.Number <= until {
			kept = append(kept, l)
		}
	}
	return kept
}

// tagged returns the lines that the names select, of those between "tag::name[]" and "end::name[]".
// "!name" leaves a region out, "*" is any region, and "**" is all the lines.
func tagged(lines []line, names []string) (kept []line) {
	has := func(name string) bool { return slices.Contains(names, name) }
	selectsSome := slices.ContainsFunc(names, func(name string) bool { return !strings.HasPrefix(name, "!") })
	// selected has an entry for the whole file, and one for each region that is open.
	selected := []bool{has("**") || !selectsSome && !has("!**")}
	for _, l := range lines {
		match, current := tagMark.FindStringSubmatch(l.Text), selected[len(selected)-1]
		switch {
		case match == nil && current:
			kept = append(kept, l)
		case match == nil:
		case match[1] == "end":
			selected = selected[:max(1, len(selected)-1)]
		case has(match[2]) || has("!"+match[2]):
			selected = append(selected, has(match[2]))
		default:
			selected = append(selected, !has("!*") && (current || has("*") && len(selected) == 1))
		}
	}
	return kept
}
