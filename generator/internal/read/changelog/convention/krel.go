package convention

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// krel is the Kubernetes release tool. It ends every note with ([#1](…), [@ada](…)), wherever the note's own
// Markdown has left off: after code, or in text that has lost its indentation.
var krel = Convention{
	Applies:          isWrittenByKrel,
	CreditsEveryNote: true,
	Rewrite: func(r *Release) {
		for _, b := range r.Blocks {
			splitInLists(b, r.IsExcerpt)
		}
	},
	RewriteSection: rejoinUnindented,
	CutOrphans:     cutAfterTrailer,
}

func isWrittenByKrel(r *Release) bool {
	for leaf := range syntax.Leaves(r.Blocks) {
		if showsKrel(leaf) {
			return true
		}
	}
	return false
}

// showsKrel looks for krel's own headings, and for the link of an author that follows the link of a number.
func showsKrel(leaf *syntax.Block) bool {
	if leaf.Kind == syntax.Heading {
		return strings.HasPrefix(leaf.Plain, "Downloads for v") || leaf.Plain == "Changes by Kind"
	}
	for _, joint := range []string{"), [@", "),[ @"} {
		for before, rest, found := strings.Cut(leaf.Text, joint); found; before, rest, found = strings.Cut(rest, joint) {
			if scan.IsDigits(before[strings.LastIndexByte(before, '/')+1:]) {
				return true
			}
		}
	}
	return false
}

// splitInLists ends a bullet's paragraph at a trailer, where the lines after that cannot be more of the note:
// in an excerpt, or if they have a trailer too.
func splitInLists(list *syntax.Block, isExcerpt bool) {
	if list.Kind != syntax.List {
		return
	}
	for _, bullet := range list.Children {
		var split []*syntax.Block
		for _, b := range bullet.Children {
			splitInLists(b, isExcerpt)
			hasLines := b.Kind == syntax.Paragraph && strings.Contains(b.Text, "\n")
			if hasLines && (isExcerpt || credit.EndsNote(b.Text)) {
				split = append(split, splitAfterTrailers(b)...)
			} else {
				split = append(split, b)
			}
		}
		bullet.Children = split
	}
}

func splitAfterTrailers(p *syntax.Block) (pieces []*syntax.Block) {
	lines, start := strings.Split(p.Text, "\n"), 0
	for i, line := range lines {
		if i == len(lines)-1 || credit.EndsNote(line) && !strings.HasPrefix(lines[i+1], "(") {
			text := strings.Join(lines[start:i+1], "\n")
			pieces = append(pieces, &syntax.Block{Text: text, File: p.File, Line: p.Line + start, Gap: p.Gap || start > 0})
			start = i + 1
		}
	}
	return pieces
}

// rejoinUnindented gives a bullet that lacks its trailer the unindented blocks after it, up to the one that has it.
func rejoinUnindented(r *Release, s Section) []*syntax.Block {
	kept := make([]*syntax.Block, 0, len(s.Blocks))
	var unfinished *syntax.Block
	afterList := 0
	for _, b := range s.Blocks {
		kept = append(kept, b)
		if b.Kind == syntax.List {
			unfinished, afterList = b.Children[len(b.Children)-1], len(kept)
			if r.Marks.Strength(unfinished) == credit.Strong {
				unfinished = nil
			}
			continue
		}
		r.Marks.SearchLoose(b)
		if unfinished != nil && r.Marks.Strength(b) == credit.Strong {
			unfinished.Children = append(unfinished.Children, kept[afterList:]...)
			kept, unfinished = kept[:afterList], nil
		}
	}
	return kept
}

// cutAfterTrailer removes from a bullet what follows its trailer after a blank line.
func cutAfterTrailer(r *Release, bullet *syntax.Block) (orphans []*syntax.Block) {
	var closed *credit.Trailer
	var cut func(parent *syntax.Block)
	cut = func(parent *syntax.Block) {
		for i, child := range parent.Children {
			if closed != nil && (len(orphans) > 0 || isOrphan(r, child, closed)) {
				orphans, parent.Children = append(orphans, parent.Children[i:]...), parent.Children[:i]
				return
			}
			if closed = r.Marks.Trailer(child); closed != nil && !closed.Closes {
				closed = nil
			}
			cut(child)
		}
	}
	cut(bullet)
	return orphans
}

// isOrphan decides about the block that follows a closed text. Nested notes are none. In a whole changelog, people
// also add details by hand, so there only what cannot be such an addition is one.
func isOrphan(r *Release, next *syntax.Block, closed *credit.Trailer) bool {
	isBullets := next.Kind == syntax.List || next.Kind == syntax.Item
	if !next.Gap || isBullets && r.Marks.Strength(next) > credit.None {
		return false
	}
	if r.IsExcerpt && !strings.HasSuffix(closed.Bare, ":") {
		return true
	}
	own := r.Marks.Trailer(next)
	endsAnotherNote := own != nil && own.Closes && own.Bare != ""
	startsInMidSentence := next.Kind == syntax.Paragraph && scan.ContinuesSentence(next.Text)
	return endsAnotherNote || startsInMidSentence || closed.CutOff || len(closed.SIGs) > 0
}
