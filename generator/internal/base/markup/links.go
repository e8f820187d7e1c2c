package markup

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var safeSchemes = []string{"http", "https", "mailto", "ftp"}

// IsExternal reports whether a destination names a scheme or a host.
func IsExternal(destination string) bool {
	return scheme(destination) != "" || strings.HasPrefix(destination, "//")
}

// SafeURL returns a URL from outside if a page may link it, and else "".
func SafeURL(address string) string {
	if slices.Contains(safeSchemes, scheme(address)) {
		return address
	}
	return ""
}

func scheme(destination string) string {
	if end := strings.IndexAny(destination, ":/?#"); end > 0 && destination[end] == ':' {
		return strings.ToLower(destination[:end])
	}
	return ""
}

// target gives where a destination leads, or "" for nowhere.
func (l Linker) target(destination string, image bool) string {
	switch {
	case strings.HasPrefix(destination, "//"):
		return "https:" + destination
	case IsExternal(destination):
		return SafeURL(destination)
	case l.Resolve != nil && destination != "":
		return l.Resolve(destination, image)
	}
	return destination
}

// resolve returns the new destination of a link or image. One that leads nowhere is replaced by its text.
func resolve(node ast.Node, destination []byte, linker Linker) []byte {
	target := linker.target(unescape(destination), node.Kind() == ast.KindImage)
	if target == "" {
		parent := node.Parent()
		for node.HasChildren() {
			parent.InsertBefore(parent, node, node.FirstChild())
		}
		parent.RemoveChild(parent, node)
	}
	// goldmark unescapes the destination again as it writes it.
	return []byte(strings.ReplaceAll(target, "&", "&amp;"))
}

func unescape(source []byte) string {
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(source))))
}

// linkTextRun links what the linker finds in first and the text nodes that continue it, which goldmark cuts
// at every underscore and bracket. It returns the node after the run.
func linkTextRun(first *ast.Text, source []byte, linker Linker) ast.Node {
	parent := first.Parent()
	for !first.SoftLineBreak() && !first.HardLineBreak() {
		next, ok := first.NextSibling().(*ast.Text)
		if !ok || !first.Merge(next, source) {
			break
		}
		parent.RemoveChild(parent, next)
	}
	if linker.Find == nil {
		return first.NextSibling()
	}
	start := first.Segment.Start
	for _, span := range linker.Find(string(source[start:first.Segment.Stop]), false) {
		parent.InsertBefore(parent, first, ast.NewTextSegment(text.NewSegment(first.Segment.Start, start+span.Start)))
		parent.InsertBefore(parent, first, newLink(span, ast.NewTextSegment(text.NewSegment(start+span.Start, start+span.End))))
		first.Segment.Start = start + span.End
	}
	return first.NextSibling()
}

func linkCodeSpan(code *ast.CodeSpan, source []byte, linker Linker) {
	if linker.Find == nil {
		return
	}
	for child := code.FirstChild(); child != nil; child = child.NextSibling() {
		rest := child.(*ast.Text)
		start := rest.Segment.Start
		for _, span := range linker.Find(string(source[start:rest.Segment.Stop]), true) {
			code.InsertBefore(code, rest, ast.NewRawTextSegment(text.NewSegment(rest.Segment.Start, start+span.Start)))
			code.InsertBefore(code, rest, newLink(span, ast.NewRawTextSegment(text.NewSegment(start+span.Start, start+span.End))))
			rest.Segment.Start = start + span.End
		}
	}
}

func newLink(span Span, label ast.Node) *ast.Link {
	link := ast.NewLink()
	link.Destination = []byte(span.URL)
	link.AppendChild(link, label)
	return link
}

// MayLinkInternally is false for most texts whose links all name a host. It saves parsing them.
func MayLinkInternally(source string) bool {
	for _, opener := range []string{"](", "href=", "src=", "poster="} {
		for _, rest, found := strings.Cut(source, opener); found; _, rest, found = strings.Cut(rest, opener) {
			if !IsExternal(strings.TrimLeft(rest[:min(len(rest), 12)], `"'<`)) {
				return true
			}
		}
	}
	return false
}
