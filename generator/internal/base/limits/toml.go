package limits

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
)

// maxTOMLKeys bounds what go-toml decodes at once, since it compares each key with all before it.
const maxTOMLKeys = 10_000

// TOMLError is a fault of syntax, on a line of the file.
type TOMLError struct {
	Line int
	error
}

// TOML decodes a text. Its error is the refusal of a limit, or a TOMLError.
func TOML(file string, line int, text []byte) (table map[string]any, err error) {
	if hasFewKeys(text) {
		table, err = decodeTOML(text, line)
	} else {
		table, err = decodeKeyByKey(text, line)
	}
	if errors.Is(err, errManyKeys) || nestsDeeper(table, maxDataDepth) {
		return nil, Exceeded.At(file, 0, "TOML may nest %d deep and have %d keys in one value, and this has more", maxDataDepth, maxTOMLKeys).
			WithFix("Write a long list of keys under a [heading], one on each line.")
	}
	return table, err
}

var errManyKeys = errors.New("too many keys")

// hasFewKeys counts equals signs and brackets, since each key has one or the other.
func hasFewKeys(text []byte) bool {
	return bytes.Count(text, []byte("="))+bytes.Count(text, []byte("[")) <= maxTOMLKeys
}

func decodeTOML(text []byte, firstLine int) (map[string]any, error) {
	table := map[string]any{}
	err := toml.Unmarshal(text, &table)
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, _ := placed.Position()
		return nil, TOMLError{firstLine + row - 1, err}
	} else if err != nil {
		return nil, TOMLError{0, err}
	}
	return table, nil
}

// decodeKeyByKey reads a text with a long table, such as one of dates, in linear time.
func decodeKeyByKey(text []byte, firstLine int) (map[string]any, error) {
	var parser unstable.Parser
	parser.Reset(text)
	root := map[string]any{}
	lineOf := func(offset uint32) int { return firstLine + bytes.Count(text[:offset], []byte("\n")) }
	for table := root; parser.NextExpression(); {
		node := parser.Expression()
		key, isHeading := node.Key(), node.Kind != unstable.KeyValue
		parent := table
		if isHeading {
			parent = root
		}
		for key.Next(); !key.IsLast() && parent != nil; key.Next() {
			parent = subtable(parent, string(key.Node().Data))
		}
		name := string(key.Node().Data)
		tables, isArray := parent[name].([]any)
		switch _, isTaken := parent[name]; {
		case parent != nil && node.Kind == unstable.ArrayTable && (isArray || !isTaken):
			table = map[string]any{}
			parent[name] = append(tables, table)
		case parent != nil && node.Kind == unstable.Table && subtable(parent, name) != nil:
			table = subtable(parent, name)
		case parent == nil || isTaken:
			return nil, TOMLError{lineOf(key.Node().Raw.Offset), fmt.Errorf("the key %s is defined twice", name)}
		default:
			pair := text[key.Node().Raw.Offset : node.Raw.Offset+node.Raw.Length]
			if node.Value().Kind != unstable.String && bytes.Count(pair, []byte("=")) > maxTOMLKeys {
				return nil, errManyKeys
			}
			if err := toml.Unmarshal(pair, &parent); err != nil {
				return nil, TOMLError{lineOf(node.Raw.Offset), err}
			}
		}
	}
	if fault, failed := errors.AsType[*unstable.ParserError](parser.Error()); failed {
		return nil, TOMLError{lineOf(parser.Range(fault.Highlight).Offset), fault}
	}
	return root, nil
}

// subtable returns the table under a key, and makes it if it is new. Of an array of tables it returns the last.
// It returns nil if the key holds another value.
func subtable(parent map[string]any, key string) map[string]any {
	if parent[key] == nil {
		parent[key] = map[string]any{}
	}
	value := parent[key]
	if tables, _ := value.([]any); len(tables) > 0 {
		value = tables[len(tables)-1]
	}
	table, _ := value.(map[string]any)
	return table
}

func nestsDeeper(value any, depth int) bool {
	children, _ := value.([]any)
	if table, isTable := value.(map[string]any); isTable {
		children = slices.Collect(maps.Values(table))
	}
	return depth < 0 || slices.ContainsFunc(children, func(child any) bool { return nestsDeeper(child, depth-1) })
}
