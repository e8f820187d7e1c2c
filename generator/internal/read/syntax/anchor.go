package syntax

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/anchor"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/scan"
)

// NameHeadings gives the headings their plain text, and the anchors that GitHub gives them.
func NameHeadings(blocks []*Block) {
	seen := anchor.Set{}
	for _, b := range blocks {
		if b.Kind != Heading {
			countNested(b, seen)
			continue
		}
		b.Plain = Plain(b.Text)
		slug := slugOf(b.Text, b.Plain)
		addAnchor(b, seen.Next(slug))
		// annals shows the <T> of Vec<T>, which GitHub takes for a tag, so a link may have either in mind.
		if own := anchor.Slug(b.Plain); own != slug {
			addAnchor(b, own)
		}
	}
}

func addAnchor(b *Block, name string) {
	if name != "" {
		b.Anchors = scan.AddOnce(b.Anchors, name)
	}
}

func countNested(b *Block, seen anchor.Set) {
	for leaf := range b.Leaves() {
		if leaf.Kind == Heading {
			seen.Next(slugOf(leaf.Text, Plain(leaf.Text)))
		}
	}
}

// slugOf parses a title only if it has marks that Plain may read otherwise than GitHub.
func slugOf(title, plain string) string {
	if !strings.ContainsAny(title, "<!_") || limits.Markdown("", 0, title) != nil {
		return anchor.Slug(plain)
	}
	return anchor.OfMarkdown(title)
}
