package markup

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/scan"
)

// WithoutComments returns Markdown without its HTML comments. A comment in code, or after a backslash, is text and stays.
func WithoutComments(source string) string {
	if !strings.Contains(source, "<!--") {
		return source
	}
	var out strings.Builder
	done := 0
	for _, comment := range findComments(source) {
		before, after := source[done:comment.Start], source[comment.Stop:]
		trimmed := strings.TrimRight(before, " \t")
		switch startsLine := out.Len() == 0 && trimmed == "" || strings.HasSuffix(trimmed, "\n"); {
		case startsLine && strings.HasPrefix(after, "\n"):
			before, after = trimmed, after[1:]
		case startsLine:
			after = strings.TrimLeft(after, " \t")
		case after == "" || scan.StartsWithAny(after, " \n.,"):
			before = trimmed
		}
		out.WriteString(before)
		done = len(source) - len(after)
	}
	return strings.TrimRight(out.String()+source[done:], " \t\n")
}

// findComments returns the comments in source order.
func findComments(source string) (comments []text.Segment) {
	if limits.Markdown("", 0, source) != nil {
		return appendComments(nil, source, 0, len(source)) // too costly to parse, so code is not told apart
	}
	_ = ast.Walk(markdown.Parser().Parse(text.NewReader([]byte(source))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if lines := RawLines(node); entering && len(lines) > 0 {
			comments = appendComments(comments, source, lines[0].Start, lines[len(lines)-1].Stop)
		}
		return ast.WalkContinue, nil
	})
	return comments
}

// appendComments adds the comments that start in the raw HTML at source[start:end].
// As in a browser, each runs to the next "-->" wherever that is, or else to the end of the text.
func appendComments(comments []text.Segment, source string, start, end int) []text.Segment {
	for {
		if len(comments) > 0 {
			start = max(start, comments[len(comments)-1].Stop)
		}
		offset := strings.Index(source[start:max(start, end)], "<!--")
		if offset < 0 {
			return comments
		}
		_, after, _ := strings.Cut(source[start+offset+len("<!"):], "-->")
		comments = append(comments, text.NewSegment(start+offset, len(source)-len(after)))
	}
}
