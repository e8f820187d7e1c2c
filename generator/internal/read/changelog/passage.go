package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/convention"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// passage is the blocks from one heading to the next.
type passage struct {
	topic  *topic.Topic
	blocks []*syntax.Block
	// advisory is the heading of the advisory that the blocks describe, if they do.
	advisory *syntax.Block
	anchors  []string
}

// passages cuts a release at its headings and labels. title is the release's own heading, or nil.
func (b *builder) passages(title *syntax.Block, blocks []*syntax.Block) []*passage {
	open := []*topic.Topic{{}}
	passages := []*passage{{topic: open[0]}}
	if title != nil {
		passages[0].anchors = title.Anchors
	}
	passages[0].anchors = slices.Concat(passages[0].anchors, b.rules.Anchors)
	for i, current := range blocks {
		last := passages[len(passages)-1]
		if b.continuesAdvisory(last, current) {
			last.blocks = append(last.blocks, current)
			continue
		}
		if i+1 < len(blocks) {
			// Where a tool wrote the notes, a few words and a colon are prose that leads in to examples.
			current = cmp.Or(b.titles.AsLabel(current, blocks[i+1], b.rules.CreditsEveryNote), current)
		}
		if current.Kind != syntax.Heading {
			if last.advisory != nil {
				last = &passage{topic: last.topic}
				passages = append(passages, last)
			}
			last.blocks = append(last.blocks, current)
			continue
		}
		for len(open) > 1 && open[len(open)-1].Level >= current.Level {
			open = open[:len(open)-1]
		}
		parent := open[len(open)-1]
		next := b.startPassage(parent, current)
		passages = append(passages, next)
		if next.topic != parent {
			open = append(open, next.topic)
		}
	}
	return passages
}

// startPassage reads a heading. One that only says what the release's fields do makes no section of its own.
func (b *builder) startPassage(parent *topic.Topic, h *syntax.Block) *passage {
	p, release := &passage{topic: parent, anchors: h.Anchors}, &b.draft.Release
	previous := heading.PreviousOf(h.Plain)
	switch {
	case previous != "" && cmp.Or(release.Previous, previous) == previous:
		release.Previous, b.result.Recognized = previous, true
	case isAdvisoryHeading(h):
		p.advisory = h
	case h.Text != "":
		p.topic = parent.Below(h.Text, b.titles.Of(h.Plain), h.Level)
		if b.restates(h) {
			p.topic.Level = topic.LabelLevel
		} else if previous != "" {
			// A second list of changes, since an older release, has the same headings as the first.
			p.topic.Level--
		}
	}
	return p
}

// restates reports whether a heading is a second title of the release, which the sections after it do not belong to.
func (b *builder) restates(h *syntax.Block) bool {
	again := b.candidate(h)
	return again != nil && again.Title == "" && heading.SameVersion(again.Version(), b.draft.Release.Version)
}

// survey finds the trailers, and what they say about the release as a whole.
func (b *builder) survey(passages []*passage) {
	for _, p := range passages {
		for _, current := range p.blocks {
			if current.Kind != syntax.List || p.advisory != nil || isDependencyList(current, p.topic) {
				continue
			}
			b.marks.SearchList(current)
			b.allCredited = b.allCredited || b.rules.CreditsEveryNote && b.marks.Strength(current) == credit.Strong
			b.rules.HasBullets = b.rules.HasBullets || p.topic.Role == topic.Changes
		}
	}
}

// readPassage reads the blocks under one heading as notes, data and prose.
func (b *builder) readPassage(p *passage, hasSubsections bool) {
	b.flush()
	if p.advisory != nil {
		b.readAdvisory(p)
		return
	}
	if len(p.anchors) > 0 || len(p.topic.Path) > 0 {
		section := b.section(p.topic.Path)
		section.Anchors = append(section.Anchors, p.anchors...)
	}
	blocks := b.rules.RewriteSection(convention.Section{Topic: p.topic, Blocks: p.blocks, HasSubsections: hasSubsections})
	onlyPRs := b.isMostlyProse(p.topic, blocks)
	var previous *syntax.Block
	notesBefore := len(b.draft.notes)
	for under := p.topic; len(blocks) > 0; {
		var taken int
		current := blocks[0]
		switch taken, under = b.readBreakingMark(blocks, previous == nil, under); {
		case taken > 0:
		case current.Kind == syntax.List:
			if !isDependencyList(current, under) {
				b.marks.SearchList(current) // a convention may have made it
			}
			isMarked := under != p.topic
			b.readList(current, under, !isMarked && (onlyPRs || b.illustrates(current, previous)))
		case !b.readDownloads(current, under):
			b.readLoose(current, previous, under)
		}
		previous, blocks = current, blocks[max(1, taken):]
	}
	if !hasSubsections && len(b.draft.notes) == notesBefore {
		b.noteBreakingProse(p.topic)
	}
}

// isMostlyProse reports whether a passage's bullets are prose unless they have a PR. Where all notes are credited,
// that holds for any section that has neither a PR nor a kind.
func (b *builder) isMostlyProse(under *topic.Topic, blocks []*syntax.Block) bool {
	if b.rules.IsOnlyLink {
		return true
	}
	switch under.Role {
	case topic.Changes:
		hasTrailer := func(current *syntax.Block) bool { return b.marks.Strength(current) > credit.None }
		return b.allCredited && !b.isExcerpt && under.IsZero() && !slices.ContainsFunc(blocks, hasTrailer)
	case topic.Highlights:
		return b.rules.HasBullets
	}
	return true
}

// illustrates reports whether, among credited notes, a list without PRs completes the sentence before it.
func (b *builder) illustrates(list, previous *syntax.Block) bool {
	leadsIn := previous != nil && previous.Kind == syntax.Paragraph && strings.HasSuffix(previous.Text, ":")
	return leadsIn && b.allCredited && b.marks.Strength(list) == credit.None
}

// readLoose reads a block that stands in no list. It is prose, unless a convention has found a trailer in it.
func (b *builder) readLoose(current, previous *syntax.Block, under *topic.Topic) {
	if b.expectsNote(previous, under) && startsInMidNote(current) {
		b.reportOrphan(current)
	}
	if b.marks.Strength(current) == credit.Strong {
		b.readNote(current.AsItem(), under)
		return
	}
	b.findComparison(current)
	b.addProse(current, under)
}

// expectsNote reports whether a new note should come next: after a closed one, or at the start of an excerpt.
func (b *builder) expectsNote(previous *syntax.Block, under *topic.Topic) bool {
	if previous == nil {
		return b.isExcerpt && b.rules.CreditsEveryNote && len(under.Path) == 0
	}
	t := b.marks.Trailer(previous.LastLeaf())
	return t != nil && t.Closes
}

func startsInMidNote(b *syntax.Block) bool {
	inMidSentence := scan.ContinuesSentence(b.Text) && !strings.HasPrefix(b.Text, "http")
	return b.Kind == syntax.IndentedCode || b.Kind == syntax.Paragraph && inMidSentence
}
