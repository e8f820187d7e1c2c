package toolconfig

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// Node is a YAML value as MkDocs sees it: aliases and merge keys are resolved, and of a repeated key the last counts.
// A nil Node stands for an absent value, and all methods accept it.
type Node struct {
	text    string
	items   []*Node
	keys    []string
	members map[string]*Node

	file string
	line int
	// computed marks a value with a tag such as !ENV, which only MkDocs can evaluate. The other fields hold its default.
	computed bool
	// tag names a Python object, as in !!python/name:markdown.extensions.toc.slugify.
	tag string
	// repeated marks the value of a key that its mapping has twice.
	repeated bool
}

// Get follows a path of keys.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if n == nil {
			return nil
		}
		n = n.members[key]
	}
	return n
}

// Text returns a scalar as it was typed, or "".
func (n *Node) Text() string {
	if n == nil {
		return ""
	}
	return n.text
}

// Bool reads YAML 1.1's words for true and false. Any other value gives the fallback.
func (n *Node) Bool(fallback bool) bool {
	switch strings.ToLower(n.Text()) {
	case "true", "yes", "on":
		return true
	case "false", "no", "off":
		return false
	}
	return fallback
}

// List returns the items of a sequence, or any other value as the only item.
func (n *Node) List() []*Node {
	switch {
	case n == nil:
		return nil
	case n.text != "" || n.members != nil:
		return []*Node{n}
	}
	return n.items
}

// Texts is List for scalars.
func (n *Node) Texts() (texts []string) {
	for _, item := range n.List() {
		texts = append(texts, item.text)
	}
	return texts
}

// Tag returns the value's explicit tag, or "".
func (n *Node) Tag() string {
	if n == nil {
		return ""
	}
	return n.tag
}

func (n *Node) keyList() []string {
	if n == nil {
		return nil
	}
	return n.keys
}

func (n *Node) set(key string, value *Node) {
	if _, found := n.members[key]; !found {
		n.keys = append(n.keys, key)
	}
	n.members[key] = value
}

// merged lays child over parent as INHERIT does: mappings are merged, and any other value is replaced.
func merged(parent, child *Node) *Node {
	if parent == nil || parent.members == nil || child.members == nil {
		return child
	}
	both := &Node{keys: slices.Clone(parent.keys), members: maps.Clone(parent.members), file: child.file, line: child.line}
	for _, key := range child.keys {
		both.set(key, merged(parent.members[key], child.members[key]))
	}
	return both
}

// parse reads YAML or JSON.
func parse(file string, data []byte) (*Node, error) {
	bodies, err := limits.ParseYAML(file, 1, data)
	if _, refused := errors.AsType[diag.Diagnostic](err); refused {
		return nil, err
	} else if err != nil {
		line, cause := limits.YAMLFault(err)
		return nil, unreadable(&Node{file: file, line: line}, "this is not valid YAML: "+cause).WithFix("Correct it.")
	}
	if len(bodies) == 0 {
		return &Node{file: file, members: map[string]*Node{}}, nil
	}
	return resolve(file, bodies[0]), nil
}

func resolve(file string, from *yaml.Node) *Node {
	n := &Node{file: file, line: from.Line}
	switch {
	case from.Tag == "!!null":
	case from.Kind == yaml.AliasNode:
		return resolve(file, from.Alias)
	case from.Tag == "!ENV": // a name, or a list of names and then a default
		if count := len(from.Content); count > 1 {
			n = resolve(file, from.Content[count-1])
		}
	case from.Kind == yaml.MappingNode:
		n.addMembers(from)
	case from.Kind == yaml.SequenceNode:
		for _, item := range from.Content {
			n.items = append(n.items, resolve(file, item))
		}
	default:
		if n.text = from.Value; from.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			n.line++ // the text starts below the |
		}
	}
	if strings.HasPrefix(from.Tag, "!!python/") || strings.HasPrefix(from.Tag, "!") && !strings.HasPrefix(from.Tag, "!!") {
		n.computed, n.tag = true, from.Tag
	}
	return n
}

func (n *Node) addMembers(from *yaml.Node) {
	n.members = map[string]*Node{}
	stated := map[string]bool{}
	for pair := range slices.Chunk(from.Content, 2) {
		key, value := resolve(n.file, pair[0]).text, resolve(n.file, pair[1])
		if pair[0].Tag != "!!merge" {
			value.repeated, stated[key] = stated[key], true
			n.set(key, value)
			continue
		}
		for _, other := range value.List() {
			for _, key := range other.keys {
				if n.members[key] == nil {
					n.set(key, other.members[key])
				}
			}
		}
	}
}
