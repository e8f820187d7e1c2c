package markup

import (
	"strings"
	"unicode/utf8"

	emojiast "github.com/yuin/goldmark-emoji/ast"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// PlainOf returns the words of a node's children on one line, without markup.
func PlainOf(node ast.Node, source []byte) string {
	var out strings.Builder
	out.Grow(len(source))
	writePlain(&out, node, source)
	text := strings.TrimSpace(out.String())
	if strings.ContainsAny(text, "\n\t") || strings.Contains(text, "  ") {
		return strings.Join(strings.Fields(text), " ")
	}
	return text
}

func writePlain(out *strings.Builder, parent ast.Node, source []byte) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			if node.IsRaw() {
				out.Write(node.Segment.Value(source))
			} else {
				out.WriteString(unescape(node.Segment.Value(source)))
			}
			if node.SoftLineBreak() || node.HardLineBreak() {
				out.WriteByte(' ')
			}
		case *ast.String:
			out.Write(node.Value)
		case *ast.AutoLink:
			out.Write(util.ResolveNumericReferences(node.Label(source)))
		case *emojiast.Emoji:
			out.WriteString(string(node.Value.Unicode))
		case *ast.CodeBlock, *ast.FencedCodeBlock:
			out.Write(node.Lines().Value(source))
		case *ast.RawHTML:
			out.WriteString(withoutTags(renderRawHTML(node, source)))
		case *ast.HTMLBlock:
			out.WriteString(withoutTags(renderHTMLBlock(node, source)))
		default:
			writePlain(out, node, source)
		}
		if node.Type() == ast.TypeBlock {
			out.WriteByte(' ')
		}
	}
}

func withoutTags(markup string) string {
	var out strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(markup))
	for kind := tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		if kind == html.TextToken {
			out.Write(tokens.Text())
		} else if name, _ := tokens.TagName(); string(name) == "br" || string(name) == "td" {
			out.WriteByte(' ')
		}
	}
	return out.String()
}

// Shorten cuts plain text to at most limit bytes and an ellipsis, between words if it can.
func Shorten(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	for !utf8.RuneStart(text[limit]) {
		limit--
	}
	if space := strings.LastIndexByte(text[:limit], ' '); space > limit/2 {
		limit = space
	}
	return text[:limit] + "…"
}
