package markup

import "github.com/yuin/goldmark/ast"

// PlainOf returns the text, without markup, of a node's children in a tree that was parsed elsewhere.
func PlainOf(node ast.Node, source []byte) string { return plainText(node, source) }

// Highlight escapes code and marks its tokens, as in a note.
func Highlight(code, language string) string { return highlight(code, language) }

// Parse returns the tree that Render would work on.
func Parse(source string) ast.Node { return parse(source, []byte(source)) }
