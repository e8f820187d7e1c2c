package markdown

import (
	"hash/crc32"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/dates"
	"github.com/annals/annals/generator/internal/forge"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// actionMark shows the flag of an exported note whose text and section do not.
const actionMark = "**Action required.** "

// releaseFields is what a hint may say about a release.
type releaseFields struct {
	Product    string   `json:"product,omitempty"`
	Version    string   `json:"version,omitempty"`
	Aliases    []string `json:"aliases,omitempty"`
	Title      string   `json:"title,omitempty"`
	Date       string   `json:"date,omitempty"`
	EndOfLife  string   `json:"end_of_life,omitempty"`
	Previous   string   `json:"previous,omitempty"`
	Prerelease bool     `json:"prerelease,omitempty"`
	Yanked     bool     `json:"yanked,omitempty"`
	Upcoming   bool     `json:"upcoming,omitempty"`
	Repository string   `json:"repository,omitempty"`
	Forge      string   `json:"forge,omitempty"`
	URL        string   `json:"url,omitempty"`
}

// noteFields is what a hint may say about a note.
type noteFields struct {
	notes.Note
	// Shown is the checksum of the text that the hint's own text replaces. An edited bullet keeps its new words.
	Shown uint32 `json:"shown,omitempty"`
}

type sectionFields struct {
	Path []string `json:"path"`
}

func exportedHeading(text string) *releaseHeading {
	if h := parseReleaseHeading(text, 0); h != nil {
		return h
	}
	return &releaseHeading{names: []name{{}}}
}

func fieldsOfHeading(h *releaseHeading) releaseFields {
	v, _ := version.Parse(h.names[0].version)
	date, _ := h.date.Date(dates.Unknown)
	return releaseFields{
		Product: h.names[0].product, Version: h.names[0].version, Aliases: h.aliases, Title: h.title, Date: date,
		Prerelease: v.IsPrerelease(), Yanked: h.yanked, Upcoming: h.upcoming,
	}
}

// flaw names a value that no source could have given.
func (f releaseFields) flaw() string {
	for _, v := range append([]string{f.Version, f.Previous}, f.Aliases...) {
		if v != "" && v != notes.Unreleased && !isVersion(v) {
			return v + " is no version"
		}
	}
	if f.Forge != "" && !slices.Contains(forge.Programs, f.Forge) {
		return f.Forge + " is no forge"
	}
	for _, date := range []string{f.Date, f.EndOfLife} {
		if parsed, _ := dates.Parse(date); parsed != date {
			return date + " is not of the form YYYY-MM-DD"
		}
	}
	return ""
}

// readExported reads a release that Write wrote. Nothing is guessed here: a heading is a section and a bullet a note.
func (b *builder) readExported(c *chapter) {
	defer func(repository forge.Repository, krel bool) { b.setRepository(repository); b.krel = krel }(b.repository, b.krel)
	_, data := parseHint(c.blocks[0].text)
	f := overlay(b.reader, fieldsOfHeading(c.head), data, c.blocks[0].line)
	if flaw := f.flaw(); flaw != "" {
		b.reportBadHint(c.blocks[0].line, flaw)
		f = fieldsOfHeading(c.head)
	}
	*b.release = notes.Release{
		Product: f.Product, Version: f.Version, Aliases: f.Aliases, Title: f.Title, Date: f.Date, EndOfLife: f.EndOfLife,
		Previous: f.Previous, Prerelease: f.Prerelease, Yanked: f.Yanked, Upcoming: f.Upcoming, Repository: f.Repository,
		Forge: f.Forge, URL: f.URL, Notes: b.release.Notes, Source: b.release.Source,
	}
	b.setRepository(forge.Of(b.release))
	b.krel = false
	under := &topic{}
	if c.heading != nil {
		b.section(nil).Anchors = c.heading.anchors
	}
	for i, current := range c.blocks[1:] {
		// The heading in the line after a section's hint only shows it.
		if current.kind != heading || current.gap || !isHint(c.blocks[i], hintSection) {
			under = b.readExportedBlock(current, under)
		}
	}
	b.flush()
	b.result.Releases = append(b.result.Releases, b.release)
}

// topicOf returns the topic of a section's path.
func (r *reader) topicOf(path []string) *topic {
	t := &topic{}
	for _, title := range path[:min(len(path), maxDepth+labelLevel)] {
		t = r.below(t, title, plain(title), 0)
	}
	return t
}

// readExportedBlock returns the topic of the next block.
func (b *builder) readExportedBlock(current *block, under *topic) *topic {
	switch {
	case current.kind == heading:
		parents := under.path[:min(len(under.path), max(0, current.level-sectionLevel))]
		under = b.below(b.topicOf(parents), current.text, current.plain, 0)
		section := b.section(under.path)
		section.Anchors = append(section.Anchors, current.anchors...)
	case current.kind == hint:
		return b.readHint(current, under)
	case current.kind == list:
		for _, bullet := range current.children {
			b.readExportedBullet(bullet, under)
		}
	case current.kind != paragraph || !b.readDownloads(current, under):
		b.addProse(current, under)
	}
	return under
}

func (b *builder) readHint(h *block, under *topic) *topic {
	b.flush()
	switch sort, data := parseHint(h.text); sort {
	case hintSection:
		under = b.topicOf(overlay(b.reader, sectionFields{}, data, h.line).Path)
		b.section(under.path)
	case hintAdvisory:
		advisory := overlay(b.reader, shownAdvisory(h.children), data, h.line)
		advisory.Section, advisory.Source = b.section(under.path).Path, b.position(h.line)
		b.release.Advisories = append(b.release.Advisories, advisory)
	default:
		b.addProse(h, under)
		b.flush()
	}
	return under
}

// shownAdvisory reads the heading and the text of an exported advisory.
func shownAdvisory(blocks []*block) notes.Advisory {
	if len(blocks) == 0 || blocks[0].kind != heading {
		return notes.Advisory{Text: markdown(blocks...)}
	}
	id, title, _ := strings.Cut(blocks[0].text, ": ")
	return notes.Advisory{ID: id, Title: title, Text: markdown(blocks[1:]...)}
}

func (b *builder) readExportedBullet(bullet *block, under *topic) {
	data, hinted := cutNoteHint(bullet)
	if dependency, ok := parseDependency(bullet, under); ok && !hinted {
		b.addDependency(dependency, under)
		return
	}
	shown := b.shownNote(bullet, under)
	f := overlay(b.reader, noteFields{Note: *shown}, data, bullet.line)
	if f.Shown != checksum(shown.Text) {
		f.Text = shown.Text
	}
	f.ID, f.Source = "", shown.Source
	b.addNote(&f.Note, under)
}

// cutNoteHint takes the hint off a bullet. It is a last line, not a block, since a note may leave its code open.
func cutNoteHint(bullet *block) (data string, found bool) {
	last := bullet.lastLeaf()
	start := strings.LastIndexByte(last.text, '\n') + 1
	sort, data := parseHint(last.text[start:])
	if sort != hintNote {
		return "", false
	}
	if last.text = strings.TrimRight(last.text[:start], "\n"); last.text == "" && last == bullet.children[len(bullet.children)-1] {
		bullet.children = bullet.children[:len(bullet.children)-1]
	}
	return data, true
}

// shownNote reads what an exported bullet says in plain text.
func (r *reader) shownNote(bullet *block, under *topic) *notes.Note {
	text, marked := strings.CutPrefix(bullet.opening(), actionMark)
	if marked {
		bullet.children[0].text = text
	}
	if n := len(bullet.children); n > 0 && bullet.children[n-1].kind == paragraph {
		last := bullet.children[n-1]
		last.trailer = r.findTrailer(last.text, false, true)
	}
	note := r.newNote(bullet, under)
	note.ActionRequired = note.ActionRequired || marked
	return note
}

func checksum(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) | 1 }
