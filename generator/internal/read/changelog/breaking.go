package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/prefix"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// readBreakingMark reads a paragraph or a quotation that opens with the mark of a breaking change. Only notes reach an
// upgrade plan, so the mark must end up on one: on the bullets that it introduces, or else on a note made of the text itself.
//
// It returns how many of the blocks it has read, and the topic of the blocks after them.
func (b *builder) readBreakingMark(blocks []*syntax.Block, opensSection bool, under *topic.Topic) (taken int, next *topic.Topic) {
	first := blocks[0]
	if first.Kind != syntax.Paragraph && first.Kind != syntax.Quote || under.Breaking && slices.ContainsFunc(blocks, isList) {
		return 0, under
	}
	text := syntax.Markdown(first)
	opens, only := prefix.OpensWithFlag(text)
	introducesList := len(blocks) > 1 && isList(blocks[1]) && prefix.IntroducesFlagged(text)
	if !opens && !introducesList {
		return 0, under
	}
	flagged := *under
	flagged.Breaking, flagged.Role = true, topic.Changes
	leadsIn := only || !opens || strings.HasSuffix(strings.TrimRight(text, "*_"), ":")
	// In an essay, a list further down holds steps or options, and no changes.
	isEssay := under.Role != topic.Changes && len(blocks) > 1 && !isList(blocks[1])
	end := 1
	for leadsIn && end < len(blocks) && (isEssay || !isList(blocks[end])) {
		end++
	}
	if leadsIn && end < len(blocks) {
		b.addProse(first, under)
		return 1, &flagged
	}
	bullet := first.AsItem()
	bullet.Children = slices.Clone(blocks[:end])
	if only && opensSection && len(under.Path) > 0 {
		// The mark is about the heading, which a plan should show as the note's first line.
		title := &syntax.Block{Text: under.Path[len(under.Path)-1], File: first.File, Line: first.Line}
		first.Gap, bullet.Children = true, slices.Insert(bullet.Children, 0, title)
	}
	b.marks.SearchList(&syntax.Block{Kind: syntax.List, Children: []*syntax.Block{bullet}})
	b.addNote(b.newNote(bullet, b.marks, &flagged), under)
	return end, under
}

// noteBreakingProse makes one note of a section such as "Breaking metrics changes" that has given only prose.
func (b *builder) noteBreakingProse(under *topic.Topic) {
	if b.pendingIn != under || len(b.pending) == 0 || under.Role != topic.Changes || !b.titles.Of(under.Phrase).Breaking {
		return
	}
	first := b.pending[0]
	isRemark := scan.StartsWithAny(first.Text, "_*(") || saysNothingBreaks.MatchString(first.Text) || b.rules.IsOnlyLink
	if first.Kind != syntax.Paragraph || isRemark {
		return
	}
	bullet := first.AsItem()
	bullet.Children, b.pending = b.pending, nil
	b.addNote(b.newNote(bullet, b.marks, under), under)
}

var saysNothingBreaks = regexp.MustCompile(`(?i)^(none\b|nothing\b|n/a\b|no\b|there (are|were|is) no\b|tbd\b)`)

// flagByTitle flags all the notes of a release such as "2.0.0 (breaking)", unless some of them are flagged already.
func (b *builder) flagByTitle() {
	_, isMark := prefix.OpensWithFlag(b.draft.Release.Title)
	if !isMark || slices.ContainsFunc(b.draft.notes, func(n *draftNote) bool { return n.ActionRequired }) {
		return
	}
	for _, note := range b.draft.notes {
		note.ActionRequired = true
	}
}

func isList(b *syntax.Block) bool { return b.Kind == syntax.List }
