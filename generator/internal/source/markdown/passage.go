package markdown

import (
	"slices"
	"strings"
)

// readPassage sorts the blocks under one heading into notes, data and prose.
func (b *builder) readPassage(p *passage) {
	b.flush()
	if p.advisory != nil {
		b.readAdvisory(p)
		return
	}
	if len(p.anchors) > 0 || len(p.topic.path) > 0 {
		section := b.section(p.topic.path)
		section.Anchors = append(section.Anchors, p.anchors...)
	}
	blocks := b.glue(p.blocks)
	onlyPRs := b.isEssay(p.topic, blocks)
	if !onlyPRs && b.areParagraphNotes(p.topic, blocks) {
		for _, current := range blocks {
			bullet := &block{kind: item, line: current.line, children: []*block{current}}
			b.annotateItem(bullet)
			b.readNote(bullet, p.topic)
		}
		return
	}
	var previous *block
	for _, current := range blocks {
		switch {
		case current.kind == list:
			b.readList(current, p.topic, onlyPRs || b.illustrates(current, previous))
		case isNoteTable(current):
			b.readNoteTable(current, p.topic)
		case current.kind == paragraph && b.readDownloads(current, p.topic):
		default:
			b.readLoose(current, previous, p.topic)
		}
		previous = current
	}
}

// areParagraphNotes reports whether a release without bullets has nothing but one-line paragraphs under a kind.
func (b *builder) areParagraphNotes(under *topic, blocks []*block) bool {
	if b.listed || b.krel || under.level == 0 || len(b.titleOf(under.phrase).Kinds) == 0 {
		return false
	}
	return !slices.ContainsFunc(blocks, func(p *block) bool {
		return p.kind != paragraph || strings.Contains(p.text, "\n") || strings.HasSuffix(p.text, ":") || strings.Count(p.text, " ") < 2 ||
			startsWithAny(p.text, "*_!<") || strings.HasPrefix(p.text, "No ") || strings.Contains(p.text, "/compare/")
	})
}

// isEssay reports whether a passage's bullets are prose unless they have a PR. Among krel's notes, that holds for
// any section that has neither a PR nor a kind.
func (b *builder) isEssay(under *topic, blocks []*block) bool {
	if under.role != changes {
		return under.role != digest || b.listed
	}
	return b.credited && !b.fragment && under.IsZero() && !slices.ContainsFunc(blocks, func(l *block) bool { return l.strength() > none })
}

// illustrates reports whether, among krel's notes, a list without PRs completes the sentence before it.
func (b *builder) illustrates(current, previous *block) bool {
	return b.credited && current.strength() == none && previous != nil && previous.kind == paragraph && strings.HasSuffix(previous.text, ":")
}

// glue gives a bullet that lacks its trailer the unindented blocks after it, up to the one that has it.
func (b *builder) glue(blocks []*block) []*block {
	if !b.krel {
		return blocks
	}
	kept := make([]*block, 0, len(blocks))
	open := -1
	for _, current := range blocks {
		if current.kind == list {
			if open = -1; current.children[len(current.children)-1].strength() < strong {
				open = len(kept)
			}
		} else if b.annotateLoose(current); current.own == strong && open >= 0 {
			bullet := kept[open].children[len(kept[open].children)-1]
			bullet.children = append(append(bullet.children, kept[open+1:]...), current)
			bullet.own, kept[open].nested = strong, strong
			kept, open = kept[:open+1], -1
			continue
		}
		kept = append(kept, current)
	}
	return kept
}

// readLoose reads a block that stands in no list. It is prose, unless it has krel's trailer.
func (b *builder) readLoose(current, previous *block, under *topic) {
	afterNote := previous != nil && previous.lastLeaf().trailer != nil && previous.lastLeaf().trailer.krel
	startsFile := previous == nil && b.fragment && b.krel && len(under.path) == 0
	if (afterNote || startsFile) && (current.kind == indentedCode || current.kind == paragraph && continuesSentence(current.text) && !strings.HasPrefix(current.text, "http")) {
		b.reportOrphan(current)
	}
	if current.own == strong {
		b.readNote(&block{kind: item, line: current.line, children: []*block{current}, own: strong}, under)
		return
	}
	b.findComparison(current)
	b.addProse(current, under)
}

// findComparison takes the previous release from a line such as "Full Changelog: …/compare/v1.0.0...v1.1.0".
func (b *builder) findComparison(current *block) {
	if b.release.Previous != "" || current.kind != paragraph || !strings.Contains(current.text, "/compare/") {
		return
	}
	at := strings.Index(current.text, "/compare/")
	if start := strings.LastIndex(current.text[:at], "http"); start >= 0 {
		url := current.text[start:urlEnd(current.text, at)]
		if link, ok := parseForgeLink(url); ok && strings.EqualFold(link.name, b.ownName) {
			b.release.Previous = comparedWith(url, b.release.Version)
		}
	}
}
