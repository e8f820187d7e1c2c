package changelog

import (
	"cmp"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/changelog/convention"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

func exportedHeading(text string) *heading.Release {
	return cmp.Or(heading.Parse(text), heading.Of(""))
}

func fieldsOfHeading(h *heading.Release) annotation.ReleaseFields {
	v, _ := version.Parse(h.Version())
	date, _ := h.Date.Date(dates.Unknown)
	return annotation.ReleaseFields{
		Product: h.Names[0].Product, Version: h.Version(), Aliases: h.Aliases, Title: h.Title, Date: date,
		Prerelease: v.IsPrerelease(), Yanked: h.Yanked, Upcoming: h.Upcoming,
	}
}

// overlay returns value with the fields of an annotation's JSON, or unchanged with an error if that is broken.
func overlay[T any](r *reader, value T, data string, at *syntax.Block) T {
	value, err := annotation.Overlay(value, data)
	if err != nil {
		r.reportBadAnnotation(at, err)
	}
	return value
}

func (r *reader) reportBadAnnotation(at *syntax.Block, cause error) {
	r.report(codeBadAnnotation, r.placeOf(at), "Correct its JSON, or delete that.",
		"this annals comment cannot be read: %s", cause)
}

// readExported reads a release that annals wrote. Nothing is guessed here: a heading is a section and a bullet a note.
func (b *builder) readExported(c *chapter) {
	_, data := annotation.Parse(c.blocks[0].Text)
	fields := overlay(b.reader, fieldsOfHeading(c.head), data, c.blocks[0])
	if err := fields.Check(); err != nil {
		b.reportBadAnnotation(c.blocks[0], err)
		fields = fieldsOfHeading(c.head)
	}
	release := fields.Release()
	release.Source = b.draft.Release.Source
	b.draft.Release, b.draft.exported, b.draft.conventions = release, true, convention.OfExports()
	b.home = forge.Of(&release)
	under := &topic.Topic{}
	if c.heading != nil {
		b.section(nil).Anchors = c.heading.Anchors
	}
	for i, current := range c.blocks[1:] {
		// The heading in the line after a section's annotation only shows it.
		if current.Kind != syntax.Heading || current.Gap || !annotation.Is(c.blocks[i], annotation.Section) {
			under = b.readExportedBlock(current, under)
		}
	}
	b.flush()
	b.result.Drafts = append(b.result.Drafts, b.draft)
}

// readExportedBlock returns the topic of the next block.
func (b *builder) readExportedBlock(current *syntax.Block, under *topic.Topic) *topic.Topic {
	switch {
	case current.Kind == syntax.Heading:
		parents := under.Path[:min(len(under.Path), max(0, current.Level-annotation.SectionLevel))]
		under = b.titles.OfPath(parents).Below(current.Text, b.titles.Of(current.Plain), 0)
		section := b.section(under.Path)
		section.Anchors = append(section.Anchors, current.Anchors...)
	case current.Kind == syntax.Annotation:
		return b.readAnnotation(current, under)
	case current.Kind == syntax.List:
		for _, bullet := range current.Children {
			b.readExportedBullet(bullet, under)
		}
	case !b.readDownloads(current, under):
		b.addProse(current, under)
	}
	return under
}

func (b *builder) readAnnotation(current *syntax.Block, under *topic.Topic) *topic.Topic {
	b.flush()
	switch name, data := annotation.Parse(current.Text); name {
	case annotation.Section:
		under = b.titles.OfPath(overlay(b.reader, annotation.SectionFields{}, data, current).Path)
		b.section(under.Path)
	case annotation.Advisory:
		advisory := overlay(b.reader, ShownAdvisory(current.Children), data, current)
		advisory.Section, advisory.Source = b.section(under.Path).Path, b.position(current)
		b.draft.Release.Advisories = append(b.draft.Release.Advisories, advisory)
	default:
		b.addProse(current, under)
		b.flush()
	}
	return under
}

// ShownAdvisory reads the heading and the text of an exported advisory.
func ShownAdvisory(blocks []*syntax.Block) notes.Advisory {
	if len(blocks) == 0 || blocks[0].Kind != syntax.Heading {
		return notes.Advisory{Text: syntax.Markdown(blocks...)}
	}
	id, title, _ := strings.Cut(blocks[0].Text, ": ")
	return notes.Advisory{ID: id, Title: title, Text: syntax.Markdown(blocks[1:]...)}
}

func (b *builder) readExportedBullet(bullet *syntax.Block, under *topic.Topic) {
	data, annotated := cutAnnotation(bullet)
	if dependency, ok := parseDependency(bullet, under); ok && !annotated {
		b.addDependency(dependency, under)
		return
	}
	shown := b.shownNote(bullet, under, b.home)
	fields := overlay(b.reader, annotation.NoteFields{Note: *shown}, data, bullet)
	if fields.Shown != annotation.Checksum(shown.Text) {
		fields.Text = shown.Text
	}
	fields.ID, fields.Source = "", shown.Source
	b.addNote(&draftNote{Note: fields.Note}, under)
}

// cutAnnotation takes the annotation off a bullet. It is a last line, not a block, since a note may leave its code open.
func cutAnnotation(bullet *syntax.Block) (data string, found bool) {
	last := bullet.LastLeaf()
	start := strings.LastIndexByte(last.Text, '\n') + 1
	name, data := annotation.Parse(last.Text[start:])
	if name != annotation.Note {
		return "", false
	}
	last.Text = strings.TrimRight(last.Text[:start], "\n")
	if end := len(bullet.Children) - 1; last.Text == "" && last == bullet.Children[end] {
		bullet.Children = bullet.Children[:end]
	}
	return data, true
}

// shownNote reads what an exported bullet says in plain text.
func (r *reader) shownNote(bullet *syntax.Block, under *topic.Topic, repository forge.Repository) *notes.Note {
	text, marked := strings.CutPrefix(bullet.Opening(), annotation.ActionMark)
	if marked {
		bullet.Children[0].Text = text
	}
	marks := r.credits.NewMarks()
	if n := len(bullet.Children); n > 0 && bullet.Children[n-1].Kind == syntax.Paragraph {
		marks.SearchEnd(bullet.Children[n-1])
	}
	n := r.newNote(bullet, marks, under)
	n.ActionRequired = n.ActionRequired || marked
	r.result.Diagnostics = append(r.result.Diagnostics, n.resolveInto(&n.Note, r.credits, repository)...)
	return &n.Note
}
