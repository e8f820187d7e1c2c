package markup

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
)

var alertMark = regexp.MustCompile(`^\[!(NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]$`)

// markAlert shows the first line of one of GitHub's alerts, [!NOTE], as a word in bold.
func markAlert(quote *ast.Blockquote, source []byte) {
	paragraph := quote.FirstChild()
	if paragraph == nil {
		return
	}
	if mark, ok := paragraph.FirstChild().(*ast.Text); ok && alertMark.Match(mark.Segment.Value(source)) {
		mark.Segment.Start, mark.Segment.Stop = mark.Segment.Start+len("[!"), mark.Segment.Stop-len("]")
		bold := ast.NewEmphasis(2)
		paragraph.ReplaceChild(paragraph, mark, bold)
		bold.AppendChild(bold, mark)
	}
}
