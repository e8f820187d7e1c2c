package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// isPost reports whether a whole document is one post: it has a day, in its name or in its front matter, and no version.
func (r *reader) isPost(document syntax.Document) bool {
	name := r.in.Post
	if !name.Possible || document.Version != "" {
		return false
	}
	// Under a dated name, "Deno 2.0" is the subject of a post, and only "Widget 2.0.0" a release.
	namesVersion := func(h *heading.Release) bool {
		return h != nil && !h.ByDate && !h.Wordy && (name.Day == "" || h.IsSure() || h.HasFullVersion())
	}
	hasDay := name.Day != "" || r.in.Version == "" && dayIn(document.Date) != "" || dayIn(r.in.Version) != "" && document.Title != ""
	return hasDay && !namesVersion(heading.Parse(document.Title)) && !slices.ContainsFunc(document.Blocks, func(b *syntax.Block) bool {
		h := r.candidate(b)
		return namesVersion(h) && (b.Level == 1 || h.IsSure()) || h != nil && h.ByDate && r.in.Version == "" && name.Day == ""
	})
}

func dayIn(text string) string { return heading.DateIn(text).Day() }

// readPost reads a document as one release, whatever its headings say.
func (r *reader) readPost(blocks []*syntax.Block, document syntax.Document) {
	post, title := &chapter{blocks: blocks}, document.Title
	if len(blocks) > 0 && blocks[0].Kind == syntax.Heading && (blocks[0].Plain == title || title == "" && blocks[0].Level == 1) {
		post.heading, post.blocks, title = blocks[0], blocks[1:], blocks[0].Plain
	}
	// A post that announces a version has that version, and its date is its tag's.
	post.head = heading.Of(r.in.Version)
	if !r.in.Announces {
		day := cmp.Or(dayIn(document.Date), r.in.Post.Day, r.in.Version)
		match, _ := dates.Find(day)
		post.head = heading.Post(day, cmp.Or(title, r.in.Post.Title), heading.Date{Match: match, Text: day, Line: 1})
	} else if h := heading.Parse(title); h != nil && !h.Wordy {
		post.head.Title = h.Title
	} else {
		post.head.Title = title
	}
	r.result.Recognized, r.result.Title, r.isExcerpt = true, "", true
	r.readRelease(post)
}

// describe gives the only release of a document the summary and the cover of its front matter.
func (r *reader) describe(document syntax.Document) {
	if len(r.result.Drafts) != 1 || !r.isExcerpt {
		return
	}
	release := &r.result.Drafts[0].Release
	release.Summary, release.Image = strings.Join(strings.Fields(document.Summary), " "), document.Image
	addMedia(release, release.Image, r.in.Name)
}

// WithNotesOf returns the release of an entry that only links a post, with the notes of that post.
func (d *Draft) WithNotesOf(post *Draft) *Draft {
	joined := *d
	joined.notes, joined.conventions, joined.Evidence = post.notes, post.conventions, post.Evidence
	release, from := &joined.Release, post.Release
	release.Title, release.Summary, release.Image = cmp.Or(release.Title, from.Title), from.Summary, from.Image
	release.Media, release.Advisories = slices.Concat(release.Media, from.Media), from.Advisories
	release.Downloads, release.Dependencies, release.NotesAt = from.Downloads, from.Dependencies, from.NotesAt

	// The entry's anchors and its links stay, after the post's opening.
	opening := &notes.Section{}
	release.Sections = []*notes.Section{opening}
	for _, section := range from.Sections {
		if len(section.Path) > 0 {
			release.Sections = append(release.Sections, section)
		} else {
			opening.Prose = append(opening.Prose, section.Prose...)
		}
	}
	for _, section := range d.Release.Sections {
		opening.Prose, opening.Anchors = append(opening.Prose, section.Prose...), append(opening.Anchors, section.Anchors...)
	}
	return &joined
}
