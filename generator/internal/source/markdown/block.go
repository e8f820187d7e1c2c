package markdown

import (
	"iter"
	"strings"
)

type blockKind uint8

const (
	paragraph blockKind = iota
	heading
	list
	item
	quote
	fencedCode
	indentedCode
	rawHTML
	separator
	// hint is a comment that Write left. If it opens a stretch of prose, that is its children.
	hint
)

// block is a node of the syntax tree with its Markdown, free of the indentation of the blocks around it.
type block struct {
	kind blockKind
	// gap says that a blank line stands before the block.
	gap bool
	// text is the Markdown of a block that has no children; for an item it is the marker.
	text     string
	line     int
	children []*block

	// level, plain and anchors belong to a heading.
	level   int
	plain   string
	anchors []string

	// trailer is set for a block of text that has one.
	trailer *trailer
	// own is the strongest trailer of an item's own text, and nested that of the items below it.
	own, nested strength
	annotated   bool
}

func (b *block) isLeaf() bool { return b.kind != list && b.kind != item && b.kind != quote }

// strength is that of the strongest trailer in or below the block.
func (b *block) strength() strength { return max(b.own, b.nested) }

// leaves yields the blocks of text in or below b, in source order.
func (b *block) leaves() iter.Seq[*block] {
	return func(yield func(*block) bool) { b.walkLeaves(yield) }
}

func (b *block) walkLeaves(yield func(*block) bool) bool {
	if b.isLeaf() {
		return yield(b)
	}
	for _, child := range b.children {
		if !child.walkLeaves(yield) {
			return false
		}
	}
	return true
}

// lastLeaf returns the block that b ends with: a leaf, or an empty container.
func (b *block) lastLeaf() *block {
	for len(b.children) > 0 {
		b = b.children[len(b.children)-1]
	}
	return b
}

// opening returns the text of the paragraph that an item or a quote starts with.
func (b *block) opening() string {
	if len(b.children) == 0 || b.children[0].kind != paragraph {
		return ""
	}
	return b.children[0].text
}

// markdown writes blocks as Markdown that stands alone.
func markdown(blocks ...*block) string {
	if len(blocks) == 1 {
		return blocks[0].markdown()
	}
	var out strings.Builder
	var previous *block
	for _, b := range blocks {
		text := b.markdown()
		if text == "" {
			continue
		}
		if previous != nil {
			out.WriteByte('\n')
			if b.gap || needsGap(previous, b) {
				out.WriteByte('\n')
			}
		}
		out.WriteString(text)
		previous = b
	}
	return out.String()
}

func needsGap(previous, b *block) bool {
	return previous.kind == rawHTML || b.kind == indentedCode || b.kind == paragraph && previous.kind != heading && previous.kind != fencedCode
}

func (b *block) markdown() string {
	switch b.kind {
	case heading:
		return strings.Repeat("#", b.level) + " " + b.text
	case list:
		return markdown(b.children...)
	case hint:
		if lines := strings.Split(markdown(b.children...), "\n"); isHint(b, hintVerbatim) && len(lines) > 2 {
			return strings.Join(lines[1:len(lines)-1], "\n")
		}
		return markdown(b.children...)
	case item:
		return indent(markdown(b.children...), b.text+" ", strings.Repeat(" ", len(b.text)+1))
	case quote:
		return indent(markdown(b.children...), "> ", "> ")
	case indentedCode:
		return indent(b.text, "    ", "    ")
	default:
		return b.text
	}
}

// indent puts first before the first line of text and rest before the others. No line ends in a space of theirs.
func indent(text, first, rest string) string {
	var out strings.Builder
	prefix := first
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			prefix = strings.TrimRight(prefix, " ")
		}
		out.WriteString(prefix)
		out.WriteString(line)
		out.WriteByte('\n')
		prefix = rest
	}
	return strings.TrimSuffix(out.String(), "\n")
}
