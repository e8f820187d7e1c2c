package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/syntax"
)

var (
	namedAnchor  = regexp.MustCompile(`<a (?:name|id)="([^"\s]+)" ?/?>(?:</a>)?`)
	customAnchor = regexp.MustCompile(`\s*\{#([\w.-]+)\}$`)
)

// tidy drops separators, and gives the headings the anchors that are written in or above them.
func tidy(blocks []*syntax.Block) []*syntax.Block {
	kept := make([]*syntax.Block, 0, len(blocks))
	var named []string
	for _, b := range blocks {
		switch {
		case b.Kind == syntax.Heading:
			b.Anchors, named = named, nil
			takeAnchors(b)
		case b.Kind == syntax.Separator, b.Kind == syntax.HTML && markup.WithoutComments(b.Text) == "":
			continue
		case b.IsLeaf() && isAnchors(b.Text):
			named = append(named, scan.Submatches(namedAnchor, b.Text)...)
			continue
		}
		kept = append(kept, b)
	}
	return kept
}

func isAnchors(text string) bool {
	return strings.HasPrefix(text, "<a ") && strings.TrimSpace(namedAnchor.ReplaceAllString(text, "")) == ""
}

// takeAnchors moves <a name="x"> and {#x} from a heading's text to its anchors.
func takeAnchors(b *syntax.Block) {
	if !strings.ContainsAny(b.Text, "<{") {
		return
	}
	b.Text = markup.WithoutComments(b.Text)
	b.Anchors = slices.Concat(b.Anchors, scan.Submatches(namedAnchor, b.Text), scan.Submatches(customAnchor, b.Text))
	b.Text = strings.TrimSpace(customAnchor.ReplaceAllString(namedAnchor.ReplaceAllString(b.Text, ""), ""))
}

// foldAnnotations marks annals' own comments, and moves the blocks between an opening one and its end into it.
func foldAnnotations(blocks []*syntax.Block) []*syntax.Block {
	kept := blocks[:0]
	open := -1
	for _, b := range blocks {
		name, _ := annotation.Parse(b.Text)
		switch {
		case b.Kind != syntax.HTML || name == "":
		case name != annotation.End:
			b.Kind = syntax.Annotation
			if name == annotation.Prose || name == annotation.Verbatim || name == annotation.Advisory {
				open = len(kept)
			}
		case open >= 0:
			kept[open].Children = enclosed(kept[open], kept[open+1:])
			kept, open = kept[:open+1], -1
			continue
		}
		kept = append(kept, b)
	}
	return kept
}

// enclosed returns the children of an annotation. Verbatim text loses the fence that kept it whole,
// and prose is taken as the annotation has it.
func enclosed(opening *syntax.Block, blocks []*syntax.Block) []*syntax.Block {
	only := func(text string) []*syntax.Block { return []*syntax.Block{{Text: text, Line: opening.Line}} }
	switch name, data := annotation.Parse(opening.Text); {
	case name == annotation.Verbatim:
		if lines := strings.Split(syntax.Markdown(blocks...), "\n"); len(lines) > 2 {
			return only(strings.Join(lines[1:len(lines)-1], "\n"))
		}
	case name == annotation.Prose && data != "":
		fields, err := annotation.Overlay(annotation.ProseFields{}, data)
		if err == nil && fields.Shown == annotation.Checksum(syntax.Markdown(blocks...)) {
			return only(fields.Text)
		}
	}
	return slices.Clone(blocks)
}
