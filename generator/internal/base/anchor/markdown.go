package anchor

import (
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var inlineParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
	parser.WithInlineParsers(parser.DefaultInlineParsers()...),
)

// OfMarkdown returns the slug of a title that has not been parsed. The caller holds it to the limits of Markdown.
func OfMarkdown(title string) string {
	source := []byte(title)
	return Slug(Shown(inlineParser.Parse(text.NewReader(source)), source))
}
