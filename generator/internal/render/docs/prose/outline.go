// Package prose reads the text of a hand-written page: its outline, and for a page that does not need Hugo its HTML.
// It knows what MkDocs and Docusaurus add to Markdown, and nothing of the site, so one result serves every version.
package prose

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/annals/annals/generator/internal/base/anchor"
	"github.com/annals/annals/generator/internal/base/markup"
)

// Outline is what navigation, search and the link check need of a page's text.
type Outline struct {
	// Sections start with the text before the first heading, which has no ID.
	Sections []Section
	Links    []Link
}

// Section is a heading and the plain text up to the next.
type Section struct {
	Level           int
	ID, Title, Text string
}

// readSections also gives each heading its id: the stated one, or else the one that newID makes. That is nil if all have one.
func readSections(document ast.Node, source []byte, newID func(*ast.Heading) string) []Section {
	sections := []Section{{}}
	var texts []string
	endSection := func() {
		sections[len(sections)-1].Text = strings.Join(strings.Fields(unmask(strings.Join(texts, " "))), " ")
		texts = nil
	}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		heading, isHeading := node.(*ast.Heading)
		switch {
		case !entering:
		case isHeading:
			endSection()
			title := strings.TrimSpace(unmask(markup.PlainOf(heading, source)))
			id := idOf(heading)
			if id == "" {
				id = newID(heading)
			}
			heading.SetAttributeString("id", []byte(id))
			sections = append(sections, Section{Level: heading.Level, ID: id, Title: title})
		case node.Kind() == ast.KindHTMLBlock:
			texts = append(texts, markup.Plain(string(dropComments(node.Lines().Value(source)))))
		case node.Kind() == ast.KindCodeBlock || node.Kind() == ast.KindFencedCodeBlock:
			texts = append(texts, string(node.Lines().Value(source)))
		case node.HasChildren() && node.FirstChild().Type() == ast.TypeInline:
			texts = append(texts, markup.PlainOf(node, source))
		default:
			return ast.WalkContinue, nil
		}
		return ast.WalkSkipChildren, nil
	})
	endSection()
	return sections
}

// Anchor is GitHub's id for a title.
func Anchor(title string) string { return cmp.Or(anchor.Slug(title), "heading") }

// lineFinder returns a function that gives the line of an offset.
func lineFinder(source []byte) func(offset int) int {
	var starts []int
	start := 0
	for line := range bytes.Lines(source) {
		starts, start = append(starts, start), start+len(line)
	}
	return func(offset int) int {
		line, _ := slices.BinarySearch(starts, offset+1)
		return max(1, line)
	}
}
