package asciidoc

import (
	"cmp"
	"html"
	"regexp"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

// deepestInline bounds the nesting of emphasis, links and attributes.
const deepestInline = 6

// inliner turns the inline markup of one text into Markdown.
type inliner struct {
	*parser
	ends compose.Ends
	text string
	out  compose.Inline
	at   line
	// nesting counts the inliners that this one works for.
	nesting int
	// noMacroUntil is the end of the word that was last found to hold no macro.
	noMacroUntil int
}

func (p *parser) inline(at line, text string) string {
	return (&inliner{parser: p, at: at}).run(text)
}

// inner returns the Markdown of a part of the text.
func (in *inliner) inner(text string, inLabel bool) string {
	inner := &inliner{parser: in.parser, at: in.at, nesting: in.nesting + 1}
	inner.out.InLabel = inLabel || in.out.InLabel
	return inner.run(text)
}

func (in *inliner) run(text string) string {
	in.text, in.ends = text, compose.Ends{Text: text}
	for at := 0; at < len(text); {
		end := 0
		if in.nesting < deepestInline {
			end = in.markup(at)
		}
		if end == 0 {
			end = at + 1
			in.out.Text(text[at:end])
		}
		at = end
	}
	return in.out.String()
}

var (
	// escaped matches a backslash or two, and the markup that they turn into text.
	escaped      = regexp.MustCompile("^\\\\{1,2}(\\*\\*?|__?|``?|\\+\\+?|[#{\\[\\]^~&|(]|<<|\\.\\.\\.|--|[-=]>|<[-=]|https?:|link:)")
	entity       = regexp.MustCompile(`^&#?\w{2,8};`)
	inlineAnchor = regexp.MustCompile(`^` + titleAnchor.String())
	attributeUse = regexp.MustCompile(`^` + attributeInBraces)
	// styledSpan matches the "[.role]#" of [.role]#text#.
	styledSpan = regexp.MustCompile(`^\[[.#]?[a-z][\w. -]*\](#|[*_])`)
)

// maxMarkLength bounds the look ahead for short markup.
const maxMarkLength = 100

// markup writes what starts at a place, and returns where it ends: 0 if it is no markup.
func (in *inliner) markup(at int) int {
	rest := in.text[at:min(len(in.text), at+maxMarkLength)]
	if end := in.macro(at); end > 0 {
		return end
	}
	switch rest[0] {
	case '\\':
		if match := escaped.FindStringSubmatch(rest); match != nil {
			in.out.Text(match[1])
			return at + len(match[0])
		}
	case '&':
		if name := entity.FindString(rest); name != "" {
			in.out.Text(html.UnescapeString(name))
			return at + len(name)
		}
	case ' ':
		if strings.HasPrefix(rest, " +\n") {
			in.out.Markdown(compose.LineBreak)
			return at + len(" +\n")
		}
	case '{':
		return in.attribute(at, attributeUse.FindString(rest))
	case '`':
		return in.enclosed(at, func(code string) { in.out.Code(in.code(code)) })
	case '+':
		return in.enclosed(at, in.out.Text)
	case '*':
		return in.enclosed(at, in.emphasis("**"))
	case '_':
		return in.enclosed(at, in.emphasis("*"))
	case '"', '\'':
		return in.quotes(at)
	case '<':
		return in.crossReference(at)
	case '[':
		return in.bracket(at, rest)
	}
	return 0
}

func (in *inliner) attribute(at int, reference string) int {
	value, found := in.attributes.value(in.at, reference)
	switch {
	case !found:
		return 0
	case strings.ContainsAny(value, "[*_`&") && len(value) > 1:
		in.out.Markdown(in.inner(value, false))
	default:
		in.out.Text(value)
	}
	return at + len(reference)
}

func isWordPart(r rune) bool { return compose.IsWordRune(r) || r == '_' }

// enclosed reads text between two marks. A doubled mark counts anywhere, a single one only at the edges of words.
func (in *inliner) enclosed(at int, write func(string)) int {
	mark := in.text[at : at+1]
	for _, run := range []string{"+++", mark + mark} {
		// "C++ and C++" has no markup, whatever Asciidoctor makes of it.
		if strings.HasPrefix(in.text[at:], run) && (mark != "+" || !isWordPart(compose.RuneBefore(in.text, at))) {
			if end := in.ends.Find(run, at+len(run)+1, nil); end >= 0 {
				write(in.text[at+len(run) : end])
				return end + len(run)
			}
		}
	}
	before := compose.RuneBefore(in.text, at)
	if isWordPart(before) || before == rune(mark[0]) || unicode.IsSpace(compose.RuneAt(in.text, at+1)) {
		return 0
	}
	end := in.ends.Find(mark, at+2, func(end int) bool {
		after := compose.RuneAt(in.text, end+1)
		return !unicode.IsSpace(compose.RuneBefore(in.text, end)) && (!isWordPart(after) || mark == "`")
	})
	if end < 0 {
		return 0
	}
	write(in.text[at+1 : end])
	return end + 1
}

func (in *inliner) emphasis(mark string) func(string) {
	return func(text string) { in.out.Markdown(compose.Emphasis(mark, in.inner(text, false))) }
}

var passthrough = regexp.MustCompile(`(?s)^(?:\+\+\+(.+)\+\+\+|\+\+(.+)\+\+|\+(.+)\+|pass:[a-z,]*\[(.+)\])$`)

// code returns what stands between backticks, in which attributes count unless it is passed through: `+{name}+`.
func (in *inliner) code(text string) string {
	if match := passthrough.FindStringSubmatch(text); match != nil {
		return strings.Join(match[1:], "")
	}
	return in.attributes.expand(in.at, text)
}

// quotes reads "`curved quotes`".
func (in *inliner) quotes(at int) int {
	mark := in.text[at : at+1]
	if !strings.HasPrefix(in.text[at+1:], "`") || isWordPart(compose.RuneBefore(in.text, at)) {
		return 0
	}
	end := in.ends.Find("`"+mark, at+3, nil)
	if end < 0 {
		return 0
	}
	pair := map[string][2]string{`"`: {"“", "”"}, "'": {"‘", "’"}}[mark]
	in.out.Markdown(pair[0] + in.inner(in.text[at+2:end], false) + pair[1])
	return end + 2
}

// crossReference shows the text of <<id,text>>, or else the id.
func (in *inliner) crossReference(at int) int {
	if !strings.HasPrefix(in.text[at:], "<<") || !isWordPart(compose.RuneAt(in.text, at+2)) {
		return 0
	}
	end := in.ends.Find(">>", at+2, nil)
	if end < 0 {
		return 0
	}
	id, text, _ := strings.Cut(in.text[at+2:end], ",")
	in.out.Markdown(in.inner(cmp.Or(strings.TrimSpace(text), id), false))
	return end + 2
}

// bracket drops an anchor, and the role of [.role]#text#.
func (in *inliner) bracket(at int, rest string) int {
	if anchor := inlineAnchor.FindString(rest); anchor != "" {
		return at + len(anchor)
	}
	match := styledSpan.FindStringSubmatch(rest)
	if match == nil || isWordPart(compose.RuneBefore(in.text, at)) {
		return 0
	}
	return in.enclosed(at+len(match[0])-1, func(text string) { in.out.Markdown(in.inner(text, false)) })
}
