package config

import (
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

var indexes = regexp.MustCompile(`\[\d+\]`)

// line returns the line of a key, or else of the nearest key that holds it.
func (d *document) line(key string) int {
	for ; key != ""; key = key[:max(0, strings.LastIndexAny(key, ".["))] {
		if line, found := d.lines[key]; found {
			return line
		}
	}
	return 0
}

// locator notes the line of each key of a valid TOML text.
type locator struct {
	parser unstable.Parser
	lines  map[string]int
	// ends holds the offset of each line end. The parser would count them anew for each key.
	ends []int
}

func keyLines(text []byte) map[string]int {
	l := locator{lines: map[string]int{}}
	for offset, b := range text {
		if b == '\n' {
			l.ends = append(l.ends, offset)
		}
	}
	l.parser.Reset(text)
	table, counts := "", map[string]int{}
	for l.parser.NextExpression() {
		node := l.parser.Expression()
		if node.Kind == unstable.KeyValue {
			l.value(l.key(table, node), node.Value())
			continue
		}
		table = l.key("", node)
		if node.Kind == unstable.ArrayTable {
			counts[table]++
			table = item(table, counts[table]-1)
			keys := node.Key()
			keys.Next()
			l.mark(table, keys.Node())
		}
	}
	return l.lines
}

func (l *locator) key(path string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		path = member(path, string(parts.Node().Data))
		l.mark(path, parts.Node())
	}
	return path
}

func (l *locator) value(key string, node *unstable.Node) {
	for i, children := 0, node.Children(); children.Next(); i++ {
		child := children.Node()
		if child.Kind == unstable.KeyValue {
			l.value(l.key(key, child), child.Value())
			continue
		}
		l.mark(item(key, i), child)
		l.value(item(key, i), child)
	}
}

func (l *locator) mark(key string, node *unstable.Node) {
	if _, seen := l.lines[key]; !seen && node.Raw.Length > 0 {
		before, _ := slices.BinarySearch(l.ends, int(node.Raw.Offset))
		l.lines[key] = before + 1
	}
}
