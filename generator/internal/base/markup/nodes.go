package markup

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// nodes renders what goldmark's own renderer does not do as a note needs it.
type nodes struct{}

func (nodes) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	register.Register(ast.KindCodeSpan, renderCodeSpan)
	register.Register(ast.KindCodeBlock, leaf(renderCodeBlock))
	register.Register(ast.KindFencedCodeBlock, leaf(renderCodeBlock))
	register.Register(ast.KindRawHTML, leaf(renderRawHTML))
	register.Register(ast.KindHTMLBlock, leaf(renderHTMLBlock))
	register.Register(ast.KindAutoLink, leaf(renderAutoLink))
	register.Register(extensionast.KindTaskCheckBox, leaf(renderCheckBox))
	register.Register(extensionast.KindTable, renderTable)
}

// leaf adapts a function that returns the whole markup of a node.
func leaf(render func(node ast.Node, source []byte) string) renderer.NodeRendererFunc {
	return func(w util.BufWriter, source []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		_, err := w.WriteString(render(node, source))
		return ast.WalkSkipChildren, err
	}
}

func wrap(w util.BufWriter, entering bool, opening, closing string) (ast.WalkStatus, error) {
	if !entering {
		opening = closing
	}
	_, err := w.WriteString(opening)
	return ast.WalkContinue, err
}

// renderCodeSpan lets the span's children render themselves, since some are links.
func renderCodeSpan(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
	return wrap(w, entering, "<code>", "</code>")
}

// renderTable makes the table focusable, so that a wide one can be scrolled by keyboard.
func renderTable(w util.BufWriter, _ []byte, _ ast.Node, entering bool) (ast.WalkStatus, error) {
	return wrap(w, entering, "<table tabindex=\"0\">\n", "</table>\n")
}

func renderCodeBlock(node ast.Node, source []byte) string {
	language := ""
	if fenced, ok := node.(*ast.FencedCodeBlock); ok {
		language = string(fenced.Language(source))
	}
	return `<pre class="chroma" tabindex="0"><code>` + Highlight(string(node.Lines().Value(source)), language) + "</code></pre>\n"
}

func renderRawHTML(node ast.Node, source []byte) string {
	return harmlessHTML(node.(*ast.RawHTML).Segments.Value(source), searchIn(node, source), false)
}

func renderHTMLBlock(node ast.Node, source []byte) string {
	return harmlessHTML(blockSource(node.(*ast.HTMLBlock), source), searchIn(node, source), true)
}

func blockSource(block *ast.HTMLBlock, source []byte) []byte {
	lines := block.Lines().Value(source)
	if block.HasClosure() {
		return append(bytes.Clone(lines), block.ClosureLine.Value(source)...)
	}
	return lines
}

// renderAutoLink keeps <host:port> and <javascript:…> as text. A bare address@host is more often a package
// at a version than a mailbox, so it is text too.
func renderAutoLink(node ast.Node, source []byte) string {
	link := node.(*ast.AutoLink)
	// krel writes each # as &#35;, also in a URL.
	label := string(util.EscapeHTML(util.ResolveNumericReferences(link.Label(source))))
	if address := util.ResolveNumericReferences(link.URL(source)); link.AutoLinkType == ast.AutoLinkURL && SafeURL(string(address)) != "" {
		return `<a href="` + string(util.EscapeHTML(util.URLEscape(address, false))) + `">` + label + "</a>"
	}
	if at := link.Pos(); at >= 0 && bytes.HasPrefix(source[at:], []byte("<"+string(link.Label(source))+">")) {
		return "&lt;" + label + "&gt;"
	}
	return label
}

func renderCheckBox(node ast.Node, _ []byte) string {
	if node.(*extensionast.TaskCheckBox).IsChecked {
		return "☑ "
	}
	return "☐ "
}
