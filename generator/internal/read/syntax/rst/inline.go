package rst

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/role"
)

// inliner turns the inline markup of one text into Markdown.
type inliner struct {
	*parser
	compose.Ends
	text string
	out  compose.Inline
	// at is the line of text[counted], for warnings.
	at      line
	counted int
	// substituting counts the substitutions that the text stands in.
	substituting int
}

func (p *parser) inline(at line, text string) string {
	return (&inliner{parser: p, at: at}).run(text)
}

func (in *inliner) run(text string) string {
	in.text, in.Ends = text, compose.Ends{Text: text}
	for at := 0; at < len(text); {
		end := in.markup(at)
		if end == 0 {
			end = at + 1
			in.out.Text(text[at:end])
		}
		at = end
	}
	return in.out.String()
}

// lineOf returns the line of a place in the text. Calls go forward.
func (in *inliner) lineOf(at int) line {
	if in.substituting == 0 {
		in.at.Number += strings.Count(in.text[in.counted:at], "\n")
		in.counted = at
	}
	return in.at
}

// markup writes what starts at a place, and returns where it ends: 0 if it is no markup.
func (in *inliner) markup(at int) int {
	rest := in.text[at:]
	if rest[0] == '\\' && len(rest) > 1 {
		if rest[1] == 's' && strings.ContainsRune("`*|_", compose.RuneBefore(in.text, at)) {
			return at + 1 // the plural of ``name``\s
		}
		in.out.Text(unescape(rest[:2]))
		return at + 2
	}
	if rest[0] == ' ' || !mayStart(compose.RuneBefore(in.text, at)) {
		return 0
	}
	switch {
	case strings.HasPrefix(rest, "``"):
		return in.enclosed(at, "``", in.out.Code)
	case strings.HasPrefix(rest, "**"):
		return in.enclosed(at, "**", in.emphasis("**"))
	case rest[0] == '*':
		return in.enclosed(at, "*", in.emphasis("*"))
	case rest[0] == '`':
		return in.interpreted(at, "")
	case strings.HasPrefix(rest, "_`"):
		return in.inlineTarget(at)
	case rest[0] == ':':
		if match := rolePrefix.FindStringSubmatch(rest[:min(len(rest), maxRoleLength)]); match != nil {
			return in.interpreted(at+len(match[0])-1, match[1])
		}
	case rest[0] == '|':
		return in.substitution(at)
	case rest[0] == '[':
		return in.footnote(at)
	case compose.StartsWithWord(rest):
		return in.word(at)
	}
	return 0
}

// mayStart and mayEnd report whether markup can follow a character, and stand before one. 0 is the edge of the text.
func mayStart(before rune) bool { return isBoundary(before, `-:/'"<([{`) }
func mayEnd(after rune) bool    { return isBoundary(after, `-.,:;!?\/'")]}>`) }

func isBoundary(r rune, marks string) bool {
	return r == 0 || unicode.IsSpace(r) || strings.ContainsRune(marks, r) || r > unicode.MaxASCII && unicode.IsPunct(r)
}

var closers = map[rune]rune{'\'': '\'', '"': '"', '<': '>', '(': ')', '[': ']', '{': '}'}

// closing returns where the mark that opens at a place is closed, or -1. suffix matches what may cling to its end.
func (in *inliner) closing(at int, mark string, suffix *regexp.Regexp) int {
	first := compose.RuneAt(in.text, at+len(mark))
	if first == 0 || unicode.IsSpace(first) || closers[compose.RuneBefore(in.text, at)] == first {
		return -1
	}
	return in.Find(mark, at+len(mark)+1, func(end int) bool {
		last, after := compose.RuneBefore(in.text, end), end+len(mark)
		if unicode.IsSpace(last) || mark != "``" && isEscaped(in.text, end) {
			return false
		}
		if suffix != nil {
			after += len(suffix.FindString(in.text[after:min(len(in.text), after+maxRoleLength)]))
		}
		// A literal that a plural's "s" clings to would otherwise swallow the words up to the next one.
		return mayEnd(compose.RuneAt(in.text, after)) || mark == "``" && compose.RuneAt(in.text, after) != '`'
	})
}

func isEscaped(text string, at int) bool {
	return (at-len(strings.TrimRight(text[:at], `\`)))%2 == 1
}

func (in *inliner) enclosed(at int, mark string, write func(string)) int {
	end := in.closing(at, mark, nil)
	if end < 0 {
		return 0
	}
	write(in.text[at+len(mark) : end])
	return end + len(mark)
}

// emphasis lets markup nest, which docutils does not, since its author meant it to.
func (in *inliner) emphasis(mark string) func(string) {
	return func(text string) {
		inner := compose.Text(unescape(text))
		if strings.Contains(text, "`") && !strings.Contains(text, "*") {
			inner = (&inliner{parser: in.parser, at: in.at, substituting: in.substituting}).run(text)
		}
		in.out.Markdown(compose.Emphasis(mark, inner))
	}
}

const (
	// roleName is that of a role or a directive, perhaps with its domain: "py:class".
	roleName      = `[a-zA-Z][\w.+-]*(?::[\w.+-]+)*`
	maxRoleLength = 64
)

var (
	rolePrefix        = regexp.MustCompile("^:(" + roleName + "):`")
	interpretedSuffix = regexp.MustCompile(`^(__?|:` + roleName + `:)`)
	referenceSuffix   = regexp.MustCompile(`^__?`)
	footnoteReference = regexp.MustCompile(`^` + footnoteLabel + `_`)
	// simpleName also takes a URL whole, whose underscores are no references.
	simpleName = regexp.MustCompile(`^(?:[a-z]+://[^\s<>\x60\\]*|[\pL\pN]+(?:[-_.+][\pL\pN]+)*(__?)?)`)
)

// interpreted reads what stands in single backticks: a role's content, a reference, or else code.
func (in *inliner) interpreted(at int, name string) int {
	if name != "" && strings.HasPrefix(in.text[at:], "``") {
		return in.enclosed(at, "``", func(content string) { in.out.Markdown(role.Markdown(name, content, in.out.Before())) })
	}
	end := in.closing(at, "`", interpretedSuffix)
	if end < 0 {
		return 0
	}
	content := in.text[at+1 : end]
	suffix := interpretedSuffix.FindString(in.text[end+1 : min(len(in.text), end+1+maxRoleLength)])
	switch {
	case name != "":
		in.out.Markdown(role.Markdown(name, unescape(content), in.out.Before()))
		return end + 1
	case strings.HasPrefix(suffix, ":"):
		in.out.Markdown(role.Markdown(strings.Trim(suffix, ":"), unescape(content), in.out.Before()))
	case suffix != "":
		in.phrase(at, content, suffix)
	default:
		in.out.Code(content)
	}
	return end + 1 + len(suffix)
}

// unescape drops each backslash, and the space that one stands before. One before a letter is part of a path or a pattern.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) {
			if next := text[i+1]; next == ' ' || next == '\n' {
				i++
				continue
			} else if compose.IsPunctuation(next) {
				i++
			}
		}
		out.WriteByte(text[i])
	}
	return out.String()
}
