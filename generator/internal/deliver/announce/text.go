package announce

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	extension "github.com/yuin/goldmark/extension/ast"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// plainText keeps the lists and the code of Markdown, underlines its headings and writes its URLs out.
func plainText(markdown string) string {
	return plainBlocks(markup.Parse(markdown), []byte(markdown))
}

func plainBlocks(parent ast.Node, source []byte) string {
	var out strings.Builder
	for block := parent.FirstChild(); block != nil; block = block.NextSibling() {
		text := plainBlock(block, source)
		isNestedList := block.Kind() == ast.KindList && parent.Kind() == ast.KindListItem
		switch {
		case text == "" || out.Len() == 0:
		case isNestedList && !block.HasBlankPreviousLines():
			out.WriteString("\n")
		default:
			out.WriteString("\n\n")
		}
		out.WriteString(text)
	}
	return out.String()
}

func plainBlock(block ast.Node, source []byte) string {
	switch block := block.(type) {
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		return syntax.Indent(strings.TrimRight(string(block.Lines().Value(source)), "\n"), "    ", "    ")
	case *ast.Heading:
		title := plainLine(block, source)
		return title + "\n" + strings.Repeat("-", utf8.RuneCountInString(title))
	case *ast.Blockquote:
		return syntax.Indent(plainBlocks(block, source), "> ", "> ")
	case *ast.HTMLBlock:
		var html strings.Builder
		for _, line := range markup.RawLines(block) {
			html.Write(line.Value(source))
		}
		return markup.Plain(html.String())
	case *ast.List:
		return plainList(block, source)
	case *extension.Table:
		return plainTable(block, source)
	}
	return plainLine(block, source)
}

func plainList(list *ast.List, source []byte) string {
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "- "
		if list.IsOrdered() {
			marker = strconv.Itoa(list.Start+len(items)) + ". "
		}
		items = append(items, syntax.Indent(plainBlocks(item, source), marker, strings.Repeat(" ", len(marker))))
	}
	return strings.Join(items, "\n")
}

func plainTable(table *extension.Table, source []byte) string {
	var rows []string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		line := "|"
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			line += " " + plainLine(cell, source) + " |"
		}
		if rows = append(rows, line); row.Kind() == extension.KindTableHeader {
			rows = append(rows, strings.Repeat("| --- ", row.ChildCount())+"|")
		}
	}
	return strings.Join(rows, "\n")
}

// plainLine writes a link's URL after its text. A handle such as @ada needs none.
func plainLine(block ast.Node, source []byte) string {
	_ = ast.Walk(block, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		var url string
		switch node := node.(type) {
		case *ast.Link:
			url = string(node.Destination)
		case *ast.Image:
			url = string(node.Destination)
		}
		if url == "" || !entering {
			return ast.WalkContinue, nil
		}
		if label := markup.PlainOf(node, source); label != url && !strings.HasPrefix(label, "@") {
			node.AppendChild(node, ast.NewString([]byte(" <"+url+">")))
		}
		return ast.WalkSkipChildren, nil
	})
	return markup.PlainOf(block, source)
}
