package releases

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/view"
)

// A release of more notes than longestStory shows only storyExcerpt of them on the home page.
const (
	longestStory = 25
	storyExcerpt = 8
)

// Story shows a small release whole, but for what is folded, and of a large one its first notes.
func Story(c pages.Context, r *catalog.Release) view.Story {
	b := builder{c}
	story, writer, root := view.Story{Release: b.ReleaseRow(r)}, &sectionWriter{builder: b, release: r}, b.outline(r)
	root.children = slices.DeleteFunc(root.children, func(h *heading) bool { return h.class == dependenciesClass || h.class == downloadsClass })
	if len(r.Entries) > longestStory {
		excerpt := &heading{}
		root.walk(plainClass, func(h *heading, _ string) { excerpt.entries = append(excerpt.entries, h.entries...) })
		excerpt.entries = slices.DeleteFunc(excerpt.entries, func(e *catalog.Entry) bool { return e == nil })[:storyExcerpt]
		root, story.More = excerpt, b.Link(b.Words.Count("all_notes", len(r.Entries)), r.Path())
	}
	story.Sections = writer.sections(root, 3)
	return story
}
