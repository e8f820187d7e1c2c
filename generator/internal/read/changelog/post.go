package changelog

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// decidePosts lets posts count only in a document that has more dates than versions. There "2026-12-10 - Boards 2.0" names
// no version, and a date under any heading makes that one a post. Among versions, "Security notice (2024-03-01)" is no release.
func (found candidates) decidePosts(blocks []*syntax.Block) {
	posts, balance := candidates{}, 0
	for i, b := range blocks {
		h := found[b]
		switch {
		case b.Kind != syntax.Heading:
		case h.IsPost() && seriesHeading.MatchString(h.Title):
			delete(found, b) // "4.5.x (2023-10-18)" links the notes of an older series
		case h != nil && h.ByDate:
			balance++
		case h != nil && !h.IsUnreleased() && (h.IsSure() || h.HasFullVersion() && !h.Wordy):
			balance--
		case h != nil && h.IsDated():
			posts[b], balance = heading.ParsePost(b.Plain, b.Line), balance-1
		case i+1 < len(blocks) && (h == nil || !h.IsUnreleased()):
			if posts[b] = postAbove(b, blocks[i+1]); h != nil {
				balance--
			} else if posts[b] != nil {
				balance++
			}
		}
	}
	if balance <= 0 {
		maps.DeleteFunc(found, func(_ *syntax.Block, h *heading.Release) bool { return h.IsPost() })
		return
	}
	for b, post := range posts {
		if post != nil {
			found[b] = post
		}
	}
}

// postAbove returns the post of a title that has nothing but a day in the line under it, or nil.
func postAbove(title, next *syntax.Block) *heading.Release {
	const maxDateLength = 60
	if next.Kind == syntax.List || len(next.Text) > maxDateLength {
		return nil
	}
	date, isOnlyDate := dateUnder(next)
	day, _ := date.Date(dates.Unknown)
	if !isOnlyDate || len(day) < len("2006-01-02") || changelogTitle.MatchString(strings.ToLower(title.Plain)) && title.Level == 1 {
		return nil
	}
	return heading.Post(day, title.Plain, heading.Date{}) // the release takes the date from that line
}

// dropPostsWithinVersions drops a heading such as "Update (2024-03-01)" that is a section of the version above it.
func (found candidates) dropPostsWithinVersions(blocks []*syntax.Block) {
	versionLevel := 0
	for _, b := range blocks {
		switch h := found[b]; {
		case h != nil && !h.ByDate:
			versionLevel = b.Level
		case h.IsPost() && versionLevel > 0 && b.Level > versionLevel:
			delete(found, b)
		case h != nil:
			versionLevel = 0
		}
	}
}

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
	return hasDay && !namesVersion(heading.Parse(document.Title, 0)) && !slices.ContainsFunc(document.Blocks, func(b *syntax.Block) bool {
		h := r.candidate(b)
		return namesVersion(h) && (b.Level == 1 || h.IsSure()) || h != nil && h.ByDate && r.in.Version == "" && name.Day == ""
	})
}

func dayIn(text string) string {
	match, found := dates.Find(text)
	if day, _ := match.Date(dates.Unknown); found && len(day) == len("2006-01-02") {
		return day
	}
	return ""
}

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
	} else if h := heading.Parse(title, 0); h != nil && !h.Wordy {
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
	for _, section := range slices.Concat(from.Sections, d.Release.Sections) {
		isOfPost := slices.Contains(from.Sections, section)
		if len(section.Path) > 0 && isOfPost {
			release.Sections = append(release.Sections, section)
			continue
		}
		opening.Prose = append(opening.Prose, section.Prose...)
		if !isOfPost {
			opening.Anchors = append(opening.Anchors, section.Anchors...)
		}
	}
	return &joined
}
