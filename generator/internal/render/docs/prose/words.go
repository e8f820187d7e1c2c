package prose

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// abbreviationParser reads "*[HTML]: Hyper Text Markup Language".
type abbreviationParser struct{ oneLineBlock }

// abbreviations holds the meaning of each term of a page.
var abbreviations = parser.NewContextKey()

var abbreviationLine = regexp.MustCompile(`^\*\[([^\]\\]{1,100})\] ?: *(.*)$`)

func (abbreviationParser) Trigger() []byte { return []byte("*") }

func (abbreviationParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, _ := trimmedLine(reader)
	match := abbreviationLine.FindSubmatch(line)
	if match == nil {
		return nil, parser.NoChildren
	}
	meanings := context.ComputeIfAbsent(abbreviations, func() any { return map[string]string{} }).(map[string]string)
	meanings[strings.TrimSpace(string(match[1]))] = strings.Trim(string(match[2]), `"'`)
	reader.AdvanceToEOL()
	return &omittedBlock{mark: mark{silent: true}}, parser.NoChildren
}

// symbols are what the extension smartsymbols replaces.
var symbols = map[string]string{
	"(tm)": "™", "(c)": "©", "(r)": "®", "c/o": "℅", "+/-": "±", "-->": "→", "<--": "←", "<-->": "↔", "=/=": "≠",
	"1/2": "½", "1/4": "¼", "3/4": "¾", "1/3": "⅓", "2/3": "⅔", "1/5": "⅕", "1/8": "⅛",
}

// replaceWords marks abbreviations and replaces symbols, in all text but code.
type replaceWords struct{ Dialect }

func (r replaceWords) Transform(tree *ast.Document, reader text.Reader, context parser.Context) {
	terms := dictionary{entries: map[string]func() ast.Node{}}
	if r.Symbols {
		for typed, symbol := range symbols {
			terms.add(typed, func() ast.Node { return literal(symbol) })
		}
	}
	meanings, _ := context.Get(abbreviations).(map[string]string)
	for term, meaning := range meanings {
		if term != "" && meaning != "" {
			terms.add(term, func() ast.Node {
				node := newElement("abbr", term)
				node.SetAttributeString("title", []byte(meaning))
				return node
			})
		}
	}
	if len(terms.entries) == 0 {
		return
	}
	for _, node := range nodesOf[*ast.Text](tree) {
		if node.Parent() != nil && !node.IsRaw() {
			joinFollowing(node)
			terms.replaceIn(node, reader.Source())
		}
	}
}

// joinFollowing undoes the cuts that the parser has made at punctuation.
func joinFollowing(node *ast.Text) {
	for !node.SoftLineBreak() && !node.HardLineBreak() {
		next, isText := node.NextSibling().(*ast.Text)
		if !isText || next.Segment.Start != node.Segment.Stop {
			return
		}
		node.Segment.Stop = next.Segment.Stop
		node.SetSoftLineBreak(next.SoftLineBreak())
		node.SetHardLineBreak(next.HardLineBreak())
		node.Parent().RemoveChild(node.Parent(), next)
	}
}

// dictionary finds terms in time that does not grow with their number.
type dictionary struct {
	entries map[string]func() ast.Node
	// lengths holds those of the terms that start with each byte, longest first.
	lengths [256][]int
}

func (d *dictionary) add(term string, replacement func() ast.Node) {
	d.entries[term] = replacement
	lengths := &d.lengths[term[0]]
	if at, found := slices.BinarySearchFunc(*lengths, len(term), func(a, b int) int { return b - a }); !found {
		*lengths = slices.Insert(*lengths, at, len(term))
	}
}

// termAt returns the longest term that starts at an offset and is no part of a longer word, or "".
func (d *dictionary) termAt(words []byte, start int) string {
	for _, length := range d.lengths[words[start]] {
		stop := start + length
		if stop <= len(words) && d.entries[string(words[start:stop])] != nil && isEdge(words, start) && isEdge(words, stop) {
			return string(words[start:stop])
		}
	}
	return ""
}

// isEdge is false within a word, within a run of dashes, and within a date such as 1/2/2024.
func isEdge(words []byte, at int) bool {
	before, _ := utf8.DecodeLastRune(words[:at])
	after, _ := utf8.DecodeRune(words[at:])
	pair := words[max(0, at-1):min(len(words), at+1)]
	inDate := bytes.ContainsRune(pair, '/') && bytes.ContainsAny(pair, "0123456789")
	return (!isWordRune(before) || !isWordRune(after)) && string(pair) != "--" && !inDate
}

func (d *dictionary) replaceIn(node *ast.Text, source []byte) {
	offset, parent := node.Segment.Start, node.Parent()
	words := source[offset:node.Segment.Stop]
	for at := 0; at < len(words); at++ {
		if term := d.termAt(words, at); term != "" {
			parent.InsertBefore(parent, node, ast.NewTextSegment(text.NewSegment(node.Segment.Start, offset+at)))
			parent.InsertBefore(parent, node, d.entries[term]())
			at += len(term) - 1
			node.Segment.Start = offset + at + 1
		}
	}
}
