package markdown

import "slices"

// mostStrays is the number of headings at the level of their release that can still be exceptions.
const mostStrays = 3

// checkStrayHeadings reports a heading that stands like a release, in a file whose sections do not, and has notes.
// It may be a release whose version was not understood.
func (r *reader) checkStrayHeadings(chapters []*chapter) {
	type stray struct {
		heading *block
		within  string
	}
	var strays []stray
	uses := map[string]int{}
	for _, c := range chapters {
		for i, b := range c.blocks {
			if c.head == nil || b.kind != heading {
				continue
			}
			if uses[b.plain]++; b.level != c.heading.level {
				continue
			}
			own, within := r.titleOf(b.plain), c.head.names[0].version
			if !own.IsZero() || genericTitle.MatchString(own.phrase) || len(strays) == mostStrays {
				return
			}
			if i > 0 && own.role == changes && !r.tellsOf(b, within) && leadsToList(c.blocks[i+1:], b.level) {
				strays = append(strays, stray{b, within})
			}
		}
	}
	for _, s := range strays {
		// A heading that recurs is a section.
		if uses[s.heading.plain] == 1 && len(strays) < len(chapters) {
			r.report(codeStrayHeading, s.heading.line, "Give it a version, or make it a lower heading if it is a section.",
				"%q stands at the level of the releases but names none, so its notes are listed in %s", s.heading.plain, s.within)
		}
	}
}

// tellsOf reports whether a heading names a release again, or the one before it.
func (r *reader) tellsOf(b *block, release string) bool {
	again := r.candidate(b)
	return previousOf(b.plain) != "" || again != nil && sameVersion(again.names[0].version, release)
}

func leadsToList(blocks []*block, level int) bool {
	at := slices.IndexFunc(blocks, func(b *block) bool { return b.kind == list || b.kind == heading && b.level <= level })
	return at >= 0 && blocks[at].kind == list
}
