package markdown

// annotate finds the trailers in a list, once.
func (r *reader) annotate(l *block) {
	if l.annotated {
		return
	}
	l.annotated = true
	for _, bullet := range l.children {
		r.annotateItem(bullet)
		l.nested = max(l.nested, bullet.strength())
	}
}

// annotateItem looks for a weak trailer only where conventions put one: in the first paragraph and in the last.
func (r *reader) annotateItem(bullet *block) {
	last := len(bullet.children) - 1
	for i, child := range bullet.children {
		switch {
		case isHint(child):
			bullet.own = strong
		case child.kind == list:
			r.annotate(child)
			bullet.nested = max(bullet.nested, child.nested)
		case child.kind == paragraph && (i == 0 || i == last && bullet.own == none):
			r.annotateParagraph(child, i == 0)
		default:
			r.annotateLoose(child)
		}
		bullet.own = max(bullet.own, child.own)
	}
}

func (r *reader) annotateParagraph(p *block, first bool) {
	t := r.findTrailer(p.text, first, true)
	if first && (t == nil || t.strength == weak) {
		text := p.text
		if t != nil {
			text = t.bare
		}
		if opening := r.findOpening(text); opening != nil {
			if t != nil {
				opening.add(t)
			}
			t = opening
		}
	}
	if t == nil {
		return
	}
	// A bullet of references alone, as towncrier writes under "Misc", has no other text to show.
	if first && t.bare == "" && t.strength == weak {
		t.bare = p.text
	}
	p.trailer, p.own = t, t.strength
}

// annotateLoose finds the strong trailers of any other block. krel puts one even after code.
func (r *reader) annotateLoose(b *block) {
	for leaf := range b.leaves() {
		if leaf.trailer = r.findTrailer(leaf.text, false, false); leaf.trailer != nil {
			leaf.own, b.own = strong, strong
		}
	}
}
