package markdown

import "strings"

// cutOrphans removes from a bullet what follows krel's trailer after a blank line, and returns it. krel ends a note
// with its trailer, so only indentation ties such text to the note.
func (b *builder) cutOrphans(bullet *block) []*block {
	if !b.krel || bullet.strength() < strong {
		return nil
	}
	var closed *block
	var orphans []*block
	var cut func(parent *block)
	cut = func(parent *block) {
		for i, child := range parent.children {
			if closed != nil {
				if len(orphans) > 0 || b.isOrphan(child, closed) {
					orphans, parent.children = append(orphans, parent.children[i:]...), parent.children[:i]
					return
				}
				closed = nil
			}
			if child.trailer != nil && child.trailer.krel {
				closed = child
			}
			cut(child)
		}
	}
	if cut(bullet); len(orphans) > 0 {
		bullet.recount()
	}
	return orphans
}

// isOrphan decides about the block that follows a closed text. Nested notes are none. In a whole changelog, people
// also add details by hand, so there only what cannot be such an addition is one.
func (b *builder) isOrphan(next, closed *block) bool {
	switch {
	case !next.gap || (next.kind == list || next.kind == item) && next.strength() > none:
		return false
	case b.fragment && !strings.HasSuffix(closed.trailer.bare, ":"), next.trailer != nil && next.trailer.krel && next.trailer.bare != "":
		return true
	}
	return closed.trailer.cut || len(closed.trailer.sigs) > 0 || next.kind == paragraph && continuesSentence(next.text)
}

// recount brings the strengths up to date after blocks were removed.
func (b *block) recount() {
	if b.isLeaf() {
		return
	}
	b.own, b.nested = none, none
	for _, child := range b.children {
		if child.recount(); child.kind == list || child.kind == item {
			b.nested = max(b.nested, child.strength())
		} else {
			b.own = max(b.own, child.own)
		}
	}
}

// readOrphans keeps orphans as prose. One with a trailer is the end of a note, and all that is left of it.
func (b *builder) readOrphans(orphans []*block, under *topic) {
	for i, orphan := range orphans {
		whole := orphan.own == strong && !b.fragment && !continuesSentence(orphan.text)
		if !whole && (i == 0 || orphan.gap && orphan.kind != orphans[i-1].kind || orphan.own == strong) {
			b.reportOrphan(orphan)
		}
		switch {
		case orphan.strength() < strong:
			b.addProse(orphan, under)
		case orphan.kind == list:
			b.readList(orphan, under, true)
		case orphan.kind == item:
			b.readBullet(orphan, under, true)
		default:
			b.readNote(&block{kind: item, line: orphan.line, children: []*block{orphan}, own: strong}, under)
		}
	}
}
