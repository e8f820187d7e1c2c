package markdown

import (
	"slices"
	"strings"
)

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
	if r.krel {
		bullet.children = r.splitAfterTrailers(bullet.children)
	}
	last := len(bullet.children) - 1
	for i, child := range bullet.children {
		switch {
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
		if t != nil && t.bare != "" {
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
		if !strings.Contains(leaf.text, "@") && !strings.Contains(leaf.text, "([#") {
			continue
		}
		if leaf.trailer = r.findTrailer(leaf.text, false, false); leaf.trailer != nil {
			leaf.own, b.own = strong, strong
		}
	}
}

// endsLikeTrailer is a quick test for a line that ends with krel's trailer.
func endsLikeTrailer(line string) bool {
	return (strings.HasSuffix(line, "))") || strings.HasSuffix(line, "]")) && strings.Contains(line, "), [@")
}

// splitAfterTrailers ends a paragraph at krel's trailer, where the lines after that cannot be more of the note:
// in a fragment, or if they have a trailer too.
func (r *reader) splitAfterTrailers(blocks []*block) []*block {
	if !slices.ContainsFunc(blocks, func(b *block) bool { return b.kind == paragraph && strings.Contains(b.text, "\n") }) {
		return blocks
	}
	var split []*block
	for _, b := range blocks {
		if b.kind != paragraph || !r.fragment && !endsLikeTrailer(b.text) {
			split = append(split, b)
			continue
		}
		lines, start, line, gap := strings.Split(b.text, "\n"), 0, b.line, b.gap
		for i := range lines {
			if i == len(lines)-1 || endsLikeTrailer(lines[i]) && !strings.HasPrefix(lines[i+1], "(") {
				split = append(split, &block{text: strings.Join(lines[start:i+1], "\n"), line: line + start, gap: gap})
				start, gap = i+1, true
			}
		}
	}
	return split
}
