package convention

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// headingNotes is the habit of giving each note a heading, with its explanation below, as Prettier does.
var headingNotes = Convention{Applies: isWrittenByHand, Rewrite: listHeadings}

func listHeadings(r *Release) {
	hasBullets := slices.ContainsFunc(r.Blocks, isList)
	var rewritten []*syntax.Block
	var open []*topic.Topic
	for i := 0; i < len(r.Blocks); i++ {
		b := r.Blocks[i]
		if b.Kind != syntax.Heading {
			rewritten = append(rewritten, b)
			continue
		}
		open = slices.DeleteFunc(open, func(t *topic.Topic) bool { return t.Level >= b.Level })
		parent := &topic.Topic{}
		if len(open) > 0 {
			parent = open[len(open)-1]
		}
		body := bodyOf(b, r.Blocks[i+1:])
		if !r.isNoteHeading(b, body, parent, hasBullets) {
			rewritten, open = append(rewritten, b), append(open, parent.Below(b.Text, r.Titles.Of(b.Plain), b.Level))
			continue
		}
		rewritten = append(rewritten, r.asNote(b, body))
		i += len(body)
	}
	r.Blocks = rewritten
}

// bodyOf returns the blocks up to the next heading that is not below h.
func bodyOf(h *syntax.Block, following []*syntax.Block) []*syntax.Block {
	end := slices.IndexFunc(following, func(b *syntax.Block) bool { return b.Kind == syntax.Heading && b.Level <= h.Level })
	if end < 0 {
		return following
	}
	return following[:end]
}

// isNoteHeading is true of a heading with a PR. Without one, it needs a body of prose, and must stand under a kind
// or in a release that has no other notes.
func (r *Release) isNoteHeading(h *syntax.Block, body []*syntax.Block, parent *topic.Topic, hasBullets bool) bool {
	own := r.Titles.Of(h.Plain)
	if parent.Role != topic.Changes || own.Role != topic.Changes || advisoryName.MatchString(h.Plain) {
		return false
	}
	hasNotesBelow := slices.ContainsFunc(body, func(b *syntax.Block) bool {
		return b.Kind == syntax.Heading && r.Marks.EndsWithNumber(b.Text)
	})
	if r.Marks.EndsWithNumber(h.Text) {
		return !hasNotesBelow
	}
	isProse := len(body) > 0 && !slices.ContainsFunc(body, func(b *syntax.Block) bool {
		return b.Kind == syntax.List || b.Kind == syntax.Heading
	})
	isPhrase := own.IsZero() && strings.Contains(own.Phrase, " ") && !heading.IsGeneric(own.Phrase)
	if !isProse || !isPhrase || heading.Parse(h.Plain) != nil {
		return false
	}
	underKind := !parent.IsZero() && !parent.Dependencies
	return underKind || !hasBullets && kinds.OpensChange(h.Plain)
}

var advisoryName = regexp.MustCompile(`^\[?(CVE|GHSA)-`)

func (r *Release) asNote(h *syntax.Block, body []*syntax.Block) *syntax.Block {
	r.Anchors = append(r.Anchors, h.Anchors...)
	bullet := (&syntax.Block{Text: h.Text, File: h.File, Line: h.Line}).AsItem()
	for _, b := range body {
		if b.Kind == syntax.Heading {
			r.Anchors = append(r.Anchors, b.Anchors...)
			b.Kind, b.Text = syntax.Paragraph, "**"+b.Text+"**"
		}
		b.Gap = true
		bullet.Children = append(bullet.Children, b)
	}
	r.Marks.SearchTitle(bullet)
	return listOf([]*syntax.Block{bullet})
}
