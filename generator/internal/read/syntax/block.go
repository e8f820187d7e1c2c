package syntax

import (
	"iter"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/limits"
)

// Kind is the type of a block.
type Kind uint8

// The kinds of block.
const (
	// Paragraph is inline Markdown, or a table written with pipes, which Table takes apart.
	Paragraph Kind = iota
	Heading
	// List has only items as children.
	List
	Item
	Quote
	// FencedCode has its fences in its text, and IndentedCode lacks its indentation.
	FencedCode
	IndentedCode
	HTML
	Separator
	// Annotation is a comment that annals' own export left. If it opens a stretch of prose, that is its children.
	Annotation
)

// Fact is what a markup itself states about a block, so that the next stage need not guess it from the words.
type Fact uint8

// The facts.
const (
	// StartsRelease marks the heading of a release, and StartsUpcoming that of one which is not out yet.
	StartsRelease Fact = iota + 1
	StartsUpcoming
	// StatesDate marks a paragraph that gives the date of the release above it.
	StatesDate
	// IsTimeline marks a list of releases and changes, newest first. Its Level is that of a release's heading.
	// The item of a release has StartsRelease, its version as Value, and its heading as first child.
	// The Value of a change is its category and its keywords: "bug major".
	IsTimeline
)

// MaxDepth is how deep lists and quotes may nest.
const MaxDepth = limits.MaxDepth

// Block is a piece of a document with its Markdown, free of the indentation of the blocks around it.
type Block struct {
	Kind Kind
	// Gap says that a blank line stands before the block.
	Gap bool
	// Text is the Markdown of a block that has no children. For an item it is the marker: "-" or "1.".
	Text string
	// File is the path of the included file that the block stands in, or empty.
	File     string
	Line     int
	Children []*Block

	Fact  Fact
	Value string

	// Level belongs to a heading, and is 1 to 6. NameHeadings sets Plain, and adds to the Anchors that the markup states.
	Level   int
	Plain   string
	Anchors []string
}

// IsLeaf reports whether the block holds text, not other blocks.
func (b *Block) IsLeaf() bool { return b.Kind != List && b.Kind != Item && b.Kind != Quote }

// StartsRelease reports whether the markup itself says that a heading is a release's.
func (b *Block) StartsRelease() bool {
	return b.Kind == Heading && (b.Fact == StartsRelease || b.Fact == StartsUpcoming)
}

// Leaves yields the blocks of text in or below b, in source order.
func (b *Block) Leaves() iter.Seq[*Block] {
	return func(yield func(*Block) bool) { b.walkLeaves(yield) }
}

// Leaves yields the blocks of text in or below several blocks, in source order.
func Leaves(blocks []*Block) iter.Seq[*Block] { return (&Block{Kind: List, Children: blocks}).Leaves() }

func (b *Block) walkLeaves(yield func(*Block) bool) bool {
	if b.IsLeaf() {
		return yield(b)
	}
	for _, child := range b.Children {
		if !child.walkLeaves(yield) {
			return false
		}
	}
	return true
}

// LastLeaf returns the block that b ends with: a leaf, or an empty container.
func (b *Block) LastLeaf() *Block {
	for len(b.Children) > 0 {
		b = b.Children[len(b.Children)-1]
	}
	return b
}

// Opening returns the text of the paragraph that an item or a quote starts with.
func (b *Block) Opening() string {
	if len(b.Children) == 0 || b.Children[0].Kind != Paragraph {
		return ""
	}
	return b.Children[0].Text
}

// AsItem returns a bullet that holds just this block.
func (b *Block) AsItem() *Block {
	return &Block{Kind: Item, File: b.File, Line: b.Line, Children: []*Block{b}}
}

// Clone returns a deep copy.
func (b *Block) Clone() *Block {
	copied := *b
	copied.Children = nil
	for _, child := range b.Children {
		copied.Children = append(copied.Children, child.Clone())
	}
	return &copied
}

// Markdown writes blocks as Markdown that stands alone.
func Markdown(blocks ...*Block) string {
	if len(blocks) == 1 {
		return blocks[0].markdown()
	}
	var out strings.Builder
	var previous *Block
	for _, b := range blocks {
		text := b.markdown()
		if text == "" {
			continue
		}
		if previous != nil {
			out.WriteByte('\n')
			if b.Gap || needsGap(previous, b) {
				out.WriteByte('\n')
			}
		}
		out.WriteString(text)
		previous = b
	}
	return out.String()
}

// needsGap reports whether a block would run into the one before it.
func needsGap(previous, b *Block) bool {
	if previous.Kind == HTML || b.Kind == IndentedCode {
		return true
	}
	endsByItself := previous.Kind == Heading || previous.Kind == FencedCode
	return b.Kind == Paragraph && !endsByItself
}

func (b *Block) markdown() string {
	switch b.Kind {
	case Heading:
		return strings.Repeat("#", b.Level) + " " + b.Text
	case List, Annotation:
		return Markdown(b.Children...)
	case Item:
		return Indent(Markdown(b.Children...), b.Text+" ", strings.Repeat(" ", len(b.Text)+1))
	case Quote:
		return Indent(Markdown(b.Children...), "> ", "> ")
	case IndentedCode:
		return Indent(b.Text, "    ", "    ")
	default:
		return b.Text
	}
}

// Indent puts first before the first line of text and rest before the others. No line ends in a space of theirs.
func Indent(text, first, rest string) string {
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

var bulletLine = regexp.MustCompile(`^\s*[-*+][ \t]+\S`)

// StartsBullet reports whether text starts with the marker of an unnumbered bullet.
func StartsBullet(text string) bool { return bulletLine.MatchString(text) }
