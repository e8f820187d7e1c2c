package markdown

import (
	"html"
	"iter"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// span is a code span, a link, or a pair of brackets that no address follows, at text[start:end].
type span struct {
	start, end int
	code       bool
	label, url string
}

func (s span) isLink() bool { return s.url != "" }

// longestURL bounds every search for the end of an address.
const longestURL = 2048

// spans yields the spans of inline Markdown in the order in which they end, in linear time.
func spans(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		var open []int
		unclosed := map[int]bool{}
		for i := 0; i < len(text); i++ {
			found := span{start: i}
			switch text[i] {
			case '\\':
				i++
			case '[':
				open = append(open, i)
			case '`':
				found, i = codeSpan(text, i, unclosed)
			case ']':
				if len(open) > 0 {
					found, open = bracketSpan(text, open[len(open)-1], i), open[:len(open)-1]
					i = found.end - 1
				}
			}
			if found.end > 0 && !yield(found) {
				return
			}
		}
	}
}

// codeSpan reads the code span that starts at text[start], if it is closed, and returns the last byte read.
func codeSpan(text string, start int, unclosed map[int]bool) (span, int) {
	width := backticks(text[start:])
	for at := start + width; !unclosed[width]; {
		next := strings.IndexByte(text[at:], '`')
		if next < 0 {
			unclosed[width] = true
			break
		}
		run := backticks(text[at+next:])
		if at += next + run; run == width {
			return span{start: start, end: at, code: true, label: text[start+width : at-width]}, at - 1
		}
	}
	return span{}, start + width - 1
}

func backticks(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }

func bracketSpan(text string, open, closing int) span {
	found := span{start: open, end: closing + 1, label: text[open+1 : closing]}
	if !strings.HasPrefix(text[found.end:], "(") {
		return found
	}
	depth := 0
	for i := found.end; i < min(len(text), found.end+longestURL) && depth < 4; i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				if url := destination(text[found.end+1 : i]); url != "" {
					found.url, found.end = url, i+1
				}
				return found
			}
		}
	}
	return found
}

// destination returns the address in what a link has between its parentheses.
func destination(inside string) string {
	inside = strings.TrimSpace(inside)
	if rest, found := strings.CutPrefix(inside, "<"); found {
		url, _, _ := strings.Cut(rest, ">")
		return url
	}
	url, title, found := strings.Cut(inside, " ")
	if found && !strings.ContainsAny(strings.TrimSpace(title)[:1], `"'(`) {
		return ""
	}
	return url
}

// firstLink returns the link that text starts with.
func firstLink(text string) (span, bool) {
	if !strings.HasPrefix(text, "[") {
		return span{}, false
	}
	for s := range spans(text[:min(len(text), longestURL)]) {
		if s.start == 0 {
			return s, s.isLink()
		}
	}
	return span{}, false
}

var (
	markupTag = regexp.MustCompile(`(?i)<!--.*?-->|</?(a|b|i|em|strong|small|sub|sup|span|code|kbd|img|br|u|font|time|del|s|div|p)(\s[^<>]*)?/?>|\{#[\w.-]+\}\s*$`)
	emphasis  = regexp.MustCompile(`\\[[:punct:]]|\*+|~~|\b_+|_+\b`)
)

// plain returns the text that a reader sees of inline Markdown.
func plain(text string) string {
	if !strings.ContainsAny(text, "[`*_<&\\~{") {
		return strings.TrimSpace(text)
	}
	var out strings.Builder
	done := 0
	for _, s := range outermost(text) {
		before := text[done:s.start]
		switch done = s.end; {
		case s.code:
			out.WriteString(unmark(before) + s.label)
		case strings.HasSuffix(before, "!"):
			out.WriteString(unmark(before[:len(before)-1]))
		case strings.Count(s.label, "](") > 1:
			out.WriteString(unmark(before + s.label))
		default:
			out.WriteString(unmark(before) + plain(s.label))
		}
	}
	return strings.TrimSpace(out.String() + unmark(text[done:]))
}

// outermost returns the links and code spans that stand in no link.
func outermost(text string) []span {
	var found []span
	for s := range spans(text) {
		if s.code || s.isLink() {
			for len(found) > 0 && found[len(found)-1].start > s.start {
				found = found[:len(found)-1]
			}
			found = append(found, s)
		}
	}
	return found
}

func unmark(text string) string {
	if strings.ContainsAny(text, "<{") {
		text = markupTag.ReplaceAllString(text, "")
	}
	if strings.ContainsAny(text, `\*~_`) {
		text = emphasis.ReplaceAllStringFunc(text, func(mark string) string {
			if mark[0] == '\\' {
				return mark[1:]
			}
			return ""
		})
	}
	return html.UnescapeString(text)
}

// lastWord returns the letters that text ends with, in lower case.
func lastWord(text string) string {
	text = strings.TrimRight(text, " \t\n")
	return strings.ToLower(text[len(strings.TrimRightFunc(text, unicode.IsLetter)):])
}

func isDigits(text string) bool {
	return text != "" && strings.TrimLeft(text, "0123456789") == ""
}

// atoi returns 0 for a text that is no number.
func atoi(text string) int {
	number, _ := strconv.Atoi(text)
	return number
}

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}
