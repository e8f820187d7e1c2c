package changelog

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// dropComments removes the HTML comments from blocks, before anything is read from them, and then the blocks that are
// left empty. The annotations of an export stay.
func dropComments(blocks []*syntax.Block) []*syntax.Block {
	kept := blocks[:0]
	for _, b := range blocks {
		hadChildren := len(b.Children) > 0
		b.Children = dropComments(b.Children)
		isEmptied := hadChildren && len(b.Children) == 0 && b.Kind != syntax.Annotation
		if mayHoldComment(b) {
			b.Text = markup.WithoutComments(b.Text)
			isEmptied = b.Text == "" && b.Kind != syntax.Heading
		}
		if !isEmptied {
			kept = append(kept, b)
		}
	}
	return kept
}

func mayHoldComment(b *syntax.Block) bool {
	isText := b.Kind == syntax.Paragraph || b.Kind == syntax.Heading || b.Kind == syntax.HTML
	return isText && strings.Contains(b.Text, "<!--") && !annotation.Ends(b.Text)
}

// DropComments removes the HTML comments from releases that were not read from markup, such as those of an export.
func DropComments(history *notes.History) {
	for i := range history.Prefaces {
		history.Prefaces[i].Text = markup.WithoutComments(history.Prefaces[i].Text)
	}
	for _, release := range history.Releases {
		for _, note := range release.Notes {
			note.Text = markup.WithoutComments(note.Text)
		}
		for _, section := range release.Sections {
			for i := range section.Prose {
				section.Prose[i].Text = markup.WithoutComments(section.Prose[i].Text)
			}
		}
		for i := range release.Advisories {
			release.Advisories[i].Text = markup.WithoutComments(release.Advisories[i].Text)
		}
	}
}
