package prose

import (
	"cmp"
	"fmt"
	"html"
	"strconv"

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
	switch b := node.(*box); {
	case b.isTab():
		c.tab(b, entering)
	case b.plainClass == "":
		c.admonition(b, entering)
	case entering:
		c.write("<div class=\"%s\">\n", b.plainClass)
	default:
		c.write("</div>\n")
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
		opening, closing = `<label for="`+html.EscapeString(idOf(b))+`">`, "</label>\n<div class=\"tab\">\n"
	case b.folds:
		opening, closing = `<summary class="admonition-title">`, "</summary>\n"
	}
	if entering {
		c.out.WriteString(opening)
	} else {
		c.out.WriteString(closing)
	}
}

// continuesTabs reports whether a node is a tab that joins the one before it.
func continuesTabs(node ast.Node) bool {
	b, isBox := node.(*box)
	if !isBox || !b.isTab() || b.startsSet {
		return false
	}
	before, isBox := b.PreviousSibling().(*box)
	return isBox && before.isTab()
}

// tabSet is a set of tabs by its number in the page, and the count of its tabs so far.
type tabSet struct {
	number, tabs int
	// headingID is that of the heading above the set.
	headingID string
}

// tab makes radio buttons of tabs that follow each other, so that they need no script. Their ids are Material's.
func (c *conversion) tab(b *box, entering bool) {
	if !entering {
		c.write("</div>\n")
		if !continuesTabs(b.NextSibling()) {
			c.openTabs = c.openTabs[:len(c.openTabs)-1]
			c.write("</div>\n")
		}
		return
	}
	if !continuesTabs(b) {
		c.tabSets++
		c.openTabs = append(c.openTabs, tabSet{number: c.tabSets, headingID: c.headingID})
		c.write("<div class=\"tabs\">\n")
	}
	set := &c.openTabs[len(c.openTabs)-1]
	set.tabs++
	b.SetAttributeString("id", []byte(c.tabID(b, *set)))
	c.write(`<input type="radio" name="_tabs-%s" id="%s"`, strconv.Itoa(set.number), idOf(b))
	if set.tabs == 1 || b.open { // of several that are checked, the last counts
		c.write(" checked")
	}
	c.write(">")
	c.defaultTitle(b)
}

func (c *conversion) tabID(b *box, set tabSet) string {
	title, isStated := b.FirstChild().(*boxTitle)
	slugger := c.dialect.TabSlug
	if slugger == (Slugger{}) || !isStated {
		return fmt.Sprintf("__tabbed_%d_%d", set.number, set.tabs)
	}
	slug := slugger.slug(slugText(title, c.source))
	if c.dialect.TabsUnderHeadings && set.headingID != "" {
		slug = set.headingID + slugger.Separator + slug
	}
	return c.ids.unique(slug)
}
