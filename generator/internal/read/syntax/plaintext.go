package syntax

import (
	"html"
	"regexp"
	"strings"
)

const (
	htmlComment  = `<!--.*?-->`
	textElements = `a|b|i|em|strong|small|sub|sup|span|code|kbd|img|br|u|font|time|del|s|div|p`
	htmlTag      = `</?(` + textElements + `)(\s[^<>]*)?/?>`
	closingID    = `\{#[\w.-]+\}\s*$`
)

var (
	markupTag = regexp.MustCompile(`(?i)` + htmlComment + `|` + htmlTag + `|` + closingID)
	// emphasis also matches a word with underscores in it, which stays whole.
	emphasis = regexp.MustCompile(`\\[[:punct:]]|\*+|~~|[\pL\pM\pN]+(?:_+[\pL\pM\pN]+)+|_+`)
)

// Plain returns the text that a reader sees of inline Markdown.
func Plain(text string) string {
	if !strings.ContainsAny(text, "[`*_<&\\~{") {
		return strings.TrimSpace(text)
	}
	var out strings.Builder
	done := 0
	for _, s := range Outermost(text) {
		before := text[done:s.Start]
		switch done = s.End; {
		case s.Code:
			out.WriteString(unmark(before) + s.Label)
		case strings.HasSuffix(before, "!"): // an image
			out.WriteString(unmark(before[:len(before)-1]))
		case strings.Count(s.Label, "](") > 1: // to follow links within links would take quadratic time
			out.WriteString(unmark(before + s.Label))
		default:
			out.WriteString(unmark(before) + Plain(s.Label))
		}
	}
	return strings.TrimSpace(out.String() + unmark(text[done:]))
}

func unmark(text string) string {
	if strings.ContainsAny(text, "<{") {
		text = markupTag.ReplaceAllString(text, "")
	}
	if strings.ContainsAny(text, `\*~_`) {
		text = emphasis.ReplaceAllStringFunc(text, func(mark string) string {
			if escaped, found := strings.CutPrefix(mark, `\`); found {
				return escaped
			}
			return strings.Trim(mark, "*~_")
		})
	}
	return html.UnescapeString(text)
}
