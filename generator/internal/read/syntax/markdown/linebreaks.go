package markdown

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"github.com/annals/annals/generator/internal/base/limits"
)

var withTables = goldmark.New(goldmark.WithExtensions(extension.Table)).Parser()

// KeepLineBreaks makes each line end within a paragraph a hard one, which is how GitHub shows a release's body.
func KeepLineBreaks(markdown string) string {
	if !strings.Contains(markdown, "\n") || limits.Markdown("", 0, markdown) != nil {
		return markdown
	}
	var out strings.Builder
	done := 0
	_ = ast.Walk(withTables.Parse(text.NewReader([]byte(markdown))), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if line, ok := node.(*ast.Text); ok && entering && line.SoftLineBreak() {
			if rest := strings.IndexByte(markdown[line.Segment.Stop:], '\n'); rest >= 0 && line.Segment.Stop >= done {
				end := line.Segment.Stop + rest
				out.WriteString(strings.TrimRight(markdown[done:end], " ") + "  ")
				done = end
			}
		}
		return ast.WalkContinue, nil
	})
	return out.String() + markdown[done:]
}
