package syntax

import (
	"iter"
	"strings"
)

// Span is a code span, a link, or a pair of brackets that no URL follows, at text[Start:End].
type Span struct {
	Start, End int
	Code       bool
	Label, URL string
}

// IsLink reports whether the span has a URL.
func (s Span) IsLink() bool { return s.URL != "" }

// maxURLLength bounds every search for the end of a URL, and maxURLDepth the parentheses in one.
const (
	maxURLLength = 2048
	maxURLDepth  = 3
)

// Spans yields the spans of inline Markdown in the order in which they end, in linear time.
func Spans(text string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		var open []int
		unclosed := map[int]bool{}
		for i := 0; i < len(text); i++ {
			found := Span{Start: i}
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
					i = found.End - 1
				}
			}
			if found.End > 0 && !yield(found) {
				return
			}
		}
	}
}

// codeSpan reads the code span that starts at text[start], if it is closed, and returns the last byte read.
func codeSpan(text string, start int, unclosed map[int]bool) (Span, int) {
	width := backticks(text[start:])
	for at := start + width; !unclosed[width]; {
		next := strings.IndexByte(text[at:], '`')
		if next < 0 {
			unclosed[width] = true
			break
		}
		run := backticks(text[at+next:])
		if at += next + run; run == width {
			return Span{Start: start, End: at, Code: true, Label: text[start+width : at-width]}, at - 1
		}
	}
	return Span{}, start + width - 1
}

func backticks(text string) int { return len(text) - len(strings.TrimLeft(text, "`")) }

func bracketSpan(text string, open, closing int) Span {
	found := Span{Start: open, End: closing + 1, Label: text[open+1 : closing]}
	if !strings.HasPrefix(text[found.End:], "(") {
		return found
	}
	depth := 0
	for i := found.End; i < min(len(text), found.End+maxURLLength) && depth <= maxURLDepth; i++ {
		switch text[i] {
		case '\\':
			i++
		case '(':
			depth++
		case ')':
			if depth--; depth == 0 {
				if url := Destination(text[found.End+1 : i]); url != "" {
					found.URL, found.End = url, i+1
				}
				return found
			}
		}
	}
	return found
}

// Destination returns the URL in what a link has between its parentheses.
func Destination(inside string) string {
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

// FirstLink returns the link that text starts with.
func FirstLink(text string) (Span, bool) {
	if !strings.HasPrefix(text, "[") {
		return Span{}, false
	}
	for s := range Spans(text[:min(len(text), maxURLLength)]) {
		if s.Start == 0 {
			return s, s.IsLink()
		}
	}
	return Span{}, false
}

// Outermost returns the links and code spans that stand in no link.
func Outermost(text string) []Span {
	var found []Span
	for s := range Spans(text) {
		if s.Code || s.IsLink() {
			for len(found) > 0 && found[len(found)-1].Start > s.Start {
				found = found[:len(found)-1]
			}
			found = append(found, s)
		}
	}
	return found
}
