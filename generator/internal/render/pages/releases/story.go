package releases

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// The home page shows a release of up to longestStory notes whole, and of a longer one maxHighlights.
const (
	longestStory  = 25
	maxHighlights = 5
)

// Story shows a small release whole, but for what its page folds. Of a large one it shows the highlights.
func Story(c pages.Context, r *catalog.Release) view.Story {
	if len(forUsers(r)) > longestStory && !r.IsPost() {
		return Highlights(c, r)
	}
	b := builder{c}
	story, writer, root := view.Story{Release: b.ReleaseRow(r)}, &sectionWriter{builder: b, release: r}, b.outline(r)
	root.children = slices.DeleteFunc(root.children, func(h *heading) bool { return h.isFoldedClass() })
	story.Sections = writer.sections(root, 3)
	if announcement := b.Announcement(r); announcement != nil {
		story.Post, story.Announcement = r.IsPost(), withoutRepeats(r, *announcement, story.Sections)
	}
	if len(story.Sections) == 0 && len(r.Entries) > 0 {
		story.More = b.Link(b.Words.Count("all_notes", len(r.Entries)), r.Path())
	}
	return story
}

// Highlights shows the first sentences of the notes of a release that matter most.
func Highlights(c pages.Context, r *catalog.Release) view.Story {
	story, entries := view.Story{Release: c.ReleaseRow(r), Announcement: c.Announcement(r)}, forUsers(r)
	if len(entries) == 0 {
		return Story(c, r)
	}
	// Each rank gives two notes at most before the next has its turn, so that one long section does not take all.
	const perRank = 2
	type candidate struct {
		*catalog.Entry
		order int
	}
	candidates, taken := make([]candidate, len(entries)), map[int]int{}
	for i, entry := range entries {
		rank := rankOf(entry)
		candidates[i] = candidate{entry, rank}
		if taken[rank]++; taken[rank] > perRank && rank < rankFeature {
			candidates[i].order = rankOverflow
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return a.order - b.order })
	var list []*view.Note
	for _, chosen := range candidates[:min(len(candidates), maxHighlights)] {
		list = append(list, c.Notes.Highlight(chosen.Entry))
	}
	story.Sections = []view.Section{{Class: "highlights", Blocks: []view.Block{{Notes: list}}}}
	if story.More = c.Link(c.Words.Text("read_in_full"), r.Path()); len(list) < len(r.Entries) {
		story.More.Text = c.Words.Count("all_notes", len(r.Entries))
	}
	return story
}

func forUsers(r *catalog.Release) []*catalog.Entry {
	return slices.DeleteFunc(slices.Clone(r.Entries), (*catalog.Entry).IsInternal)
}

// The ranks of highlights, most pressing first.
const (
	rankAction = iota
	rankSecurity
	rankFeature
	rankOverflow // the notes of the first two ranks that did not get their turn
	rankChange
	rankMinor
)

func rankOf(e *catalog.Entry) int {
	switch {
	case e.ActionRequired:
		return rankAction
	case e.IsSecurityFix():
		return rankSecurity
	case slices.Contains(e.Kinds, notes.KindFeature):
		return rankFeature
	case isMinor(e) && !slices.Contains(e.Kinds, notes.KindBug):
		return rankMinor
	}
	return rankChange
}
