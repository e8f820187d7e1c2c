package prose

import (
	"bytes"
	"cmp"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"

	"github.com/annals/annals/generator/internal/base/markup"
)

// conversion renders the nodes that goldmark's own renderer does not know, or does not do as the theme needs them.
type conversion struct {
	Document
	source []byte
	lineAt func(offset int) int
	// out holds the HTML since the last piece.
	out bytes.Buffer
	// tabs counts those so far, and tabSets holds the number of the first tab of each set that is open.
	tabs    int
	tabSets []int
}

func (c *conversion) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	add := func(render func(node ast.Node, entering bool), kinds ...ast.NodeKind) {
		for _, kind := range kinds {
			register.Register(kind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
				err := w.Flush() // render writes to c.out itself
				render(node, entering)
				if kind == ast.KindImage {
					return ast.WalkSkipChildren, err
				}
				return ast.WalkContinue, err
			})
		}
	}
	leaf := func(render func(ast.Node)) func(ast.Node, bool) {
		return func(node ast.Node, entering bool) {
			if entering {
				render(node)
			}
		}
	}
	add(c.heading, ast.KindHeading)
	add(c.link, ast.KindLink)
	add(c.quote, ast.KindBlockquote)
	add(c.table, extensionast.KindTable)
	add(c.box, kindBox)
	add(c.boxTitle, kindBoxTitle)
	add(leaf(c.image), ast.KindImage)
	add(leaf(c.code), ast.KindCodeBlock, ast.KindFencedCodeBlock)
	add(leaf(c.rawHTML), ast.KindRawHTML, ast.KindHTMLBlock)
	add(leaf(c.checkBox), extensionast.KindTaskCheckBox)
	add(leaf(c.omitted), kindOmittedBlock, kindOmittedInline)
}

// write prints markup, with each of texts escaped in the place of a %s.
func (c *conversion) write(format string, texts ...string) {
	escaped := make([]any, len(texts))
	for i, text := range texts {
		escaped[i] = html.EscapeString(text)
	}
	fmt.Fprintf(&c.out, format, escaped...)
}

// cut ends a piece with what is to be filled in.
func (c *conversion) cut(p piece) {
	p.html = c.out.String()
	c.pieces = append(c.pieces, p)
	c.out.Reset()
}

func (c *conversion) address(link Link, offset int, attribute string) {
	link.Line = c.lineAt(offset)
	c.Links = append(c.Links, link)
	c.cut(piece{link: len(c.Links), attribute: attribute})
}

func idOf(node ast.Node) string {
	id, _ := node.AttributeString("id")
	text, _ := id.([]byte)
	return string(text)
}

func (c *conversion) heading(node ast.Node, entering bool) {
	tag := fmt.Sprint("h", node.(*ast.Heading).Level)
	if entering {
		c.write(`<%s id="%s">`, tag, idOf(node))
		return
	}
	c.write(` <a class="anchor" href="#%s" aria-label="`, idOf(node))
	c.cut(piece{word: "heading_link"})
	c.write("\"></a></%s>\n", tag)
}

func unescaped(text []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(text)))
}

func (c *conversion) endTag(title []byte) {
	if len(title) > 0 {
		c.write(` title="%s"`, unescaped(title))
	}
	c.write(">")
}

func (c *conversion) link(node ast.Node, entering bool) {
	if !entering {
		c.write("</a>")
		return
	}
	link := node.(*ast.Link)
	c.write("<a")
	c.address(Link{Destination: unescaped(link.Destination)}, node.Pos(), "href")
	c.endTag(link.Title)
}

func (c *conversion) image(node ast.Node) {
	image := node.(*ast.Image)
	c.write("<img")
	c.address(Link{Destination: unescaped(image.Destination), Image: true}, node.Pos(), "src")
	c.write(` alt="%s"`, markup.PlainOf(node, c.source))
	c.endTag(image.Title)
}

func (c *conversion) table(_ ast.Node, entering bool) {
	if entering {
		c.write("<table tabindex=\"0\">\n")
	} else {
		c.write("</table>\n")
	}
}

