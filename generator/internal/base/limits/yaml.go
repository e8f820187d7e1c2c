package limits

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/scan"
)

const (
	maxYAMLSize = 1 << 20
	// maxYAMLKeys bounds one mapping, since the decoder compares each key with all the others.
	maxYAMLKeys = 1000
)

// ParseYAML returns the top node of each document that is not empty. Such a node is safe to walk and to Decode.
// The error is the refusal of a limit, or else the library's. Lines in nodes and in the library's error count from 1.
func ParseYAML(file string, line int, text []byte) (bodies []*yaml.Node, err error) {
	if len(text) > maxYAMLSize {
		return nil, Exceeded.At(file, 0, "YAML may have at most %d MB", maxYAMLSize>>20).WithFix("Split the file.")
	}
	decoder, room := yaml.NewDecoder(bytes.NewReader(text)), Room(len(text))
	for {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return bodies, nil
		} else if err != nil {
			return nil, err
		}
		body := document.Content[0]
		if at, cause := checkNode(body, 0, &room); at != nil {
			return nil, Exceeded.At(file, line+at.Line-1, "%s", cause).WithFix("Write the values out, in smaller and flatter parts.")
		}
		if body.ShortTag() != "!!null" {
			bodies = append(bodies, body)
		}
	}
}

// checkNode returns the first node that is past a limit. room is how many bytes the values may still take,
// with their aliases written out.
func checkNode(node *yaml.Node, depth int, room *int) (at *yaml.Node, cause string) {
	switch *room -= 1 + len(node.Value); {
	case depth > maxDataDepth:
		return node, fmt.Sprintf("YAML may nest %d deep, and this nests deeper", maxDataDepth)
	case *room < 0:
		return node, fmt.Sprintf("aliases may make YAML %d times as large, and these make it larger", MaxGrowth)
	case node.Kind == yaml.MappingNode && len(node.Content) > 2*maxYAMLKeys:
		return node.Content[2*maxYAMLKeys], fmt.Sprintf("a YAML mapping may have %d keys, and this has more", maxYAMLKeys)
	case node.Kind == yaml.AliasNode:
		if at, cause = checkNode(node.Alias, depth+1, room); at != nil {
			return node, cause
		}
	}
	for _, child := range node.Content {
		if at, cause = checkNode(child, depth+1, room); at != nil {
			return at, cause
		}
	}
	return nil, ""
}

// YAMLPairs yields the keys and values of a mapping, and nothing for another node. Aliases among the values are followed.
func YAMLPairs(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
			if value := mapping.Content[i+1]; !yield(mapping.Content[i], cmp.Or(value.Alias, value)) {
				return
			}
		}
	}
}

var (
	// yamlMessage has as groups the line, if any, and the first cause in an error of the library.
	yamlMessage = regexp.MustCompile(`^yaml: (?:unmarshal errors:\s+)?(?:line (\d+): )?(.*)`)
	// wrongType matches the library's message that names a Go type, which means nothing to a user.
	wrongType = regexp.MustCompile(`cannot unmarshal !*(\S+) .*`)
	typeNames = strings.NewReplacer("str", "string", "seq", "list", "map", "mapping", "int", "number", "float", "number")
)

// YAMLFault returns the line that an error of ParseYAML or of Decode is about, and its cause.
func YAMLFault(err error) (line int, cause string) {
	match := yamlMessage.FindStringSubmatch(err.Error())
	if match == nil {
		return 0, err.Error()
	}
	if found := wrongType.FindStringSubmatch(match[2]); found != nil {
		match[2] = "a value of the type " + typeNames.Replace(found[1]) + " cannot stand here"
	}
	return max(1, scan.Number(match[1])), match[2] // the library leaves out the number of the first line
}
