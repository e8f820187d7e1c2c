package commit

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
)

// subjectAsTyped returns Markdown that shows a subject as it was typed. Only backticks keep their meaning.
func subjectAsTyped(subject string) string {
	return paragraphAsTyped(subject, func(span syntax.Span) bool { return span.Code })
}

// templateComment is what a PR's template leaves in the message of a squash.
var templateComment = regexp.MustCompile(`(?ms)^ {0,3}<!--.*?-->`)

// bodyAsTyped is subjectAsTyped for a footer or the message of a tag, where lists, code blocks and links count too.
func bodyAsTyped(body string) string {
	if body = strings.TrimSpace(templateComment.ReplaceAllString(body, "")); body == "" {
		return ""
	}
	isKept := func(syntax.Span) bool { return true }
	blocks, _ := markdown.ParsePiece(body, changelog.Clues)
	for _, block := range blocks {
		for leaf := range block.Leaves() {
			header, _ := syntax.Table(leaf.Text)
			switch {
			case len(header) > 0:
			case leaf.Kind == syntax.Heading:
				leaf.Text = escapeAround(leaf.Text, isKept)
			case leaf.Kind == syntax.Paragraph, leaf.Kind == syntax.HTML:
				leaf.Kind, leaf.Text = syntax.Paragraph, paragraphAsTyped(leaf.Text, isKept)
			}
		}
	}
	return syntax.Markdown(blocks...)
}

func paragraphAsTyped(text string, isKept func(syntax.Span) bool) string {
	return syntax.Markdown(compose.Line{}.Paragraph(escapeAround(text, isKept))...)
}

// escapeAround escapes all of a text but the code spans and links that isKept accepts.
func escapeAround(text string, isKept func(syntax.Span) bool) string {
	var out strings.Builder
	done := 0
	for _, span := range syntax.Outermost(text) {
		// The type List[int](x) only looks like a link.
		isLookalike := span.IsLink() && !strings.Contains(span.URL, "://")
		if isKept(span) && !isLookalike {
			out.WriteString(compose.Text(text[done:span.Start]) + text[span.Start:span.End])
			done = span.End
		}
	}
	return out.String() + compose.Text(text[done:])
}