func (c *conversion) checkBox(node ast.Node) {
	if node.(*extensionast.TaskCheckBox).IsChecked {
		c.write("☑ ")
	} else {
		c.write("☐ ")
	}
}

var (
	// codeLanguage matches in `js title="a.js"`, `js{1,3}` and `{ .js .annotate }`.
	codeLanguage = regexp.MustCompile(`^(?:\{\s*\.)?([\w+#.-]+)(?:[^=\w]|$)`)
	codeTitle    = regexp.MustCompile(`\btitle=(?:"([^"]*)"|'([^']*)')`)
)

// chromaNames gives the nearest that chroma has to a language of Pygments or Prism.
var chromaNames = map[string]string{"pycon": "python", "jsonc": "json", "json5": "json", "mjs": "js", "cjs": "js", "mdx": "md"}

func (c *conversion) code(node ast.Node) {
	block, info := code{text: string(node.Lines().Value(c.source))}, ""
	if fenced, ok := node.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
		info = string(fenced.Info.Segment.Value(c.source))
	}
	if match := codeLanguage.FindStringSubmatch(info); match != nil {
		block.language = strings.ToLower(match[1])
		block.language = cmp.Or(chromaNames[block.language], block.language)
	}
	if match := codeTitle.FindStringSubmatch(info); match != nil {
		c.write(`<p class="code-title">%s</p>`, match[1]+match[2])
	}
	// The tools put the file in even there, so a block that holds nothing else is no example of the syntax.
	if typed := strings.TrimSpace(block.text); typed != "" && includeInCode.FindString(typed) == typed {
		c.mark(mark{kind: Include, text: typed, start: node.Lines().At(0).Start}, "p")
		return
	}
	c.write(`<pre class="chroma" tabindex="0"><code>`)
	c.cut(piece{code: block})
	c.write("</code></pre>\n")
}

// inHTML matches where a construct may start in raw HTML, and the parts in which none does.
var inHTML = regexp.MustCompile(`(?s)<(?:pre|code|script|style)\b.*?</(?:pre|code|script|style)>|</?[A-Z]|\{[{%!*]`)

func (c *conversion) rawHTML(node ast.Node) {
	var raw []byte
	lines := markup.RawLines(node)
	for _, line := range lines {
		raw = append(raw, line.Value(c.source)...)
	}
	if len(lines) == 0 {
		return
	}
	raw = dropComments(raw)
	done, start := 0, lines[0].Start
	for _, link := range tagLinks(raw, 0, len(raw)) {
		c.out.Write(raw[done:link.Offset])
		c.address(link, start+link.Offset, "")
		done = link.End
	}
	c.out.Write(raw[done:])
	for _, at := range inHTML.FindAllIndex(raw, -1) {
		if _, m, length := findConstruct(raw, at[0], len(raw)); length > 0 {
			m.start, m.silent = start+at[0], true
			c.mark(m, "")
		}
	}
}

func (c *conversion) omitted(node ast.Node) {
	if block, isBlock := node.(*omittedBlock); isBlock {
		c.mark(block.mark, "p")
		return
	}
	if id := idOf(node); id != "" {
		c.write(`<span id="%s"></span>`, id)
	}
	c.mark(node.(*omittedInline).mark, "span")
}

func (c *conversion) mark(m mark, tag string) {
	const longest = 100
	typed := markup.Shorten(m.text, longest)
	if m.kind != "" {
		c.Omissions = append(c.Omissions, Omission{Kind: m.kind, Line: c.lineAt(m.start), Text: typed})
	}
	switch {
	case m.silent:
	case tag == "span":
		c.write(`<span class="omitted" title="`)
		c.cut(piece{word: "omitted"})
		c.write(`"><code>%s</code></span>`, typed)
	default:
		c.write(`<p class="omitted">`)
		c.cut(piece{word: "omitted"})
		c.write(": <code>%s</code></p>\n", strings.TrimPrefix(typed, "::: "))
	}
}
