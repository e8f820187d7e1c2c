package changelog

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/syntax"
)

var contentsTitle = regexp.MustCompile(`(?i)^\W*((table of )?contents|toc|目录|目次)\W*(generated with doctoc)?$`)

// dropContents removes the table of contents. Within a release, such links were chosen by its author,
// unless a title says what they are.
func dropContents(blocks []*syntax.Block) []*syntax.Block {
	kept := make([]*syntax.Block, 0, len(blocks))
	inRelease := false
	for _, b := range blocks {
		inRelease = inRelease || b.Kind == syntax.Heading && heading.Parse(b.Plain) != nil
		last := len(kept) - 1
		switch {
		case b.Kind != syntax.List || !isContents(b):
			kept = append(kept, b)
		case last >= 0 && kept[last].IsLeaf() && contentsTitle.MatchString(syntax.Plain(kept[last].Text)):
			kept = kept[:last]
		case inRelease:
			kept = append(kept, b)
		}
	}
	return kept
}

// isContents reports whether a list holds nothing but links to places in its own document.
func isContents(b *syntax.Block) bool {
	links := 0
	for leaf := range b.Leaves() {
		last := strings.LastIndex(leaf.Text, "](#")
		if last < 0 || leaf.Text[0] != '[' || strings.IndexByte(leaf.Text[last:], ')') != len(leaf.Text)-last-1 {
			return false
		}
		if link, ok := syntax.FirstLink(leaf.Text); ok && link.End < len(leaf.Text) {
			return false
		}
		links++
	}
	return links > 0
}
