package asciidoc

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// metadata is what the lines above a block say of it.
type metadata struct {
	title   line
	anchors []string
	// style is "source" in [source,go], and language "go". For a quotation credit is who said it.
	style, language, credit string
	// columns is the value of a table's cols.
	columns string
}

func (m metadata) isVerbatim() bool {
	return m.style == "source" || m.style == "listing" || m.style == "literal"
}

const alertNames = "NOTE TIP IMPORTANT WARNING CAUTION"

var (
	// attributeList matches "[[anchor]]", "[source,go]" and "[#anchor]".
	attributeList = regexp.MustCompile(`^\[(\[[\w:.-]+(,[^\]]*)?\]|[\w.#%,{"'][^\[\]]*)?\]$`)
	// blockTitle matches ".Title", but not the ". Item" of a list.
	blockTitle = regexp.MustCompile(`^\.\.?[^\s.]`)
	// shorthandID matches "style#anchor" and "id=anchor".
	shorthandID   = regexp.MustCompile(`^[\w%.]*#([\w:-]+(?:\.\d[\w-]*)*)|\bid=["']?([\w:.-]+)`)
	columnsOption = regexp.MustCompile(`\bcols=(?:"([^"]*)"|([^,]*))`)
	alertKinds    = scan.Set(alertNames)
)

func isAttributeList(l line) bool {
	return l.Indent == 0 && strings.HasPrefix(l.Text, "[") && attributeList.MatchString(l.Text)
}

// metadata reads a block's title, anchors and attributes, and the document's attributes that stand among them.
func (p *parser) metadata(c *cursor) (m metadata) {
	for c.more() {
		switch l := c.peek(); {
		case p.attributes.define(l):
		case isAttributeList(l):
			m.add(l.Text)
		case l.Indent == 0 && m.title.IsBlank() && blockTitle.MatchString(l.Text):
			m.title = l.After(1)
		default:
			return m
		}
		c.take(1)
	}
	return m
}

func (m *metadata) add(list string) {
	if match := titleAnchor.FindStringSubmatch(list); match != nil {
		m.anchors = append(m.anchors, match[1])
		return
	}
	list = list[1 : len(list)-1]
	if match := shorthandID.FindStringSubmatch(list); match != nil {
		m.anchors = append(m.anchors, match[1]+match[2])
	}
	if match := columnsOption.FindStringSubmatch(list); match != nil {
		m.columns = match[1] + match[2]
	}
	style, rest, _ := strings.Cut(list, ",")
	m.style = style[:strings.IndexAny(style+"#", "#.%")]
	language, _, _ := strings.Cut(rest, ",")
	m.language, m.credit = strings.TrimSpace(language), strings.TrimSpace(rest)
}

// styled wraps a body in the alert or the quotation that its style asks for.
func (p *parser) styled(at line, about metadata, body blocks) blocks {
	switch {
	case alertKinds[about.style]:
		return blocks{at.Alert(about.style, body)}
	case about.style != "quote" && about.style != "verse":
		return body
	case about.credit != "":
		body = append(body, at.Paragraph("— "+p.inline(at, about.credit))...)
	}
	return blocks{at.Block(syntax.Quote, "", body...)}
}
