package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// builder fills one release.
type builder struct {
	*reader
	release *notes.Release
	// sections finds a section by its joined path, and counts holds the number of notes in each so far.
	sections map[string]*notes.Section
	counts   map[*notes.Section]int
	// pending is the prose that has gathered under pendingIn.
	pending   []*block
	pendingIn *topic
	// products holds, for a note under the name of a package, those names.
	products map[*notes.Note][]string
	// credited says that the release has krel's trailers, and listed that it has bullets outside digests and essays.
	credited, listed bool
}

// passage is the blocks from one heading to the next.
type passage struct {
	topic  *topic
	blocks []*block
	// advisory is the heading of the advisory that the blocks describe, if they do.
	advisory *block
	anchors  []string
}

func (r *reader) readRelease(c *chapter) {
	b := &builder{
		reader: r, release: r.newRelease(c),
		sections: map[string]*notes.Section{}, counts: map[*notes.Section]int{}, products: map[*notes.Note][]string{},
	}
	if len(c.blocks) > 0 && isHint(c.blocks[0], hintRelease) {
		b.readExported(c)
		return
	}
	blocks, date := c.blocks, c.head.date
	if len(blocks) > 0 && date.text == "" {
		var whole bool
		if date, whole = dateUnder(blocks[0]); whole {
			blocks = blocks[1:]
		} else if date.text != "" {
			dropDateBullet(blocks[0])
		} else if len(blocks) > 1 && isBadges(blocks[0]) {
			date, _ = dateUnder(blocks[1])
		}
	}
	passages := b.passages(c, blocks)
	b.survey(passages)
	for _, p := range passages {
		b.readPassage(p)
	}
	b.flush()
	if !r.repository.IsGitLab() {
		retypeBreaking(b.release.Notes)
	}
	for _, release := range b.perProduct(c.head.names) {
		r.result.Releases = append(r.result.Releases, release)
		if date.text != "" {
			r.dated = append(r.dated, datedRelease{release, date})
		} else if release.Title != "" {
			r.titled = append(r.titled, release)
		}
	}
}

func (r *reader) newRelease(c *chapter) *notes.Release {
	h := c.head
	release := &notes.Release{
		Version: h.names[0].version, Aliases: h.aliases, Previous: h.previous, Title: h.title, Yanked: h.yanked, Upcoming: h.upcoming,
		Repository: r.repository.Address, Forge: r.repository.Forge(), Notes: []*notes.Note{}, Source: r.position(1),
	}
	if c.heading == nil {
		return release
	}
	release.Source.Line = c.heading.line
	for s := range spans(c.heading.text) {
		if s.isLink() && release.URL == "" && strings.HasPrefix(s.url, "http") && !strings.HasSuffix(c.heading.text[:s.start], "!") {
			release.URL, release.Previous = s.url, cmp.Or(h.previous, comparedWith(s.url, release.Version))
		}
	}
	return release
}

var tagVersion = regexp.MustCompile(`(?:^|[-/@_vV])(\d+\.\d.*)$`)

// comparedWith returns the older version of a link that compares it with this one.
func comparedWith(url, current string) string {
	link, ok := parseForgeLink(url)
	if !ok || link.sort != forgeCompare {
		return ""
	}
	tags, _, _ := strings.Cut(strings.ReplaceAll(link.id, "%40", "@"), "#")
	from, to, _ := strings.Cut(tags, "..")
	older, newer := tagVersion.FindStringSubmatch(from), tagVersion.FindStringSubmatch(strings.TrimPrefix(to, "."))
	if older == nil || newer == nil && current != notes.Unreleased || newer != nil && !sameVersion(newer[1], current) {
		return ""
	}
	v, _ := version.Parse(older[1])
	if now, ok := version.Parse(current); ok && version.Compare(v, now) >= 0 {
		return ""
	}
	return v.String()
}

