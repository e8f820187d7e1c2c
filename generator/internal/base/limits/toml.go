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

// go-toml compares each key with all before it. So a long table, such as one of dates, is decoded in runs of
// runLength lines, and the keys that cannot be cut out so are bounded.
const (
	runLength    = 500
	mostTOMLKeys = 10_000
)

// TOMLError is a fault of syntax, on a line of the file.
type TOMLError struct {
	Line int
	error
}

// TOML decodes a text. Its error is a refusal or a TOMLError.
func TOML(file string, line int, text []byte) (map[string]any, error) {
	c := cutter{text: text, line: line}
	c.parser.Reset(text)
	// Unmarshal describes a fault of syntax better than the parser does, and stops at the same place.
	for c.parser.NextExpression() {
		if c.take(c.parser.Expression()); c.kept+c.passing > mostTOMLKeys || c.depth > deepestData {
			return nil, Exceeded.At(file, c.line, "TOML may nest %d deep and have %d keys outside its long tables, and this has more",
				deepestData, mostTOMLKeys).WithFix("Write a long list of keys under a [heading], one on each line.")
		}
	}
	c.endRun(len(text))
	whole, err := decodeTOML(c.rest(), line)
	if err != nil {
		return nil, err
	}
	for _, r := range c.runs {
		if err := r.decodeInto(whole, text); err != nil {
			return nil, err
		}
	}
	return whole, nil
}

func decodeTOML(text []byte, firstLine int) (map[string]any, error) {
	table := map[string]any{}
	err := toml.Unmarshal(text, &table)
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := placed.Position()
		return nil, TOMLError{firstLine + line - 1, err}
	} else if err != nil {
		return nil, TOMLError{0, err}
	}
	return table, nil
}

// run is some lines of keys of one table.
type run struct {
	table            []string
	start, end, line int
}

func (r run) decodeInto(whole map[string]any, text []byte) error {
	part, err := decodeTOML(text[r.start:r.end], r.line)
	if err != nil {
		return err
	}
	for _, name := range slices.Backward(r.table) {
		part = map[string]any{name: part}
	}
	if twice := mergeTables(whole, part); twice != "" {
		return TOMLError{r.line, fmt.Errorf("the key %s, on this line or a later one, is defined twice", twice)}
	}
	return nil
}

// mergeTables returns a key that both have, or "".
func mergeTables(into, from map[string]any) (twice string) {
	for _, key := range slices.Sorted(maps.Keys(from)) {
		old, oldIsTable := into[key].(map[string]any)
		added, addedIsTable := from[key].(map[string]any)
		switch {
		case into[key] == nil:
			into[key] = from[key]
		case !oldIsTable || !addedIsTable:
			return key
		default:
			if twice := mergeTables(old, added); twice != "" {
				return key + "." + twice
			}
		}
	}
	return ""
}

// cutter finds the runs of a text.
type cutter struct {
	parser unstable.Parser
	text   []byte
	runs   []run
	// offset and line are the start of the latest expression's line.
	offset, line int
	// table is the latest heading, and entries counts the expressions under it.
	table   []string
	entries int
	// arrays holds the first names of the [[headings]]. What lies under those is not cut.
	arrays []string
	// kept counts the keys that go-toml will remember to the end, and passing those of the latest run or [[table]].
	kept, passing, depth int
}

func (c *cutter) take(node *unstable.Node) {
	names, at := keyOf(node)
	start := bytes.LastIndexByte(c.text[:at], '\n') + 1
	c.offset, c.line = start, c.line+bytes.Count(c.text[c.offset:start], []byte("\n"))
	if node.Kind != unstable.KeyValue {
		c.takeHeading(names, node.Kind == unstable.ArrayTable)
		return
	}
	inArray := len(c.table) > 0 && slices.Contains(c.arrays, c.table[0])
	if !inArray && c.entries > 0 && c.entries%runLength == 0 {
		c.endRun(start)
		c.runs, c.passing = append(c.runs, run{table: c.table, start: start, line: c.line}), 0
	}
	if keys := c.count(node, len(c.table)); inArray || c.entries >= runLength {
		c.passing += keys
	} else {
		c.kept += keys
	}
	c.entries++
}

func (c *cutter) takeHeading(names []string, isArray bool) {
	c.endRun(c.offset)
	if !isArray || !slices.Equal(names, c.table) {
		c.kept += len(names)
	}
	if isArray && !slices.Contains(c.arrays, names[0]) {
		c.arrays = append(c.arrays, names[0])
	}
	c.table, c.entries, c.passing, c.depth = names, 0, 0, len(names)
}

func (c *cutter) endRun(at int) {
	if last := len(c.runs) - 1; last >= 0 && c.runs[last].end == 0 {
		c.runs[last].end = at
	}
}

// count returns the number of keys in a node, and notes how deep they lie.
func (c *cutter) count(node *unstable.Node, depth int) (keys int) {
	c.depth = max(c.depth, depth)
	if node.Kind == unstable.KeyValue {
		names, _ := keyOf(node)
		return len(names) + c.count(node.Value(), depth+len(names))
	}
	for children := node.Children(); children.Next(); {
		keys += c.count(children.Node(), depth+1)
	}
	return keys
}

// rest returns the text with empty lines in place of the runs.
func (c *cutter) rest() []byte {
	var rest []byte
	done := 0
	for _, r := range c.runs {
		rest = append(rest, c.text[done:r.start]...)
		rest, done = append(rest, bytes.Repeat([]byte("\n"), bytes.Count(c.text[r.start:r.end], []byte("\n")))...), r.end
	}
	return append(rest, c.text[done:]...)
}

func keyOf(node *unstable.Node) (names []string, offset int) {
	for parts := node.Key(); parts.Next(); {
		names, offset = append(names, string(parts.Node().Data)), int(parts.Node().Raw.Offset)
	}
	return names, offset
}
