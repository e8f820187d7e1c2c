package krel

import (
	"errors"
	"regexp"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/annals/annals/generator/internal/diag"
)

// Past these limits the YAML library needs time or memory out of all proportion.
const (
	largestYAML = 1 << 20
	deepestYAML = 100
	mostAliases = 20
)

var (
	malformedYAML = diag.Define("yaml-malformed", diag.Error)

	mapKey      = regexp.MustCompile(`(?m)^\{? *["']?(?i:release[-_]?note|datafields|pr_body)["']? *:|^["']?pr["']? *: *["']?#?\d`)
	scheduleKey = regexp.MustCompile(`(?m)^(schedules|branches) *:`)
	releaseKey  = regexp.MustCompile(`[-{, ]release *:`)
	goTypes     = regexp.MustCompile(`cannot unmarshal (\S+) into Go .*`)
)

// IsMap reports whether a text is meant as a map, sound or not.
func IsMap(text []byte) bool { return mapKey.Match(text) }

// IsSchedule reports whether a text is meant as a schedule.yaml or an eol.yaml, sound or not.
func IsSchedule(text []byte) bool { return scheduleKey.Match(text) && releaseKey.Match(text) }

// parseYAML returns the bodies of the documents that are not empty.
func parseYAML(path string, text []byte) (bodies []ast.Node, err error) {
	if len(text) > largestYAML {
		return nil, malformedYAML.At(path, 0, "a YAML file may have at most %d MB", largestYAML>>20).WithFix("Split the file.")
	}
	tokens := lexer.Tokenize(string(text))
	if err := checkLimits(path, tokens); err != nil {
		return nil, err
	}
	for _, document := range splitDocuments(tokens) {
		file, err := parser.Parse(document, 0)
		if err != nil {
			return nil, yamlError(path, err)
		}
		for _, doc := range file.Docs {
			if doc.Body != nil && doc.Body.Type() != ast.NullType && doc.Body.Type() != ast.DirectiveType {
				bodies = append(bodies, doc.Body)
			}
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

func checkLimits(path string, tokens token.Tokens) error {
	depth, aliases := 0, 0
	for _, t := range tokens {
		indent := 0
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth = max(depth-1, 0)
		case token.SequenceEntryType, token.MappingKeyType:
			indent = t.Position.Column / 2
		case token.AliasType:
			aliases++
		}
		if depth+indent > deepestYAML || aliases > mostAliases {
			return malformedYAML.At(path, t.Position.Line, "YAML may nest %d deep and use %d aliases, and this has more", deepestYAML, mostAliases).
				WithFix("Write the values out.")
		}
	}
	return nil
}

// decodeYAML stores a node in target. The library panics on some tags, such as a list that is marked as none.
func decodeYAML(path string, node ast.Node, target any) (err error) {
	defer func() {
		if recover() != nil {
			err = malformedYAML.At(path, lineOf(node), "this document has a value that cannot be read").WithFix("Remove its tags, which start with !.")
		}
	}()
	if err := yaml.NodeToValue(node, target); err != nil {
		return yamlError(path, err)
	}
	return nil
}

func lineOf(node ast.Node) int { return node.GetToken().Position.Line }

func yamlError(path string, err error) error {
	line, cause := 0, err.Error()
	if placed, ok := errors.AsType[yaml.Error](err); ok && placed.GetToken() != nil {
		line, cause = placed.GetToken().Position.Line, placed.GetMessage()
	}
	cause, _, _ = strings.Cut(goTypes.ReplaceAllString(cause, "a value of the type $1 cannot stand here"), "\n")
	return malformedYAML.At(path, line, "cannot read this YAML: %s", cause).
		WithFix("Indent with spaces, write lists as [a, b], and put quotes around text that holds a colon.")
}
