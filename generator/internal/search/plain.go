package search

import (
	"html"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// longestPassage, in bytes, bounds what is downloaded to show one result.
const longestPassage = 3000

var markdownParser = goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()

// plainText returns the words of a Markdown text, on one line.
func plainText(markdown string) string {
	if markdown == "" {
		return ""
	}
	var plain strings.Builder
	source := []byte(markdown)
	_ = ast.Walk(markdownParser.Parse(text.NewReader(source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			writeWords(&plain, node, source)
		}
		return ast.WalkContinue, nil
	})
	return oneLine(plain.String())
}

func writeWords(plain *strings.Builder, node ast.Node, source []byte) {
	if node.Type() == ast.TypeBlock {
		plain.WriteByte(' ')
	}
	switch node := node.(type) {
	case *ast.Text:
		if node.IsRaw() {
			plain.Write(node.Value(source))
		} else {
			plain.WriteString(html.UnescapeString(string(util.UnescapePunctuations(node.Value(source)))))
		}
		if node.SoftLineBreak() || node.HardLineBreak() {
			plain.WriteByte(' ')
		}
	case *ast.AutoLink:
		plain.Write(node.Label(source))
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		plain.Write(node.Lines().Value(source))
	}
}

func oneLine(text string) string {
	if !strings.Contains(text, "\n") && !strings.Contains(text, "\t") && !strings.Contains(text, "  ") {
		return strings.TrimSpace(text)
	}
	return strings.Join(strings.Fields(text), " ")
}

// passages cuts a long text after sentences. It returns at least one, which may be empty.
func passages(text string) []string {
	var parts []string
	for text = oneLine(text); len(text) > longestPassage; {
		end := passageEnd(text)
		parts, text = append(parts, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return append(parts, text)
}

func passageEnd(text string) int {
	if len(text) <= longestPassage {
		return len(text)
	}
	for _, mark := range []string{". ", "。", " "} {
		if i := strings.LastIndex(text[:longestPassage], mark); i > longestPassage/2 {
			return i + len(strings.TrimSpace(mark))
		}
	}
	end := longestPassage
	for end > longestPassage-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return end
}
