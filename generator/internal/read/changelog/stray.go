package changelog

import (
	"slices"

	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
)

// maxStrays is the number of headings at the level of their release that can still be exceptions.
const maxStrays = 3

// checkStrayHeadings reports a heading that stands like a release, in a file whose sections do not, and has notes.
// It may be a release whose version was not understood.
func (r *reader) checkStrayHeadings(chapters []*chapter) {
	type stray struct {
		heading *syntax.Block
		within  string
	}
	var strays []stray
	uses := map[string]int{}
	for _, c := range chapters {
		for i, b := range c.blocks {
			if c.head == nil || b.Kind != syntax.Heading {
				continue
			}
			uses[b.Plain]++
			if b.Level != c.heading.Level {
				continue
			}
			own, within := r.titles.Of(b.Plain), c.head.Version()
			if !own.IsZero() || heading.IsGeneric(own.Phrase) || len(strays) == maxStrays {
				return
			}
			if i > 0 && own.Role == topic.Changes && !r.refersTo(b, within) && leadsToList(c.blocks[i+1:], b.Level) {
				strays = append(strays, stray{b, within})
			}
		}
	}
	for _, s := range strays {
		// A heading that recurs is a section.
		if uses[s.heading.Plain] == 1 && len(strays) < len(chapters) {
			r.report(codeStrayHeading, r.placeOf(s.heading), "Give it a version, or make it a lower heading if it is a section.",
				"%q stands at the level of the releases but names none, so its notes are listed in %s", s.heading.Plain, s.within)
		}
	}
}

// refersTo reports whether a heading names a release again, or the one before it.
func (r *reader) refersTo(b *syntax.Block, release string) bool {
	again := r.candidate(b)
	return heading.PreviousOf(b.Plain) != "" || again != nil && heading.SameVersion(again.Version(), release)
}

func leadsToList(blocks []*syntax.Block, level int) bool {
	at := slices.IndexFunc(blocks, func(b *syntax.Block) bool {
		return b.Kind == syntax.List || b.Kind == syntax.Heading && b.Level <= level
	})
	return at >= 0 && blocks[at].Kind == syntax.List
}
