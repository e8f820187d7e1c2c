package prose

import (
	"strings"

	moreemoji "github.com/kyokomi/emoji/v2"
	"github.com/yuin/goldmark-emoji/definition"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

var kindIcon = ast.NewNodeKind("Icon")

// icon is one of Material's, such as :material-check:. Its child is its sign, or else its name.
type icon struct {
	ast.BaseInline
	name    string
	hasSign bool
}

func (i *icon) Kind() ast.NodeKind            { return kindIcon }
func (i *icon) Dump(source []byte, level int) { ast.DumpHelper(i, source, level, nil, nil) }

// iconCode has the icon's name, without its set, style and size, as its group.
var iconCode = leading(`:(?:material|fontawesome-(?:solid|regular|brands)|fontawesome|octicons|simple)-([\w-]+?)(?:-(?:12|16|24))?:`)

// iconSigns gives a character that every system can show for the commonest icons.
var iconSigns = signsByName(map[string]string{
	"✓": "check check-all done checkbox-marked", "✗": "close x xmark times cancel", "−": "minus dash", "+": "plus",
	"→": "arrow-right arrow-right-thin", "←": "arrow-left arrow-left-thin", "↑": "arrow-up", "↓": "arrow-down",
	"›": "chevron-right angle-right", "‹": "chevron-left angle-left", "↗": "open-in-new link-external arrow-top-right",
	"⚠": "alert warning triangle-exclamation exclamation-triangle", "ⓘ": "information info", "?": "help question",
	"★": "star", "♥": "heart", "⚙": "cog gear", "☐": "checkbox-blank", "✎": "pencil pen", "✉": "email mail envelope paper-plane",
	"⬇": "download", "⬆": "upload", "🔍": "magnify search magnifying-glass", "🔒": "lock", "🔑": "key", "🔗": "link",
	"🕓": "clock clock-fast", "🏠": "home house", "📄": "file file-document file-code", "📁": "folder file-directory",
	"📖": "book book-open book-open-variant", "🚀": "rocket rocket-launch", "🐞": "bug", "💡": "lightbulb light-bulb",
	"🧪": "flask beaker test-tube", "🏷": "tag", "⚡": "flash zap bolt lightning-bolt", "⚖": "scale-balance law", "☰": "menu bars",
})

func signsByName(names map[string]string) map[string]string {
	signs := map[string]string{}
	for sign, list := range names {
		for name := range strings.FieldsSeq(list) {
			signs[name] = sign
		}
	}
	return signs
}

// iconFrames are the parts of a name that say how the sign is drawn, as in check-circle-outline.
var iconFrames = strings.NewReplacer("-outline", "", "-fill", "", "-bold", "", "-thick", "", "-circle", "", "circle-", "", "-box", "")

type iconParser struct{}

func (iconParser) Trigger() []byte { return []byte(":") }

func (iconParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	match := iconCode.FindSubmatch(line)
	if match == nil {
		return nil
	}
	reader.Advance(len(match[0]))
	node := &icon{name: strings.ReplaceAll(string(match[1]), "-", " ")}
	shown := iconSigns[iconFrames.Replace(string(match[1]))]
	if node.hasSign = shown != ""; !node.hasSign {
		shown = node.name
	}
	node.AppendChild(node, literal(shown))
	return node
}

func (c *conversion) icon(node ast.Node, entering bool) {
	if !entering {
		c.write("</span>")
		return
	}
	if i := node.(*icon); i.hasSign {
		c.write(`<span class="icon" role="img" aria-label="%s"`, i.name)
	} else {
		c.write(`<span class="icon icon-name"`)
	}
	for _, name := range []string{"id", "title"} {
		if value := attributeOf(node, name); value != "" {
			c.write(` %s="%s"`, name, value)
		}
	}
	c.write(">")
}

// allEmoji adds Unicode's names, which Material knows too, to those of GitHub.
type allEmoji struct{ definition.Emojis }

func (e allEmoji) Get(name string) (*definition.Emoji, bool) {
	if found, known := e.Emojis.Get(name); known {
		return found, true
	}
	sign, known := moreemoji.CodeMap()[":"+name+":"]
	return new(definition.NewEmoji(name, []rune(sign), name)), known
}
