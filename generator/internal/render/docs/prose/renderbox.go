package prose

import (
	"cmp"
	"fmt"

	"github.com/yuin/goldmark/ast"

	"github.com/annals/annals/generator/internal/base/kinds"
)

func (c *conversion) quote(node ast.Node, entering bool) {
	word, isAlert := node.AttributeString("alert")
	switch {
	case isAlert:
		c.admonition(&box{word: word.(string)}, entering)
	case entering:
		c.write("<blockquote>\n")
	default:
		c.write("</blockquote>\n")
	}
}

func (c *conversion) box(node ast.Node, entering bool) {
	if b := node.(*box); b.isTab() {
		c.tab(b, entering)
	} else {
		c.admonition(b, entering)
	}
}

func (c *conversion) admonition(b *box, entering bool) {
	tag, open := "div", ""
	if b.folds {
		tag = "details"
	}
	if b.folds && b.open {
		open = " open"
	}
	if !entering {
		c.write("</%s>\n", tag)
		return
	}
	c.write("<%s class=\"admonition tone-%s\"%s>\n", tag, cmp.Or(tones[b.word], "note"), open)
	c.defaultTitle(b)
}

// defaultTitle names a box that states no title for its type.
func (c *conversion) defaultTitle(b *box) {
	if _, stated := b.FirstChild().(*boxTitle); !stated && (!b.untitled || b.isTab()) {
		c.titleTag(b, true)
		c.cut(piece{word: "admonition_" + b.word, otherwise: kinds.Capitalize(b.word)})
		c.titleTag(b, false)
	}
}

func (c *conversion) boxTitle(node ast.Node, entering bool) {
	c.titleTag(node.Parent().(*box), entering)
}

func (c *conversion) titleTag(b *box, entering bool) {
	opening, closing := `<p class="admonition-title">`, "</p>\n"
	switch {
	case b.isTab():
		opening, closing = fmt.Sprintf(`<label for="_tab-%d">`, c.tabs), "</label>\n<div class=\"tab\">\n"
	case b.folds:
		opening, closing = `<summary class="admonition-title">`, "</summary>\n"
	}
	if entering {
		c.out.WriteString(opening)
	} else {
		c.out.WriteString(closing)
	}
}

func isTab(node ast.Node) bool {
	b, isBox := node.(*box)
	return isBox && b.isTab()
}

// tab makes radio buttons of tabs that follow each other, so that they need no script.
func (c *conversion) tab(b *box, entering bool) {
	if !entering {
		c.write("</div>\n")
		if !isTab(b.NextSibling()) {
			c.tabSets = c.tabSets[:len(c.tabSets)-1]
			c.write("</div>\n")
		}
		return
	}
	c.tabs++
	checked := ""
	if !isTab(b.PreviousSibling()) {
		c.tabSets, checked = append(c.tabSets, c.tabs), " checked"
		c.write("<div class=\"tabs\">\n")
	}
	fmt.Fprintf(&c.out, `<input type="radio" name="_tabs-%d" id="_tab-%d"%s>`, c.tabSets[len(c.tabSets)-1], c.tabs, checked)
	c.defaultTitle(b)
}
