package uses

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/limits"
)

// row is a line of text, or an entry of a YAML or JSON collection, with the rows that are nested in it.
type row struct {
	line int
	// text is "key: value" for an entry that has a key.
	text, key, value string
	parent           *row
	children         []*row
}

func (r *row) add(line int, key, value string) *row {
	child := &row{line: line, text: value, key: key, value: value, parent: r}
	if key != "" {
		child.text = key + ": " + value
	}
	r.children = append(r.children, child)
	return child
}

// field returns the child with a key, or nil.
func (r *row) field(key string) *row {
	// Only a small mapping describes an object or a container, and a search of a large one for each child would be slow.
	const maxFields = 100
	for _, child := range r.children[:min(len(r.children), maxFields)] {
		if child.key == key {
			return child
		}
	}
	return nil
}

// parentKey returns the key of the nearest row above that has one.
func (r *row) parentKey() string {
	for r = r.parent; r != nil; r = r.parent {
		if r.key != "" {
			return r.key
		}
	}
	return ""
}

var (
	documentStart = regexp.MustCompile(`^---(?:\s|$)`)
	dataStart     = regexp.MustCompile(`^(?:#.*\n|\s)*(?:---|[{\[]\s*["{\[]|- |[\w./-]+:\s)`)
)

// isData reports whether a file is meant as YAML or JSON. Standard input has only its text to go by.
func isData(file, text string) bool {
	extension := strings.ToLower(path.Ext(file))
	return slices.Contains([]string{".yaml", ".yml", ".json"}, extension) || extension == "" && dataStart.MatchString(text)
}

// outline returns a root row for each document of a file. What is not YAML or JSON is nested by its indentation.
func outline(file, text string) (documents []*row) {
	lines, parses := strings.Split(text, "\n"), isData(file, text)
	for start, end := 0, 1; start < len(lines); start, end = end, end+1 {
		for end < len(lines) && !documentStart.MatchString(lines[end]) {
			end++
		}
		root := &row{}
		if d := (document{lines[start:end], start}); !parses || !d.parseInto(root) {
			root = &row{}
			root.addLines(d.lines, start+1)
		}
		documents = append(documents, root)
	}
	return documents
}

// document is the lines of one YAML document, which has offset lines before it.
type document struct {
	lines  []string
	offset int
}

func (d document) parseInto(root *row) bool {
	bodies, err := limits.ParseYAML("", 1, []byte(strings.Join(d.lines, "\n")))
	isFaulty := func(body *yaml.Node) bool {
		return body.Kind == yaml.ScalarNode || !d.addNode(root, "", body.Line, body)
	}
	return err == nil && !slices.ContainsFunc(bodies, isFaulty)
}

// addNode fails on a key that is a collection, since that is how a template's "{{ x }}" parses.
func (d document) addNode(parent *row, key string, line int, node *yaml.Node) bool {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind == yaml.ScalarNode {
		d.addScalar(parent, key, line, node)
		return true
	}
	if key != "<<" {
		parent = parent.add(d.offset+line, key, "")
	}
	if node.Kind == yaml.SequenceNode {
		return !slices.ContainsFunc(node.Content, func(item *yaml.Node) bool { return !d.addNode(parent, "", item.Line, item) })
	}
	for i := 0; i+1 < len(node.Content); i += 2 {
		if name := node.Content[i]; name.Kind != yaml.ScalarNode || !d.addNode(parent, name.Value, name.Line, node.Content[i+1]) {
			return false
		}
	}
	return true
}

// addScalar reads a text of several lines as a file of its own, since it often is a script or a configuration.
func (d document) addScalar(parent *row, key string, line int, node *yaml.Node) {
	source := d.lines[min(node.Line, len(d.lines))-1:]
	switch {
	case node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		parent.add(d.offset+line, key, "").addLines(linesOf(node.Value, source[1:]), d.offset+node.Line+1)
	case node.Style == 0 && strings.Contains(node.Value, " ") && len(source) > 1 && !strings.Contains(source[0], node.Value):
		first := string([]rune(source[0])[min(node.Column-1, len([]rune(source[0]))):])
		lines := linesOf(node.Value, append([]string{first}, source[1:min(len(source), len(node.Value))]...))
		parent.add(d.offset+line, key, "").addLines(lines, d.offset+node.Line)
	default:
		parent.add(d.offset+line, key, strings.ReplaceAll(node.Value, "\n", " "))
	}
}

// linesOf returns the source lines that a scalar was folded from, so that each word keeps its line.
func linesOf(value string, source []string) []string {
	words := len(strings.Fields(value))
	for i, line := range source {
		if words <= 0 {
			return source[:i]
		}
		words -= len(strings.Fields(line))
	}
	return source
}

var (
	// directive matches the lines of C and Rust that start like a comment.
	directive = regexp.MustCompile(`^#(?:include|import|define|if|elif|\[)`)
	// trailingComment matches a line up to a "# " that is outside quotes.
	trailingComment = regexp.MustCompile(`^((?:[^"'#]|"[^"]*"|'[^']*'|\S#|#\S)*)\s#(?:\s.*)?$`)
	keyAndValue     = regexp.MustCompile(`^["']?([\w./-]+)["']?\s*:(?:\s+(.*))?$`)
	quoted          = regexp.MustCompile(`^"(.*)"$|^'(.*)'$`)
	escapedSpace    = strings.NewReplacer(`\n`, " ", `\t`, " ")
)

func withoutComment(text string) string {
	if strings.HasPrefix(text, "//") || strings.HasPrefix(text, "#") && !directive.MatchString(text) {
		return ""
	}
	if strings.Contains(text, " #") {
		return trailingComment.ReplaceAllString(text, "$1")
	}
	return text
}

// addLines nests lines by their indentation. The first of them has the given number.
func (r *row) addLines(lines []string, first int) {
	type level struct {
		*row
		indent int
	}
	open := []level{{r, -1}}
	place := func(line, indent int, key, value string) {
		for open[len(open)-1].indent >= indent || len(open) > limits.MaxDepth {
			open = open[:len(open)-1]
		}
		open = append(open, level{open[len(open)-1].add(line, key, quoted.ReplaceAllString(value, "$1$2")), indent})
	}
	continues := false
	for i, line := range lines {
		text := strings.TrimLeft(line, " \t")
		indent, last := len(line)-len(text), open[len(open)-1]
		text = escapedSpace.Replace(strings.TrimSpace(withoutComment(text)))
		switch {
		case text == "":
			continue
		case continues, strings.HasPrefix(text, "{{"): // a template's action may have any indentation
			last.add(first+i, "", text)
		case text == "---":
			open = []level{{r.add(first+i, "", ""), -1}}
		default:
			for ; strings.HasPrefix(text, "- "); indent += len("- ") {
				if text = strings.TrimSpace(text[len("- "):]); keyAndValue.MatchString(text) {
					place(first+i, indent+1, "", "")
				}
			}
			if match := keyAndValue.FindStringSubmatch(text); match != nil {
				place(first+i, indent, match[1], match[2])
			} else {
				place(first+i, indent, "", text)
			}
		}
		continues = strings.HasSuffix(text, `\`)
	}
}
