package markup

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Portable returns Markdown in which another renderer shows as text what Render does. Left alone, GitHub would drop
// `<rule name>` as an unknown tag, and an unclosed `<!--` would hide all that follows the note.
func Portable(source string) string {
	if !strings.Contains(source, "<") {
		return source
	}
	input := []byte(source)
	var escaped []int
	// escapeIn notes each < of a segment that is not kept.
	escapeIn := func(segment text.Segment, keeps func(at int) bool) {
		for at := segment.Start; at < segment.Stop; at++ {
			if input[at] == '<' && !keeps(at) {
				escaped = append(escaped, at)
			}
		}
	}
	_ = ast.Walk(parse(source, input), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering || node.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		if plain, ok := node.(*ast.Text); ok {
			escapeIn(plain.Segment, func(at int) bool { return !bytes.HasPrefix(input[at:], []byte("<!")) || at > 0 && input[at-1] == '\\' })
		}
		for _, segment := range RawLines(node) {
			escapeIn(segment, func(at int) bool { return startsMarkup(node, input, at) })
		}
		return ast.WalkContinue, nil
	})
	slices.Sort(escaped)
	var out strings.Builder
	from := 0
	for _, at := range escaped {
		out.WriteString(source[from:at] + "&lt;")
		from = at + 1
	}
	return out.String() + source[from:]
}

// RawLines returns the lines of raw HTML, and none for other nodes.
func RawLines(node ast.Node) []text.Segment {
	switch node := node.(type) {
	case *ast.RawHTML:
		return node.Segments.Sliced(0, node.Segments.Len())
	case *ast.HTMLBlock:
		lines := slices.Clone(node.Lines().Sliced(0, node.Lines().Len()))
		if node.HasClosure() {
			return append(lines, node.ClosureLine)
		}
		return lines
	}
	return nil
}

// startsMarkup reports whether the < at a place of raw HTML opens a comment that is closed, or a tag that is meant as one.
func startsMarkup(node ast.Node, source []byte, at int) bool {
	const maxTagLength = 4096
	rest := source[at:min(len(source), at+maxTagLength)]
	if bytes.HasPrefix(rest, []byte("<!--")) {
		return bytes.Contains(rest, []byte("-->"))
	}
	tag := rest[:bytes.IndexByte(rest, '>')+1]
	return strings.HasPrefix(harmlessHTML(tag, searchIn(node, source), node.Kind() == ast.KindHTMLBlock), "<")
}
