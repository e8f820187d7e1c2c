package fragment

import (
	"cmp"
	"errors"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/limits"
)

// field is a key of a YAML mapping with its value. It gives values as they were typed, so that 1.10 stays 1.10.
// The zero field is a missing value.
type field struct {
	key  string
	node yaml.Node
}

type fields []field

var errNoMapping = errors.New("it is not a mapping of keys to values")

// readYAML returns the keys of the first document, in order.
func readYAML(path string, text []byte) (fields, error) {
	bodies, err := limits.ParseYAML(path, 1, text)
	if err != nil || len(bodies) == 0 {
		return nil, err
	}
	if bodies[0].Kind != yaml.MappingNode {
		return nil, errNoMapping
	}
	return field{node: *bodies[0]}.fields(), nil
}

// yamlSettings reads the first of these files that the project has.
func (p *project) yamlSettings(names ...string) fields {
	for _, name := range names {
		if data := p.read(name); data != nil {
			settings, err := readYAML(name, charset.Decode(data).Bytes)
			p.check(name, err)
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
	for key, value := range limits.YAMLPairs(&f.node) {
		list = append(list, field{key.Value, *value})
	}
	return list
}

// items treats a single value as a list of one.
func (f field) items() (list fields) {
	if f.node.Kind != yaml.SequenceNode {
		return fields{f}
	}
	for _, node := range f.node.Content {
		list = append(list, field{f.key, *cmp.Or(node.Alias, node)})
	}
	return list
}

func (f field) text() string {
	var parts []string
	switch f.node.Kind {
	case yaml.MappingNode: // a sentence with a colon in it
		for _, pair := range f.fields() {
			parts = append(parts, pair.key+": "+pair.text())
		}
	case yaml.SequenceNode:
		for _, item := range f.items() {
			parts = append(parts, item.text())
		}
		return strings.Join(parts, ", ")
	default:
		if f.node.Tag != "!!null" {
			parts = []string{f.node.Value}
		}
	}
	return strings.TrimSpace(strings.Join(parts, "\n"))
}

func (f field) line() int { return max(1, f.node.Line) }
