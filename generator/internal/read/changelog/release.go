package changelog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/changelog/convention"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// builder fills one release.
type builder struct {
	*reader
	draft *Draft
	// rules are the release's conventions, and marks its trailers.
	rules *convention.Release
	marks *credit.Marks
	// home is the repository as far as this release alone shows it. A bullet that links one of its PRs is a note in any section.
	home forge.Repository
	// sections finds a section by its joined path, and counts holds the number of notes in each so far.
	sections map[string]*notes.Section
	counts   map[*notes.Section]int
	// pending is the prose that has gathered under pendingIn.
	pending   []*syntax.Block
	pendingIn *topic.Topic
	// allCredited says that every note is expected to have a PR, since a tool wrote them and some have.
	allCredited bool
}

func (r *reader) newBuilder(c *chapter) *builder {
	return &builder{
		reader:   r,
		draft:    r.newDraft(c),
		marks:    r.credits.NewMarks(),
		sections: map[string]*notes.Section{},
		counts:   map[*notes.Section]int{},
	}
}

func (r *reader) readRelease(c *chapter) {
	b := r.newBuilder(c)
	r.result.Evidence.Add(b.draft.Evidence)
	if c.isExported() {
		b.readExported(c)
		return
	}
	r.findMedia(&b.draft.Release, c.blocks)
	b.home = r.in.FindRepository(b.draft.Evidence)
	date, blocks := takeDate(c)
	blocks = b.takeStatus(blocks)
	b.draft.Release.NotesAt = linkToNotes(blocks)
	b.rules = &convention.Release{
		Blocks: blocks, Marks: b.marks, Titles: r.titles,
		IsExcerpt: r.isExcerpt, IsPost: b.draft.Release.IsPost(), IsOnlyLink: b.draft.Release.NotesAt != "",
	}
	b.draft.conventions = b.rules.Decide()
	b.rules.Rewrite()
	passages := b.passages(c.heading, b.rules.Blocks)
	b.survey(passages)
	for i, p := range passages {
		hasSubsections := i+1 < len(passages) && len(passages[i+1].topic.Path) > len(p.topic.Path)
		b.readPassage(p, hasSubsections)
	}
	b.flush()
	b.flagByTitle()
	for _, draft := range b.perProduct(c.head.Names) {
		r.result.Drafts = append(r.result.Drafts, draft)
		if date.Text != "" {
			r.dated = append(r.dated, datedRelease{draft, date})
		} else if draft.Release.Title != "" {
			r.titled = append(r.titled, draft)
		}
	}
}

// takeStatus reads an "Unreleased" that stands under the heading in place of a date.
func (b *builder) takeStatus(blocks []*syntax.Block) []*syntax.Block {
	release := &b.draft.Release
	isLine := len(blocks) > 0 && blocks[0].Kind == syntax.Paragraph && len(blocks[0].Text) <= maxVersionLineLength
	if !isLine || release.Version == notes.Unreleased || !heading.SaysUpcoming(syntax.Plain(blocks[0].Text)) {
		return blocks
	}
	release.Upcoming = true
	return blocks[1:]
}

func (r *reader) newDraft(c *chapter) *Draft {
	h, title := c.head, cmp.Or(c.heading, &syntax.Block{Line: 1})
	d := &Draft{
		Release: notes.Release{
			Version: h.Version(), Aliases: h.Aliases, Previous: h.Previous, Title: h.Title, Yanked: h.Yanked,
			Upcoming: h.Upcoming || title.Fact == syntax.StartsUpcoming, URL: firstURL(title.Text), Source: r.position(title),
		},
		trackers: r.in.Trackers,
		at:       r.placeOf(title),
	}
	d.Release.Previous = cmp.Or(h.Previous, comparedWith(d.Release.URL, h.Version()))
	d.Evidence.ReadBlocks(title)
	d.Evidence.ReadBlocks(c.blocks...)
	return d
}

// firstURL returns the first URL that a text links, other than a picture's.
func firstURL(text string) string {
	for s := range syntax.Spans(text) {
		if strings.HasPrefix(s.URL, "http") && !strings.HasSuffix(text[:s.Start], "!") {
			return s.URL
		}
	}
	return ""
}

// section returns the section of a path, and makes it and its parents if they are new.
func (b *builder) section(path []string) *notes.Section {
	key := strings.Join(path, "\n")
	section := b.sections[key]
	if section != nil {
		return section
	}
	if len(path) > 1 {
		b.section(path[:len(path)-1])
	}
	section = &notes.Section{Path: slices.Clip(path)}
	b.sections[key] = section
	if release := &b.draft.Release; len(path) == 0 {
		release.Sections = slices.Insert(release.Sections, 0, section)
	} else {
		release.Sections = append(release.Sections, section)
	}
	return section
}

func (b *builder) addNote(note *draftNote, under *topic.Topic) {
	b.flush()
	section := b.section(under.Path)
	note.Section = section.Path
	b.counts[section]++
	b.draft.notes = append(b.draft.notes, note)
}
