package changelog

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// readStart reads what stands before the first heading of a release: a preface, or notes that no heading names.
func (r *reader) readStart(chapters []*chapter, document syntax.Document) {
	start := chapters[0]
	start.heading = r.takeTitle(start)
	holdsNotes := r.holdsNotes(start.blocks)
	if !r.isExcerpt && !holdsNotes {
		r.foldThemes(chapters)
		r.addPreface(start.blocks)
		return
	}
	if len(start.blocks) == 0 && r.in.Version == "" {
		return
	}
	start.head = r.headFromOutside(chapters[1:], document)
	if r.in.Body {
		r.takeBodyHeading(start)
	} else if start.heading != nil && r.isExcerpt && !heading.IsGeneric(r.titles.Of(start.heading.Plain).Phrase) {
		start.head.Title = start.heading.Plain
	}
	r.result.Recognized = holdsNotes || r.in.Body || document.Version != ""
	r.readRelease(start)
}

// takeBodyHeading reads the heading that a body starts with, if that names the body's own release.
func (r *reader) takeBodyHeading(body *chapter) {
	if len(body.blocks) == 0 {
		return
	}
	if h := r.candidate(body.blocks[0]); h != nil && len(h.Names) == 1 && heading.SameVersion(h.Version(), r.in.Version) {
		h.Names = body.head.Names
		body.head, body.heading, body.blocks = h, body.blocks[0], body.blocks[1:]
	}
}

// headFromOutside names the release of notes that stand under no heading of one.
func (r *reader) headFromOutside(others []*chapter, document syntax.Document) *heading.Release {
	head := heading.Of(r.in.Version)
	named := heading.Parse(cmp.Or(document.Version, document.Title))
	if named != nil && !named.ByDate && r.isExcerpt && !r.in.Body {
		head, named.Date.Line = named, 1
	}
	if document.Version != "" && r.isExcerpt && r.in.Post.Day != "" {
		head.Title = cmp.Or(head.Title, document.Title)
	}
	date := cmp.Or(document.Date, r.in.Post.Day)
	if match, found := dates.Find(date); found && r.isExcerpt {
		head.Date = heading.Date{Match: match, Text: date, Line: 1}
	}
	hasOwnHeading := func(c *chapter) bool { return c.head != nil && heading.SameVersion(c.head.Version(), r.in.Version) }
	if slices.ContainsFunc(others, hasOwnHeading) {
		head.Names[0].Version = ""
	}
	return head
}

var changelogTitle = regexp.MustCompile(`\b(change ?log|changes|history|news|releases|release notes)\b`)

// takeTitle removes the document's title from the start of the document, and returns it.
func (r *reader) takeTitle(start *chapter) *syntax.Block {
	var tops []*syntax.Block
	for _, b := range start.blocks {
		if b.Kind == syntax.Heading && b.Level == 1 {
			tops = append(tops, b)
		}
	}
	if r.in.Body || len(tops) == 0 {
		return nil
	}
	saysChangelog := func(b *syntax.Block) bool { return changelogTitle.MatchString(r.titles.Of(b.Plain).Phrase) }
	top := tops[0]
	if i := slices.IndexFunc(tops, saysChangelog); i >= 0 && !r.isExcerpt {
		top = tops[i]
	}
	isOneOfSeveral := top != start.blocks[0] || len(tops) > 1 && !saysChangelog(top)
	if r.isSectionTitle(top) || r.isExcerpt && isOneOfSeveral {
		return nil
	}
	r.result.Title = cmp.Or(r.result.Title, top.Plain)
	start.blocks = slices.DeleteFunc(start.blocks, func(b *syntax.Block) bool { return b == top })
	return top
}

func (r *reader) isSectionTitle(b *syntax.Block) bool {
	own := r.titles.Of(b.Plain)
	namesKind := !own.IsZero() && !heading.IsGeneric(own.Phrase)
	return namesKind || own.Role != topic.Changes || heading.PreviousOf(b.Plain) != ""
}

// holdsNotes reports whether blocks have a bullet with a PR, or a list under the name of a kind.
func (r *reader) holdsNotes(blocks []*syntax.Block) bool {
	enough := credit.Strong
	if r.isExcerpt {
		enough = credit.Weak
	}
	marks := r.credits.NewMarks()
	for i, b := range blocks {
		if b.Kind != syntax.List {
			continue
		}
		marks.SearchList(b)
		if marks.Strength(b) >= enough || i > 0 && r.namesKindOf(blocks[i-1], b) {
			return true
		}
	}
	return false
}

// namesKindOf reports whether a block is a heading or a label that gives the kind of the list after it.
func (r *reader) namesKindOf(b, list *syntax.Block) bool {
	title := cmp.Or(r.titles.AsLabel(b, list, true), b)
	return title.Kind == syntax.Heading && !r.titles.Of(title.Plain).IsZero()
}
