package prose

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"github.com/annals/annals/generator/internal/base/markup"
)

// commentOrScript matches a comment, to the end of the text if it is left open, and the elements in which <!-- starts none.
var commentOrScript = regexp.MustCompile(`(?is)<!--(?:-?>|.*?(?:-->|\z))|<(?:script|style|textarea)\b.*?</(?:script|style|textarea)>`)

// summaryDivider is the one comment that means something to Hugo.
const summaryDivider = "<!--more-->"

// replaceComments replaces each comment in some HTML.
func replaceComments(html []byte, by func(comment []byte) []byte) []byte {
	return commentOrScript.ReplaceAllFunc(html, func(match []byte) []byte {
		if match[1] != '!' || string(match) == summaryDivider {
			return match
		}
		return by(match)
	})
}

// dropComments takes out of a text all that looks like a comment, for a text that is shown without being parsed.
func dropComments(source []byte) []byte {
	return templateCommentOrCode.ReplaceAllFunc(replaceComments(source, func([]byte) []byte { return nil }), func(match []byte) []byte {
		if match[0] == '<' {
			return match
		}
		return nil
	})
}

// templateComment matches the comments of MDX, of Jinja and Liquid, and of Docsy.
const templateComment = `\{/\*.*?\*/\}|\{%-?\s*comment\s*-?%\}.*?endcomment\s*-?%\}|\{\{[<%]\s*comment\s.*?/\s*comment\s*[>%]\}\}`

var templateCommentOrCode = regexp.MustCompile(`(?s)` + templateComment + `|<(?:script|style|pre|code)\b.*?</(?:script|style|pre|code)>`)

// commentText matches, on one line of a comment, what follows the indentation and the marks of quotations.
var commentText = regexp.MustCompile(`[^\s>][^\n]*`)

// EmptyComments returns a text for Hugo in which the comments, but not their examples in code, hold only dots.
// Each keeps its lines, so that the blocks around it and the line numbers stay as they are.
func EmptyComments(source []byte) []byte {
	if !bytes.Contains(source, []byte("<!--")) {
		return source
	}
	empty := func(comment []byte) []byte {
		inner := bytes.TrimSuffix(comment[len("<!--"):], []byte("-->"))
		return slices.Concat([]byte("<!--"), commentText.ReplaceAll(inner, []byte(".")), []byte("-->"))
	}
	var out []byte
	done := 0
	_ = ast.Walk(hugoParser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if lines := markup.RawLines(node); entering && len(lines) > 0 && lines[len(lines)-1].Stop > done {
			start, stop := max(done, lines[0].Start), lines[len(lines)-1].Stop
			stop = endOfOpenComment(source, start, stop)
			out, done = append(append(out, source[done:start]...), replaceComments(source[start:stop], empty)...), stop
		}
		return ast.WalkContinue, nil
	})
	return append(out, source[done:]...)
}

// endOfOpenComment extends a stretch of HTML to the end of a comment that it leaves open. A blank line ends a block
// of HTML for Markdown, but the browser goes on hiding what follows.
func endOfOpenComment(source []byte, start, stop int) int {
	if !leavesCommentOpen(source[start:stop]) {
		return stop
	}
	if length := bytes.Index(source[stop:], []byte("-->")); length >= 0 {
		return stop + length + len("-->")
	}
	return len(source)
}

func leavesCommentOpen(html []byte) bool {
	matches := commentOrScript.FindAll(html, -1)
	return len(matches) > 0 && matches[len(matches)-1][1] == '!' && !bytes.HasSuffix(matches[len(matches)-1], []byte("->"))
}

// withoutSpanningComments empties, before a text is parsed, the comments that start within a block of HTML and end
// after it. The renderer drops all others.
func withoutSpanningComments(source []byte, tree ast.Node) (out []byte, found bool) {
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if lines := markup.RawLines(node); entering && len(lines) > 0 {
			start, stop := lines[0].Start, lines[len(lines)-1].Stop
			if !found && leavesCommentOpen(source[start:stop]) {
				out, found = slices.Clone(source), true
			}
			if found && leavesCommentOpen(out[start:stop]) {
				blankComments(out[start:endOfOpenComment(out, start, stop)])
			}
		}
		return ast.WalkContinue, nil
	})
	return out, found
}

// blankComments overwrites the comments in some HTML with spaces, but for their line ends.
func blankComments(html []byte) {
	copy(html, replaceComments(html, func(comment []byte) []byte {
		blank := bytes.Repeat([]byte(" "), len(comment))
		for i, b := range comment {
			if b == '\n' {
				blank[i] = b
			}
		}
		return blank
	}))
}
