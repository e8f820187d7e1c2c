package limits

import (
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

// Past these limits the YAML library needs time or memory out of all proportion.
const (
	mostAliases = 20
	// mostKeys bounds one mapping, which the parser copies for each of its keys.
	mostKeys = 1000
	// longestKeys bounds the keys that lead to a value, of which the parser gives each node a copy.
	longestKeys = 1000
)

// YAML returns the bodies of the documents that are not empty, which are then safe to decode.
// Its error is a refusal, or else the library's. Lines in nodes and in the library's error are those of the text.
func YAML(file string, line int, text []byte) (bodies []ast.Node, err error) {
	if len(text) > largestYAML {
		return nil, Exceeded.At(file, 0, "YAML may have at most %d MB", largestYAML>>20).WithFix("Split the file.")
	}
	refuse := func(at *token.Token, format string, args ...any) error {
		return Exceeded.At(file, line+at.Position.Line-1, format, args...).
			WithFix("Write the values out, in smaller and flatter parts.")
	}
	tokens := lexer.Tokenize(string(text))
	if err := checkShape(tokens, refuse); err != nil {
		return nil, err
	}
	expanded := &expansion{sizes: map[string]int{}}
	for _, document := range splitDocuments(tokens) {
		parsed, err := parser.Parse(document, 0)
		if err != nil {
			return nil, err
		}
		for _, doc := range parsed.Docs {
			if doc.Body == nil || doc.Body.Type() == ast.NullType || doc.Body.Type() == ast.DirectiveType {
				continue
			}
			if ast.Walk(expanded, doc.Body); expanded.lastAlias != nil && expanded.size > Room(len(text)) {
				return nil, refuse(expanded.lastAlias, "aliases may make YAML %d times as large, and these make it larger", MostGrowth)
			}
			bodies = append(bodies, doc.Body)
		}
	}
	return bodies, nil
}

// splitDocuments cuts at each ---, because the parser drops what follows an empty document.
func splitDocuments(tokens token.Tokens) (documents []token.Tokens) {
	start := 0
	for i, t := range tokens {
		if t.Type == token.DocumentHeaderType && tokens[start].Type != token.DirectiveType {
			documents, start = append(documents, tokens[start:i]), i
		} else if t.Type == token.DocumentHeaderType {
			start = i
		}
	}
	return append(documents, tokens[start:])
}

func checkShape(tokens token.Tokens, refuse func(at *token.Token, format string, args ...any) error) error {
	s := shape{open: []collection{{}}}
	for _, t := range tokens {
		switch s.take(t); {
		case len(s.open) > maxDataDepth || s.aliases > mostAliases:
			return refuse(t, "YAML may nest %d deep and use %d aliases, and this has more", maxDataDepth, mostAliases)
		case s.top().keys > mostKeys:
			return refuse(t, "a YAML mapping may have %d keys, and this has more", mostKeys)
		case s.top().above+s.top().keyLength > longestKeys:
			return refuse(t, "the YAML keys that lead to a value may have %d bytes, and these have more", longestKeys)
		}
	}
	return nil
}

// shape follows the nesting of tokens without parsing them.
type shape struct {
	// open is never empty: its first stands for the document.
	open    []collection
	aliases int
	// column is where the latest key or entry of a block starts.
	column int
}

// collection is a mapping or a sequence.
type collection struct {
	inBrackets bool
	column     int
	keys       int
	// keyLength is that of the latest key, and above that of all the keys that lead to the collection.
	keyLength, above int
}

func (s *shape) top() *collection { return &s.open[len(s.open)-1] }

func (s *shape) push(c collection) {
	c.above = s.top().above + s.top().keyLength
	s.open = append(s.open, c)
}

func (s *shape) take(t *token.Token) {
	startsLine := t.Prev == nil || t.Prev.Position.Line != t.Position.Line
	if startsLine || t.Prev.Type == token.SequenceEntryType || t.Prev.Type == token.MappingKeyType {
		s.column = t.Position.Column
	}
	switch t.Type {
	case token.DocumentHeaderType, token.DocumentEndType:
		s.open = []collection{{}}
	case token.SequenceStartType, token.MappingStartType:
		s.push(collection{inBrackets: true})
	case token.SequenceEndType, token.MappingEndType:
		if s.top().inBrackets {
			s.open = s.open[:len(s.open)-1]
		}
	case token.SequenceEntryType, token.MappingKeyType:
		s.enterBlock()
	case token.MappingValueType:
		s.enterBlock()
		if s.top().keys++; t.Prev != nil {
			s.top().keyLength = len(t.Prev.Value)
		}
	case token.AliasType:
		s.aliases++
	}
}

// enterBlock makes the collection at the current column the top one. Within brackets, columns mean nothing.
func (s *shape) enterBlock() {
	if s.top().inBrackets {
		return
	}
	for len(s.open) > 1 && s.top().column > s.column {
		s.open = s.open[:len(s.open)-1]
	}
	if s.top().column < s.column {
		s.push(collection{column: s.column})
	}
}

// expansion adds up the size of nodes as if each alias were written out.
type expansion struct {
	size      int
	sizes     map[string]int
	lastAlias *token.Token
}

// Visit implements ast.Visitor.
func (e *expansion) Visit(node ast.Node) ast.Visitor {
	switch node := node.(type) {
	case nil:
		return nil
	case *ast.AnchorNode:
		before := e.size
		ast.Walk(e, node.Value)
		e.sizes[node.Name.GetToken().Value] = e.size - before
		return nil
	case *ast.AliasNode:
		e.size, e.lastAlias = e.size+e.sizes[node.Value.GetToken().Value], node.GetToken()
		return nil
	}
	if t := node.GetToken(); t != nil {
		e.size += 1 + len(t.Value)
	}
	return e
}
