package changelog

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// addProse gathers a block. Bullets that follow each other stay one list.
func (b *builder) addProse(current *syntax.Block, under *topic.Topic) {
	if b.pendingIn != under {
		b.flush()
	}
	b.pending, b.pendingIn = append(b.pending, current), under
}

// flush adds the prose that has gathered to its section.
func (b *builder) flush() {
	if text := proseText(b.pending); text != "" {
		section := b.section(b.pendingIn.Path)
		section.Prose = append(section.Prose, notes.Prose{Text: text, After: b.counts[section], Source: b.position(b.pending[0])})
	}
	b.pending = nil
}

var foldTag = regexp.MustCompile(`(?i)</?(details|summary)\b[^<>]*>`)

// proseText writes blocks as Markdown. A fold that reaches beyond them, around notes or headings, is unfolded.
func proseText(blocks []*syntax.Block) string {
	depth, balanced := 0, true
	for _, b := range blocks {
		if b.Kind == syntax.HTML {
			depth += strings.Count(b.Text, "<details") - strings.Count(b.Text, "</details")
			balanced = balanced && depth >= 0
		}
	}
	for _, b := range blocks {
		if b.Kind == syntax.HTML && (depth != 0 || !balanced) {
			b.Text = strings.TrimSpace(foldTag.ReplaceAllString(b.Text, ""))
		}
	}
	return syntax.Markdown(blocks...)
}
