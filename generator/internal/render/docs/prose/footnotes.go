package prose

import (
	"strconv"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
)

// nameFootnotes records the name of each footnote by its number. MkDocs makes ids of the names, and others of the numbers.
func (c *conversion) nameFootnotes(tree ast.Node) {
	c.footnotes = map[int]string{}
	for _, note := range nodesOf[*extensionast.Footnote](tree) {
		if c.footnotes[note.Index] = strconv.Itoa(note.Index); c.dialect.MkDocs {
			c.footnotes[note.Index] = string(note.Ref)
		}
	}
}

// referenceID is fnref:name for the first reference to a footnote, and fnref2:name for the second.
func (c *conversion) referenceID(footnote, earlier int) string {
	if earlier == 0 {
		return "fnref:" + c.footnotes[footnote]
	}
	return "fnref" + strconv.Itoa(earlier+1) + ":" + c.footnotes[footnote]
}

func (c *conversion) footnote(node ast.Node, entering bool) {
	if entering {
		c.write("<li id=\"fn:%s\">\n", c.footnotes[node.(*extensionast.Footnote).Index])
	} else {
		c.write("</li>\n")
	}
}

func (c *conversion) footnoteLink(node ast.Node) {
	link := node.(*extensionast.FootnoteLink)
	c.write(`<sup id="%s"><a href="#fn:%s" class="footnote-ref" role="doc-noteref">%s</a></sup>`,
		c.referenceID(link.Index, link.RefIndex), c.footnotes[link.Index], strconv.Itoa(link.Index))
}

func (c *conversion) footnoteBacklink(node ast.Node) {
	link := node.(*extensionast.FootnoteBacklink)
	c.write(`&#160;<a href="#%s" class="footnote-backref" role="doc-backlink">&#x21a9;&#xfe0e;</a>`, c.referenceID(link.Index, link.RefIndex))
}
