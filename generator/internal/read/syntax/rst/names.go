package rst

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// target is where a name leads: to a URL, to another name, or with neither to a place in the document.
type target struct{ url, alias string }

// substitution is a definition, with the bytes that each use of it counts for.
type substitution struct {
	directive
	size int
}

// maxAliasLength bounds the work of following one.
const maxAliasLength = 512

// names holds what a document defines.
type names struct {
	targets       map[string]target
	anonymous     []target
	substitutions map[string]substitution
	// footnotes holds the numbers of those such as [#name], and unnamed those of [#] in their order.
	footnotes map[string]string
	unnamed   []string
	// lastFootnote is the highest number in use.
	lastFootnote int
}

func newNames() *names {
	return &names{targets: map[string]target{}, substitutions: map[string]substitution{}, footnotes: map[string]string{}}
}

func normalName(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

// addTarget keeps the first URL of a name, and prefers any to a place in the document.
func (n *names) addTarget(name string, t target) {
	if name = normalName(name); n.targets[name] == (target{}) {
		n.targets[name] = t
	}
}

// address follows a target's aliases. It is empty for a place in the document.
func (n *names) address(t target) (url string, found bool) {
	for range syntax.MaxDepth {
		if t.alias == "" {
			return t.url, true
		}
		if t, found = n.targets[normalName(t.alias)]; !found {
			break
		}
	}
	return "", false
}

var mailAddress = regexp.MustCompile(`^[\w.+-]+@[\w.-]+$`)

// parseTarget reads a URL, which may be broken over lines, or an alias such as "name_".
func parseTarget(text string) target {
	text = strings.TrimSpace(text)
	name, isAlias := strings.CutSuffix(text, "_")
	if isAlias && len(name) <= maxAliasLength && !strings.HasSuffix(name, `\`) && !strings.Contains(name, "://") {
		return target{alias: strings.Trim(name, "`")}
	}
	url := unescape(strings.Join(strings.Fields(text), ""))
	if mailAddress.MatchString(url) {
		url = "mailto:" + url
	}
	return target{url: url}
}

// footnoteLabel matches [1], [#], [*], [#name] and the [NAME] of a citation.
const footnoteLabel = `\[([#*]|#?[\w.-]+)\]`

var (
	explicitStart  = regexp.MustCompile(`^(\.\.( |$)|__ )`)
	anonymousStart = regexp.MustCompile(`^(\.\. +__:|__ )`)
	// targetStart matches ".. _name:" and ".. _`name`:". A name without backticks may hold a colon that no space follows.
	targetStart       = regexp.MustCompile("^\\.\\. +_(?:`([^`]+)`|((?:[^:\\\\]|\\\\.|:\\S)+?)) ?:( |$)")
	footnoteStart     = regexp.MustCompile(`^\.\. +` + footnoteLabel + `( |$)`)
	substitutionStart = regexp.MustCompile(`^\.\. +\|([^|]+)\| +([\w-]+) ?::( |$)`)
	directiveStart    = regexp.MustCompile(`^\.\. +(` + roleName + `) ?::( |$)`)
	notInAnchor       = regexp.MustCompile(`[^\pL\pN]+`)
)

// explicit reads what starts with two dots: a target, a footnote, a substitution, a directive or a comment.
func (p *parser) explicit(lines []line) (blocks, int) {
	first := lines[0]
	if !explicitStart.MatchString(first.Text) {
		return nil, 0
	}
	if first.Text == ".." && compose.At(lines, 1).IsBlank() {
		return nil, 1
	}
	lines = lines[:1+len(indented(lines[1:], first.Indent))]
	if match := directiveStart.FindStringSubmatch(first.Text); match != nil {
		return p.directive(parseDirective(match[1], lines, len(match[0]))), len(lines)
	}
	if match := footnoteStart.FindStringSubmatch(first.Text); match != nil {
		mark := compose.Text("[" + p.defined.addFootnote(match[1]) + "]")
		return first.Prefixed(mark, p.nested(hanging(lines, len(match[0])))), len(lines)
	}
	if match := substitutionStart.FindStringSubmatch(first.Text); match != nil {
		d := parseDirective(match[2], lines, len(match[0]))
		p.defined.substitutions[normalName(match[1])] = substitution{d, len(compose.Join(lines))}
		return nil, len(lines)
	}
	// A target ends at a blank line, so text that is indented after it is not lost.
	if head := compose.UntilBlank(lines); p.target(head) {
		return nil, len(head)
	}
	return nil, len(lines)
}

// target reports whether the lines define one.
func (p *parser) target(lines []line) bool {
	if start := anonymousStart.FindString(lines[0].Text); start != "" {
		p.defined.anonymous = append(p.defined.anonymous, parseTarget(compose.Join(lines)[len(start):]))
		return true
	}
	match := targetStart.FindStringSubmatch(lines[0].Text)
	if match == nil {
		return false
	}
	name, t := unescape(match[1]+match[2]), parseTarget(compose.Join(lines)[len(match[0]):])
	p.defined.addTarget(name, t)
	if t != (target{}) {
		// Targets without a URL that stand right before this one share its.
		for _, earlier := range p.labels {
			p.defined.addTarget(earlier, t)
		}
		p.labels = nil
	} else {
		p.labels = append(p.labels, name)
	}
	return true
}

// anchor returns the id that docutils makes of a name.
func anchor(name string) string {
	return strings.Trim(notInAnchor.ReplaceAllString(strings.ToLower(name), "-"), "-")
}

// addFootnote returns the mark that a footnote or a citation shows.
func (n *names) addFootnote(label string) string {
	if label[0] != '#' {
		if number, err := strconv.Atoi(label); err == nil {
			n.lastFootnote = max(n.lastFootnote, number)
		}
		return label
	}
	n.lastFootnote++
	mark := strconv.Itoa(n.lastFootnote)
	if label == "#" {
		n.unnamed = append(n.unnamed, mark)
	} else {
		n.footnotes[normalName(label)] = mark
	}
	return mark
}
