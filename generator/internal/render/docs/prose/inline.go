package prose

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/annals/annals/generator/internal/base/kinds"
)

var (
	kindElement = ast.NewNodeKind("Element")
	kindTag     = ast.NewNodeKind("Tag")
)

// element is an inline element of HTML, such as kbd or abbr.
type element struct {
	ast.BaseInline
	name string
}

func (e *element) Kind() ast.NodeKind            { return kindElement }
func (e *element) Dump(source []byte, level int) { ast.DumpHelper(e, source, level, nil, nil) }

func newElement(name, content string) *element {
	e := &element{name: name}
	if content != "" {
		e.AppendChild(e, literal(content))
	}
	return e
}

// literal is text in which a backslash or an ampersand means nothing.
func literal(content string) ast.Node {
	node := ast.NewString([]byte(content))
	node.SetRaw(true)
	return node
}

func (c *conversion) element(node ast.Node, entering bool) {
	if !entering {
		c.write("</%s>", node.(*element).name)
		return
	}
	c.write("<%s", node.(*element).name)
	c.attributes(node)
	c.write(">")
}

// keysParser reads ++ctrl+alt+"My key"++.
type keysParser struct{}

const keyPattern = `[\w-]+|"[^"\n]+"|'[^'\n]+'`

var (
	keyList = leading(`\+\+(?:` + keyPattern + `)(?:\+(?:` + keyPattern + `))*?\+\+`)
	oneKey  = regexp.MustCompile(keyPattern)
)

// keyLabels has the keys whose label is not their name in capitals.
var keyLabels = map[string]string{
	"control": "Ctrl", "command": "Cmd", "opt": "Option", "windows": "Win", "escape": "Esc", "delete": "Del", "insert": "Ins",
	"return": "Enter", "spc": "Space", "back": "Backspace", "bksp": "Backspace", "tabulator": "Tab", "function": "Fn",
	"arrow-up": "Up", "arrow-down": "Down", "arrow-left": "Left", "arrow-right": "Right", "pg-up": "Page Up", "pg-dn": "Page Down",
	"page-dn": "Page Down", "plus": "+", "add": "+", "minus": "-", "hyphen": "-", "equal": "=", "comma": ",", "period": ".",
	"slash": "/", "backslash": `\`, "bar": "|", "pipe": "|", "colon": ":", "semicolon": ";", "question": "?", "exclam": "!",
	"tilde": "~", "grave": "`", "underscore": "_", "less": "<", "greater": ">", "bracket-left": "[", "bracket-right": "]",
	"brace-left": "{", "brace-right": "}", "single-quote": "'", "double-quote": `"`, "dblquote": `"`,
}

func keyLabel(name string) string {
	if name[0] == '"' || name[0] == '\'' {
		return name[1 : len(name)-1]
	}
	name = strings.ReplaceAll(strings.ToLower(name), "_", "-")
	words := strings.Fields(strings.ReplaceAll(name, "-", " "))
	for i, word := range words {
		words[i] = kinds.Capitalize(word)
	}
	return cmp.Or(keyLabels[name], strings.Join(words, " "), name)
}

func (keysParser) Trigger() []byte { return []byte("+") }

func (keysParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	typed := keyList.Find(line[:min(len(line), longestConstruct)])
	if typed == nil {
		return nil
	}
	keys := newElement("span", "")
	keys.SetAttributeString("class", []byte("keys"))
	for _, name := range oneKey.FindAll(typed, -1) {
		if keys.HasChildren() {
			keys.AppendChild(keys, literal("+"))
		}
		keys.AppendChild(keys, newElement("kbd", keyLabel(string(name))))
	}
	reader.Advance(len(typed))
	return keys
}

// caretParser reads ^^inserted^^ and ^raised^. Hugo's extension has ++ for the first, which here stands for keys.
type caretParser struct{ Dialect }

func (caretParser) Trigger() []byte         { return []byte("^") }
func (caretParser) IsDelimiter(b byte) bool { return b == '^' }
func (caretParser) CanOpenCloser(a, b *parser.Delimiter) bool {
	return a.Char == b.Char && a.Length == b.Length
}

func (caretParser) OnMatch(length int) ast.Node {
	if length == 2 {
		return newElement("ins", "")
	}
	return newElement("sup", "")
}

func (p caretParser) Parse(_ ast.Node, reader text.Reader, context parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	before := reader.PrecendingCharacter()
	if before == '^' {
		return nil
	}
	mark := parser.ScanDelimiter(line, before, 1, p)
	if mark == nil || (mark.Length != 1 || !p.Superscript) && (mark.Length != 2 || !p.Insert) {
		return nil
	}
	mark.Segment = segment.WithStop(segment.Start + mark.Length)
	reader.Advance(mark.Length)
	context.PushDelimiter(mark)
	return mark
}

// tag is markup that may open in one block and close in another.
type tag struct {
	ast.BaseInline
	html string
}

func (t *tag) Kind() ast.NodeKind            { return kindTag }
func (t *tag) Dump(source []byte, level int) { ast.DumpHelper(t, source, level, nil, nil) }

// criticParser reads the marks of CriticMarkup, such as {++added++} and {~~old~>new~~}.
type criticParser struct{}

// criticMarks gives, for each mark, its markup and the mark that must follow it.
var criticMarks = map[string]struct{ html, next string }{
	"{++": {"<ins>", "++}"}, "++}": {"</ins>", ""},
	"{--": {"<del>", "--}"}, "--}": {"</del>", ""},
	"{==": {"<mark>", "==}"}, "==}": {"</mark>", ""},
	"{>>": {`<span class="critic-comment">`, "<<}"}, "<<}": {"</span>", ""},
	"{~~": {"<del>", "~>"}, "~>": {"</del><ins>", "~~}"}, "~~}": {"</ins>", ""},
}

var awaitedMark = parser.NewContextKey()

func (criticParser) Trigger() []byte { return []byte("{+-=<~") }

func (criticParser) Parse(_ ast.Node, reader text.Reader, context parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	typed := string(line[:min(len(line), 3)])
	if awaited, _ := context.Get(awaitedMark).(string); awaited != "" {
		if !strings.HasPrefix(typed, awaited) {
			return nil
		}
		typed = awaited
	} else {
		ahead := reader.Source()[segment.Start:min(len(reader.Source()), segment.Start+longestConstruct)]
		if next := criticMarks[typed].next; typed[0] != '{' || next == "" || !strings.Contains(string(ahead), next) {
			return nil
		}
	}
	context.Set(awaitedMark, criticMarks[typed].next)
	reader.Advance(len(typed))
	return &tag{html: criticMarks[typed].html}
}