// passages cuts a release at its headings.
func (b *builder) passages(c *chapter, blocks []*block) []*passage {
	stack := []*topic{{}}
	passages := []*passage{{topic: stack[0]}}
	if c.heading != nil {
		passages[0].anchors = c.heading.anchors
	}
	for i, current := range blocks {
		last := passages[len(passages)-1]
		if b.continuesAdvisory(last, current) {
			last.blocks = append(last.blocks, current)
			continue
		}
		if i+1 < len(blocks) {
			current = cmp.Or(b.asLabel(current, blocks[i+1]), current)
		}
		if current.kind != heading {
			if last.advisory != nil {
				last = &passage{topic: last.topic}
				passages = append(passages, last)
			}
			last.blocks = append(last.blocks, current)
			continue
		}
		// Angular's tables follow its breaking changes and deprecations, without a heading of that level between.
		tabled := i+1 < len(blocks) && isNoteTable(blocks[i+1])
		for len(stack) > 1 && (stack[len(stack)-1].level >= current.level || tabled) {
			stack = stack[:len(stack)-1]
		}
		next := b.startPassage(stack[len(stack)-1], current)
		if passages = append(passages, next); next.topic != stack[len(stack)-1] {
			stack = append(stack, next.topic)
		}
	}
	return passages
}

// startPassage reads a heading. One that only says what the release's fields do makes no section of its own.
func (b *builder) startPassage(parent *topic, h *block) *passage {
	p := &passage{topic: parent, anchors: h.anchors}
	if previous := previousOf(h.plain); previous != "" && (b.release.Previous == "" || b.release.Previous == previous) {
		b.release.Previous, b.result.Recognized = previous, true
		return p
	}
	if strings.Contains(h.plain, "-") && advisoryHeading.MatchString(h.plain) {
		p.advisory = h
		return p
	}
	if h.text == "" {
		return p
	}
	p.topic = b.below(parent, h.text, h.plain, h.level)
	switch {
	case b.restates(h):
		p.topic.level = labelLevel
	case previousOf(h.plain) != "":
		// A second list of changes, since an older release, has the same headings as the first.
		p.topic.level--
	}
	return p
}

// restates reports whether a heading is a second title of the release, which the sections after it do not belong to.
func (b *builder) restates(h *block) bool {
	again := b.candidate(h)
	return again != nil && again.title == "" && sameVersion(again.names[0].version, b.release.Version)
}

// survey finds the trailers, and what they say about the release as a whole.
func (b *builder) survey(passages []*passage) {
	for _, p := range passages {
		for _, current := range p.blocks {
			if current.kind == list && p.advisory == nil && !isDependencyList(current, p.topic) {
				b.annotate(current)
				b.credited = b.credited || b.krel && current.strength() == strong
				b.listed = b.listed || p.topic.role == changes
			}
		}
	}
}

// section returns the section of a path, and makes it and its parents if they are new.
func (b *builder) section(path []string) *notes.Section {
	key := strings.Join(path, "\n")
	section := b.sections[key]
	if section == nil {
		if len(path) > 1 {
			b.section(path[:len(path)-1])
		}
		section = &notes.Section{Path: slices.Clip(path)}
		b.sections[key] = section
		if len(path) == 0 {
			b.release.Sections = slices.Insert(b.release.Sections, 0, section)
		} else {
			b.release.Sections = append(b.release.Sections, section)
		}
	}
	return section
}

func (b *builder) addNote(note *notes.Note, under *topic) {
	b.flush()
	section := b.section(under.path)
	note.Section = section.Path
	b.counts[section]++
	b.release.Notes = append(b.release.Notes, note)
	if under.products != nil {
		b.products[note] = under.products
	}
}

// addProse gathers a block. Bullets that follow each other stay one list.
func (b *builder) addProse(current *block, under *topic) {
	if b.pendingIn != under {
		b.flush()
	}
	b.pending, b.pendingIn = append(b.pending, current), under
}

func (b *builder) flush() {
	if len(b.pending) == 0 {
		return
	}
	if text := proseText(b.pending); text != "" {
		section := b.section(b.pendingIn.path)
		section.Prose = append(section.Prose, notes.Prose{Text: text, After: b.counts[section], Source: b.position(b.pending[0].line)})
	}
	b.pending = nil
}

var foldTag = regexp.MustCompile(`(?i)</?(details|summary)\b[^<>]*>`)

// proseText writes blocks as Markdown. A fold that reaches beyond them, around notes or headings, is unfolded.
func proseText(blocks []*block) string {
	depth, balanced := 0, true
	for _, b := range blocks {
		if b.kind == rawHTML {
			depth += strings.Count(b.text, "<details") - strings.Count(b.text, "</details")
			balanced = balanced && depth >= 0
		}
	}
	for _, b := range blocks {
		if b.kind == rawHTML && (depth != 0 || !balanced) {
			b.text = strings.TrimSpace(foldTag.ReplaceAllString(b.text, ""))
		}
	}
	return markdown(blocks...)
}
