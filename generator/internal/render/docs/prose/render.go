package prose

import (
	"bytes"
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
	source  []byte
	dialect Dialect
	lineAt  func(offset int) int
	// out holds the HTML since the last piece.
	out bytes.Buffer
	// ids are those that are taken. gitHubIDs gives some headings a second one, and headingID is that of the last heading.
	ids       idSet
	gitHubIDs map[ast.Node]string
	headingID string
	footnotes map[int]string
	// fences and tabSets count those so far. openTabs holds the sets of tabs that are not closed yet.
	fences, tabSets int
	openTabs        []tabSet
}

func (c *conversion) RegisterFuncs(register renderer.NodeRendererFuncRegisterer) {
	add := func(render func(node ast.Node, entering bool), kinds ...ast.NodeKind) {
		for _, kind := range kinds {
			register.Register(kind, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
				err := w.Flush() // render writes to c.out itself
				render(node, entering)
				if kind == ast.KindImage || kind == ast.KindCodeSpan {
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
	add(c.htmlBox, kindHTMLBox)
	add(c.paragraph, ast.KindParagraph)
	add(c.element, kindElement)
	add(c.icon, kindIcon)
	add(c.footnote, extensionast.KindFootnote)
	add(leaf(c.footnoteLink), extensionast.KindFootnoteLink)
	add(leaf(c.footnoteBacklink), extensionast.KindFootnoteBacklink)
	add(leaf(c.codeSpan), ast.KindCodeSpan)
	add(leaf(func(node ast.Node) { c.out.WriteString(node.(*tag).html) }), kindTag)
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

func (c *conversion) url(link Link, offset int, attribute string) {
	link.Line = c.lineAt(offset)
	c.Links = append(c.Links, link)
	c.cut(piece{link: len(c.Links), attribute: attribute})
}

func (c *conversion) heading(node ast.Node, entering bool) {
	tag := fmt.Sprint("h", node.(*ast.Heading).Level)
	if entering {
		c.HasTitle, c.headingID = c.HasTitle || tag == "h1", idOf(node)
		c.write("<%s", tag)
		c.attributes(node)
		c.write(">")
		if id := c.gitHubIDs[node]; id != "" {
			c.write(`<span id="%s"></span>`, id)
		}
		return
	}
	c.write(` <a class="anchor" href="#%s" aria-label="`, idOf(node))
	c.cut(piece{word: "heading_link"})
	c.write("\"></a></%s>\n", tag)
}

func unescaped(text []byte) string {
	return html.UnescapeString(string(util.UnescapePunctuations(text)))
}

func (c *conversion) endTag(node ast.Node, title []byte) {
	if len(title) > 0 && attributeOf(node, "title") == "" {
		c.write(` title="%s"`, unescaped(title))
	}
	c.attributes(node)
	c.write(">")
}

func (c *conversion) link(node ast.Node, entering bool) {
	if !entering {
		c.write("</a>")
		return
	}
	link := node.(*ast.Link)
	c.write("<a")
	c.url(Link{Destination: unescaped(link.Destination)}, node.Pos(), "href")
	c.endTag(node, link.Title)
}

func (c *conversion) image(node ast.Node) {
	image := node.(*ast.Image)
	c.write("<img")
	c.url(Link{Destination: unescaped(image.Destination), Image: true}, node.Pos(), "src")
	c.write(` alt="%s"`, markup.PlainOf(node, c.source))
	c.endTag(node, image.Title)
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

// inHTML matches where a construct may start in raw HTML, and the parts in which none does.
var inHTML = regexp.MustCompile(`(?s)<(?:pre|code|script|style)\b.*?</(?:pre|code|script|style)>|</?[A-Z]|\{[{%!*]|--8<--`)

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
	if node.Parent().Kind() == kindHTMLBox && node.PreviousSibling() == nil {
		raw = markdownInOpening.ReplaceAll(raw, []byte("$2"))
	}
	c.HasTitle = c.HasTitle || bytes.Contains(raw, []byte("<h1"))
	done, start := 0, lines[0].Start
	for _, link := range tagLinks(raw, 0, len(raw)) {
		c.out.Write(raw[done:link.Offset])
		c.url(link, start+link.Offset, "")
		done = link.End
	}
	c.out.Write(raw[done:])
	for _, at := range inHTML.FindAllIndex(raw, -1) {
		if _, m, length := c.dialect.findConstruct(raw, at[0], len(raw)); length > 0 {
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
	c.mark(node.(*omittedInline).mark, "span")
}

func (c *conversion) mark(m mark, tag string) {
	const longest = 100
	m.text = strings.TrimSuffix(m.text, FailedSnippetMark)
	typed := markup.Shorten(m.text, longest)
	if m.kind != "" {
		c.Omissions = append(c.Omissions, Omission{Kind: m.kind, Line: c.lineAt(m.start), Text: typed})
	}
	if m.kind == Formula {
		typed = m.text // its source is better than nothing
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
