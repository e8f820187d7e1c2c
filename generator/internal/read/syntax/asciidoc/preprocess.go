package asciidoc

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// preprocessor drops comments and what conditions rule out, and puts included files in their places.
type preprocessor struct {
	*compose.File
	attributes attributes
	out        []line
	// verbatim is the line that will close the block of code that is being read.
	verbatim string
	// conditions counts those that are open, and skippedFrom is that count at the one that failed, or 0.
	conditions, skippedFrom int
	// leveloffset is added to the levels of an included file's sections.
	leveloffset int
}

func preprocess(file *compose.File, lines []line) []line {
	p := &preprocessor{File: file, attributes: newAttributes(file)}
	p.read(lines)
	return p.out
}

var directive = regexp.MustCompile(`^(ifdef|ifndef|ifeval|endif|include)::([^\[]*)\[(.*)\]$`)

func (p *preprocessor) read(lines []line) {
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		match := scan.MatchIf(l.Indent == 0 && strings.HasSuffix(l.Text, "]"), directive, l.Text)
		switch {
		case match != nil:
			p.directive(l, match[1], match[2], match[3])
		case p.skippedFrom > 0:
		case p.verbatim != "":
			if p.out = append(p.out, l); l.Text == p.verbatim {
				p.verbatim = ""
			}
		case l.Indent == 0 && l.IsRule(shortestDelimiter) && l.Text[0] == '/':
			i += p.commentLength(lines[i:])
		case !isLineComment(l):
			p.keep(l)
		}
	}
}

func isLineComment(l line) bool {
	return l.Indent == 0 && strings.HasPrefix(l.Text, "//") && !strings.HasPrefix(l.Text, "///")
}

// commentLength counts the lines after the first that belong to a block of comment.
func (p *preprocessor) commentLength(lines []line) int {
	end := slices.IndexFunc(lines[1:], func(l line) bool { return l.Text == lines[0].Text })
	if end < 0 {
		if slices.ContainsFunc(lines, isSectionTitle) {
			p.Unclosed(lines[0], "comment")
		}
		return len(lines)
	}
	return end + 1
}

// keep passes a line on, and notes the attribute that it sets or the block of code that it opens.
func (p *preprocessor) keep(l line) {
	previous := compose.At(p.out, len(p.out)-1)
	_, _, titleLines := title([]line{previous, l})
	switch {
	case p.attributes.define(l):
	case isDelimiter(l) && titleLines < 2 && l.Text != "--" && scan.StartsWithAny(l.Text, "-.+`"):
		p.verbatim = closer(l)
	case p.leveloffset > 0 && l.Indent == 0 && strings.HasPrefix(l.Text, "=") && sectionTitle.MatchString(l.Text):
		text := strings.TrimLeft(l.Text, "=")
		l.Text = strings.Repeat("=", min(len(l.Text)-len(text)+p.leveloffset, deepestSection)) + text
	}
	p.out = append(p.out, l)
}

func (p *preprocessor) directive(at line, name, target, inside string) {
	switch {
	case name == "endif":
		if p.skippedFrom == p.conditions {
			p.skippedFrom = 0
		}
		p.conditions = max(0, p.conditions-1)
	case name == "ifeval":
		p.openCondition(p.skippedFrom == 0 && p.evaluate(at, inside))
	case name != "include" && inside == "":
		p.openCondition(p.holds(name, target))
	case p.skippedFrom > 0:
	case name == "include":
		p.include(at, p.attributes.expand(at, target), inside)
	case p.holds(name, target):
		at.Text = strings.TrimSpace(inside)
		p.keep(at)
	}
}

func (p *preprocessor) openCondition(holds bool) {
	if p.conditions++; p.skippedFrom == 0 && !holds {
		p.skippedFrom = p.conditions
	}
}

var comparison = regexp.MustCompile(`^\s*["']?(.*?)["']?\s*([=!<>]=|[<>])\s*["']?(.*?)["']?\s*$`)

// evaluate tests the comparison of an ifeval. It compares numbers by their value, and anything else as text.
func (p *preprocessor) evaluate(at line, expression string) bool {
	match := comparison.FindStringSubmatch(p.attributes.expand(at, expression))
	if match == nil {
		return false
	}
	unset := func(side string) string { return attributeReference.ReplaceAllString(side, "") }
	left, operator, right := unset(match[1]), match[2], unset(match[3])
	order := strings.Compare(left, right)
	if a, err := strconv.ParseFloat(left, 64); err == nil {
		if b, err := strconv.ParseFloat(right, 64); err == nil {
			order = cmp.Compare(a, b)
		}
	}
	return scan.Satisfies(order, operator)
}

// holds tests "ifdef::a,b[]", for which one must be set, and "ifdef::a+b[]", for which all must.
func (p *preprocessor) holds(name, target string) bool {
	isSet := func(attribute string) bool {
		_, found := p.attributes.values[strings.ToLower(attribute)]
		return found
	}
	set := slices.ContainsFunc(strings.Split(target, ","), isSet)
	if strings.Contains(target, "+") {
		set = !slices.ContainsFunc(strings.Split(target, "+"), func(attribute string) bool { return !isSet(attribute) })
	}
	return set == (name == "ifdef")
}
