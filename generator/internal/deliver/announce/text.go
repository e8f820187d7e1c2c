package announce

import (
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/render/export"
)

// plainText keeps the lists and the code of Markdown, underlines its headings and writes its addresses out.
func plainText(source string) string {
	blocks, _ := markdown.ParsePiece(source, changelog.Clues)
	for _, block := range blocks {
		for leaf := range block.Leaves() {
			makePlain(leaf)
		}
	}
	return syntax.Markdown(blocks...)
}

func makePlain(leaf *syntax.Block) {
	header, _ := syntax.Table(leaf.Text)
	switch {
	case leaf.Kind == syntax.FencedCode:
		lines := strings.Split(leaf.Text, "\n")
		leaf.Kind, leaf.Text = syntax.IndentedCode, strings.Join(lines[1:max(1, len(lines)-1)], "\n")
	case leaf.Kind == syntax.IndentedCode:
	case leaf.Kind == syntax.Heading:
		title := plainLine(leaf.Text)
		leaf.Kind, leaf.Text = syntax.Paragraph, title+"\n"+strings.Repeat("-", utf8.RuneCountInString(title))
	case len(header) > 0:
		rows := strings.Split(leaf.Text, "\n")
		for i, row := range rows {
			rows[i] = plainLine(row)
		}
		leaf.Text = strings.Join(rows, "\n")
	default:
		leaf.Text = plainLine(leaf.Text)
	}
}

// plainLine writes an address after its link's text, but for a handle, which says enough.
func plainLine(text string) string {
	var out strings.Builder
	done := 0
	for _, span := range syntax.Outermost(text) {
		if span.IsLink() && span.Label != span.URL && !strings.HasPrefix(span.Label, "@") {
			out.WriteString(text[done:span.End] + " " + export.Escape("<"+span.URL+">"))
			done = span.End
		}
	}
	return markup.Inline(out.String()+text[done:], markup.Linker{}).Plain
}
