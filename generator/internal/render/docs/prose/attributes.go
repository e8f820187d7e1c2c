package prose

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	extensionast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var kindAttributes = ast.NewNodeKind("Attributes")

// attributeList is a list such as { .wide width=60 } until attachAttributes has found its element.
type attributeList struct {
	ast.BaseInline
	typed text.Segment
	// endsBlock says that it stands at the end of its block, and so may describe that.
	endsBlock bool
}

func (l *attributeList) Kind() ast.NodeKind            { return kindAttributes }
func (l *attributeList) Dump(source []byte, level int) { ast.DumpHelper(l, source, level, nil, nil) }

var (
	// plainList matches {#id}, {: .wide }, { target=_blank } and Docusaurus's {/* #id */}, but no braces of a sentence.
	plainList = leading(`\{(?::|/\*)?(?:\s*(?:#[^\s{}]+|\.[\w-]+|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s{}"']+)))+\s*(?:\*/)?\}`)
	// anyList matches what the extension attr_list takes, such as { download }.
	anyList = leading(`\{:? *(?:[^{}%\s"']|"[^"\n]*"|'[^'\n]*')(?:[^{}\n"']|"[^"\n]*"|'[^'\n]*')*\}`)
	// listedAttribute has the name as its first group, and the value in one of three: for "a", 'a' and a.
	listedAttribute = regexp.MustCompile(`([^\s=]+)(?:=(?:"([^"]*)"|'([^']*)'|([^\s]*)))?`)
	attributeName   = regexp.MustCompile(`^[A-Za-z_][\w:.-]*$`)
)

type attributesParser struct{ Dialect }

func (attributesParser) Trigger() []byte { return []byte("{") }

func (p attributesParser) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	line = line[:min(len(line), longestConstruct)]
	pattern := plainList
	if p.Attributes {
		pattern = anyList
	}
	length := len(pattern.Find(line))
	if length == 0 || p.MkDocs && !p.Attributes && parent.Kind() == ast.KindHeading {
		return nil // without attr_list, the braces are a part of a heading's id
	}
	before, lines := reader.PrecendingCharacter(), parent.Lines()
	list := &attributeList{typed: segment.WithStop(segment.Start + length)}
	if last := lines.At(lines.Len() - 1); segment.Start >= last.Start && util.IsBlank(line[length:]) {
		hasOwnLine := lines.Len() > 1 && util.IsBlank(reader.Source()[last.Start:segment.Start])
		list.endsBlock = hasOwnLine || isOneLineBlock(parent) && (before == ' ' || !p.MkDocs)
	}
	if !list.endsBlock && !strings.ContainsRune(")]:*_`+=~^>", before) {
		return nil
	}
	reader.Advance(length)
	return list
}

func isOneLineBlock(node ast.Node) bool {
	kind := node.Kind()
	return kind == ast.KindHeading || kind == extensionast.KindTableCell || kind == extensionast.KindDefinitionTerm
}

// attachAttributes runs once emphasis has been parsed. A list that describes nothing becomes text again.
type attachAttributes struct{}

func (attachAttributes) Transform(tree *ast.Document, reader text.Reader, _ parser.Context) {
	for _, list := range nodesOf[*attributeList](tree) {
		typed, owner := list.typed.Value(reader.Source()), list.owner()
		if owner == nil && bytes.HasPrefix(typed, []byte("{#")) { // an anchor, as in []{#here}
			owner = newElement("span", "")
			list.Parent().InsertBefore(list.Parent(), list, owner)
		}
		if owner == nil {
			list.Parent().InsertBefore(list.Parent(), list, ast.NewTextSegment(list.typed))
		} else {
			setAttributes(owner, string(typed))
			if before, isText := list.PreviousSibling().(*ast.Text); isText {
				before.Segment = before.Segment.TrimRightSpace(reader.Source())
				before.SetSoftLineBreak(false)
			}
		}
		list.Parent().RemoveChild(list.Parent(), list)
	}
}

func (l *attributeList) owner() ast.Node {
	before := l.PreviousSibling()
	switch {
	case before != nil && before.Kind() != ast.KindText && before.Kind() != ast.KindRawHTML && !l.endsBlock:
		return before
	case !l.endsBlock:
		return nil
	case l.Parent().Kind() == ast.KindTextBlock:
		return l.Parent().Parent()
	}
	return l.Parent()
}

func nodesOf[T ast.Node](tree ast.Node) (found []T) {
	_ = ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if wanted, is := node.(T); is && entering {
			found = append(found, wanted)
		}
		return ast.WalkContinue, nil
	})
	return found
}

// setAttributes applies a list, with or without its braces.
func setAttributes(node ast.Node, list string) {
	list = strings.TrimLeft(strings.TrimSuffix(strings.TrimSuffix(list, "}"), "*/"), "{:/*")
	for _, match := range listedAttribute.FindAllStringSubmatch(list, -1) {
		name, value := match[1], match[2]+match[3]+match[4]
		switch {
		case name[0] == '#':
			node.SetAttributeString("id", []byte(name[1:]))
		case name[0] == '.':
			node.SetAttributeString("class", bytes.TrimSpace([]byte(attributeOf(node, "class")+" "+name[1:])))
		case attributeName.MatchString(name) && name != "href" && name != "src":
			node.SetAttributeString(name, []byte(value))
		}
	}
}

func attributeOf(node ast.Node, name string) string {
	value, _ := node.AttributeString(name)
	text, _ := value.([]byte)
	return string(text)
}

func idOf(node ast.Node) string { return attributeOf(node, "id") }

// attributes prints those of a node.
func (c *conversion) attributes(node ast.Node) {
	for _, attribute := range node.Attributes() {
		if value, isText := attribute.Value.([]byte); isText {
			c.write(` %s="%s"`, string(attribute.Name), string(value))
		}
	}
}
