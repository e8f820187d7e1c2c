package fragment

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"

	"github.com/annals/annals/generator/internal/base/limits"
)

// field is a key of a YAML mapping with its value. It gives values as they were typed, so that 1.10 stays 1.10.
type field struct {
	key  string
	node ast.Node
}

type fields []field

var errNoMapping = errors.New("it is not a mapping of keys to values")

// readYAML returns the keys of the first document, in order.
func readYAML(path string, text []byte) (fields, error) {
	bodies, err := limits.YAML(path, 1, text)
	if err != nil || len(bodies) == 0 {
		return nil, err
	}
	if _, isMapping := bodies[0].(ast.MapNode); !isMapping {
		return nil, errNoMapping
	}
	return field{node: bodies[0]}.fields(), nil
}

// yamlSettings reads the first of a tool's files that the project has.
func (p project) yamlSettings(names ...string) fields {
	for _, name := range names {
		if data := p.read(name); data != nil {
			settings, _ := readYAML("", data) // the faults of another tool's file are that tool's to report
			return settings
		}
	}
	return nil
}

func (list fields) get(key string) field {
	for _, f := range list {
		if strings.EqualFold(f.key, key) {
			return f
		}
	}
	return field{}
}

func (f field) fields() (list fields) {
	if mapping, ok := f.node.(ast.MapNode); ok {
		for pairs := mapping.MapRange(); pairs.Next(); {
			list = append(list, field{key: field{node: pairs.Key()}.text(), node: pairs.Value()})
		}
	}
	return list
}

// items takes a single value for a list of one.
func (f field) items() (list fields) {
	sequence, isList := f.node.(*ast.SequenceNode)
	if !isList {
		return fields{f}
	}
	for _, node := range sequence.Values {
		list = append(list, field{key: f.key, node: node})
	}
	return list
}

func (f field) text() string {
	switch node := f.node.(type) {
	case nil, *ast.NullNode:
		return ""
	case *ast.LiteralNode:
		var text string
		if yaml.NodeToValue(node, &text) != nil {
			text = node.Value.Value
		}
		return strings.TrimSpace(text)
	case *ast.AnchorNode:
		return field{node: node.Value}.text()
	case ast.ScalarNode:
		return strings.TrimSpace(node.GetToken().Value)
	}
	return strings.TrimSpace(f.node.String()) // as when a sentence with a colon in it became a mapping
}

func (f field) line() int {
	if f.node == nil {
		return 1
	}
	return f.node.GetToken().Position.Line
}
