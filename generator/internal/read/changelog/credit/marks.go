package credit

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// Marks holds the trailers of some blocks.
type Marks struct {
	reader   *Reader
	trailers map[*syntax.Block]*Trailer
	searched map[*syntax.Block]bool
}

// NewMarks returns marks that know no trailer yet.
func (r *Reader) NewMarks() *Marks {
	return &Marks{reader: r, trailers: map[*syntax.Block]*Trailer{}, searched: map[*syntax.Block]bool{}}
}

// Trailer returns that of a block of text, or nil.
func (m *Marks) Trailer(leaf *syntax.Block) *Trailer { return m.trailers[leaf] }

// Strength is that of the strongest trailer in or below a block.
func (m *Marks) Strength(b *syntax.Block) Strength {
	if t := m.trailers[b]; t != nil {
		return t.Strength
	}
	strongest := None
	for _, child := range b.Children {
		if strongest = max(strongest, m.Strength(child)); strongest == Strong {
			break
		}
	}
	return strongest
}

// Split returns the strength of a block's own text, and that of the bullets below it.
func (m *Marks) Split(b *syntax.Block) (own, nested Strength) {
	if b.IsLeaf() {
		return m.Strength(b), None
	}
	for _, child := range b.Children {
		if child.Kind == syntax.List || child.Kind == syntax.Item {
			nested = max(nested, m.Strength(child))
		} else {
			own = max(own, m.Strength(child))
		}
	}
	return own, nested
}

// SearchList finds the trailers in a list, once.
func (m *Marks) SearchList(list *syntax.Block) {
	if m.searched[list] {
		return
	}
	m.searched[list] = true
	for _, bullet := range list.Children {
		if !m.searched[bullet] {
			m.searchBullet(bullet)
		}
	}
}

// searchBullet looks for a weak trailer only where conventions put one: in the first paragraph and in the last.
func (m *Marks) searchBullet(bullet *syntax.Block) {
	found := false
	for i, child := range bullet.Children {
		isFirst, isLast := i == 0, i == len(bullet.Children)-1
		switch {
		case child.Kind == syntax.List:
			m.SearchList(child)
			continue
		case child.Kind == syntax.Paragraph && (isFirst || isLast && !found):
			m.set(child, m.reader.paragraphTrailer(child.Text, isFirst))
		default:
			m.SearchLoose(child)
		}
		found = found || m.Strength(child) > None
	}
}

// SearchLoose finds the strong trailers of any other block. krel puts one even after code.
func (m *Marks) SearchLoose(b *syntax.Block) {
	for leaf := range b.Leaves() {
		if strings.Contains(leaf.Text, "@") || strings.Contains(leaf.Text, "([#") {
			m.set(leaf, m.reader.FindTrailer(leaf.Text, Where{}))
		}
	}
}

// SearchEnd finds the trailer that a paragraph ends with.
func (m *Marks) SearchEnd(p *syntax.Block) {
	m.set(p, m.reader.FindTrailer(p.Text, Where{LastLine: true}))
}

func (m *Marks) set(leaf *syntax.Block, t *Trailer) {
	if t != nil {
		m.trailers[leaf] = t
	}
}

func (r *Reader) paragraphTrailer(text string, isFirst bool) *Trailer {
	// A formatter may have wrapped the opening of changesets, whose first line then looks like a trailer.
	isWrappedOpening := strings.HasPrefix(text, "[") && strings.Contains(text, "\nThanks")
	t := r.FindTrailer(text, Where{FirstLine: isFirst && !isWrappedOpening, LastLine: true})
	if !isFirst || t != nil && t.Strength == Strong {
		return t
	}
	rest := text
	if t != nil && t.Bare != "" {
		rest = t.Bare
	}
	if opening := r.findOpening(rest); opening != nil {
		if t != nil {
			opening.add(t)
		}
		t = opening
	}
	// A bullet of references alone, as towncrier writes under "Misc", has no other text to show.
	if t != nil && t.Bare == "" && t.Strength == Weak {
		t.Bare = text
	}
	return t
}

// NamesPR reports whether a block has a PR in a trailer, or links one of a repository.
func (m *Marks) NamesPR(b *syntax.Block, repository forge.Repository) bool {
	isPR := func(named mention) bool { return named.in(repository).Type == notes.RefPR }
	for leaf := range b.Leaves() {
		if t := m.trailers[leaf]; t != nil && slices.ContainsFunc(t.mentions, isPR) {
			return true
		}
		for s := range syntax.Spans(leaf.Text) {
			if link, ok := forge.ParseLink(s.URL); ok && link.Sort == notes.RefPR && repository.IsNamed(link.Name) {
				return true
			}
		}
	}
	return false
}

// SearchTitle finds the trailer of a bullet's first paragraph, and takes all that follows for its explanation.
func (m *Marks) SearchTitle(bullet *syntax.Block) {
	m.searched[bullet] = true
	m.set(bullet.Children[0], m.reader.paragraphTrailer(bullet.Children[0].Text, true))
}

// EndsWithNumber reports whether a text says something, and then ends with a trailer that has a PR or an issue.
func (m *Marks) EndsWithNumber(text string) bool {
	t := m.reader.FindTrailer(text, Where{LastLine: true})
	return t != nil && t.Bare != "" && slices.ContainsFunc(t.mentions, mention.isNumbered)
}
