package markdown

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// chapter is a release's share of a document, or what stands outside the releases.
type chapter struct {
	// head is nil outside the releases.
	head    *releaseHeading
	heading *block
	blocks  []*block
}

// outliner cuts a document at the headings that start releases.
type outliner struct {
	*reader
	candidates map[*block]*releaseHeading
	chapters   []*chapter
	// latest is the last release so far, and open the levels of the headings that are open in it.
	latest *chapter
	open   []int
}

// outline returns the chapters of a document. The first is what stands before the first release.
func (r *reader) outline(blocks []*block) []*chapter {
	if r.in.Body {
		return []*chapter{{blocks: blocks}}
	}
	blocks = r.liftVersionBullets(blocks)
	o := &outliner{reader: r, candidates: r.findCandidates(blocks), chapters: []*chapter{{}}}
	for i, b := range blocks {
		switch {
		case b.kind != heading, o.isExported() && b.level > o.latest.heading.level:
		case i+1 < len(blocks) && isHint(blocks[i+1], hintRelease):
			o.latest = &chapter{head: exportedHeading(b.plain), heading: b}
			o.chapters = append(o.chapters, o.latest)
			continue
		case o.startsRelease(b, blocks[i+1:]):
			o.latest, o.open = &chapter{head: o.candidates[b], heading: b}, nil
			o.chapters = append(o.chapters, o.latest)
			continue
		case o.endsRelease(b, blocks[i+1:]):
			o.chapters = append(o.chapters, &chapter{})
		default:
			o.open = append(slices.DeleteFunc(o.open, func(level int) bool { return level >= b.level }), b.level)
		}
		last := o.chapters[len(o.chapters)-1]
		last.blocks = append(last.blocks, b)
	}
	r.nameProducts(o.chapters)
	r.checkStrayHeadings(o.chapters[1:])
	return o.chapters
}

func (o *outliner) isExported() bool {
	return o.latest != nil && len(o.latest.blocks) > 0 && isHint(o.latest.blocks[0], hintRelease)
}

// findCandidates parses the headings. A date alone names a release unless it stands below versions. Where no heading
// has a version, a line of text that is one stands for a heading.
func (r *reader) findCandidates(blocks []*block) map[*block]*releaseHeading {
	found := map[*block]*releaseHeading{}
	top := labelLevel
	for _, b := range blocks {
		h := r.candidate(b)
		if h == nil {
			continue
		}
		if found[b] = h; !h.byDate && h.names[0].version != notes.Unreleased && (h.isSure() || h.date.text != "") {
			top = min(top, b.level)
		}
	}
	addLoneNumbers(blocks, found)
	for i, b := range blocks {
		switch h := found[b]; {
		case h != nil && h.byDate && (r.in.Version != "" || b.level != top && top != labelLevel || i > 0 && found[blocks[i-1]] != nil && !found[blocks[i-1]].byDate):
			delete(found, b)
		case top == labelLevel && r.in.Version == "":
			if h := versionLine(b, blocks[i+1:]); h != nil {
				b.kind, b.level, b.plain, found[b] = heading, 1, plain(b.text), h
			}
		}
	}
	return found
}

// addLoneNumbers finds "widget 12" among headings such as "widget 0.11": a project that has dropped its dots.
func addLoneNumbers(blocks []*block, found map[*block]*releaseHeading) {
	levels := map[string]int{}
	for _, b := range blocks {
		if h := found[b]; h != nil && h.project != "" && !h.wordy {
			levels[h.project] = b.level
		}
	}
	for _, b := range blocks {
		project, rest, _ := strings.Cut(b.plain, " ")
		if b.kind != heading || found[b] != nil || levels[project] != b.level || rest == "" || !isDigits(rest[:1]) {
			continue
		}
		if h := parseReleaseHeading(project+" v"+rest, b.line); h != nil && !h.wordy {
			found[b] = h
		}
	}
}

func (r *reader) candidate(b *block) *releaseHeading {
	if b.kind != heading || r.notReleases[b.plain] {
		return nil
	}
	h := parseReleaseHeading(b.plain, b.line)
	r.notReleases[b.plain] = h == nil
	return h
}

func versionLine(b *block, following []*block) *releaseHeading {
	if b.kind != paragraph || len(b.text) > 200 || strings.Contains(b.text, "\n") || len(following) == 0 {
		return nil
	}
	if following[0].kind != list && !isBold(b.text) {
		return nil
	}
	if h := parseReleaseHeading(plain(b.text), b.line); h.isPlainVersion() {
		return h
	}
	return nil
}

func (o *outliner) startsRelease(b *block, following []*block) bool {
	h := o.candidates[b]
	switch {
	case h == nil:
		return false
	case h.date.text != "" && (h.project == "" || !h.wordy):
		return true
	case o.groups(b, following):
		return false
	case o.latest == nil:
		return h.isSure() || o.in.Version == "" && (h.project == "" || h.title == "" || !h.wordy) || sameVersion(h.names[0].version, o.in.Version)
	case b.level > o.latest.heading.level:
		// A version below a section is something that the section tells of.
		inSection := slices.ContainsFunc(o.open, func(level int) bool { return level > o.latest.heading.level && level < b.level })
		if !inSection && o.continuesProject(h) && strings.EqualFold(h.project, o.latest.head.project) {
			return true
		}
		// So is a lone number, as in "v8: a new engine".
		return !inSection && (!isDigits(h.names[0].version) || !strings.Contains(o.latest.head.names[0].version, ".")) && (h.isSure() || o.latest.head.names[0].version == notes.Unreleased && h.project == "" && strings.Count(h.names[0].version, ".") > 1)
	case h.isSure():
		return !o.isStrayNumber(h)
	}
	previous := o.latest.head
	if h.project != "" && !strings.EqualFold(h.project, previous.project) {
		sibling := !strings.Contains(h.project, " ") && strings.Count(h.names[0].version, ".") > 1 &&
			(previous.project != "" || !sameVersion(h.names[0].version, previous.names[0].version))
		return o.continuesProject(h) || !h.wordy && (sibling || previous.names[0].version == notes.Unreleased)
	}
	return h.names[0].version != notes.Unreleased && !sameVersion(h.names[0].version, previous.names[0].version)
}

// continuesProject reports whether a heading with a name, like the last release's, goes on down the same versions.
func (o *outliner) continuesProject(h *releaseHeading) bool {
	last := o.latest.head
	newer, _ := version.Parse(last.names[0].version)
	older, ok := version.Parse(h.names[0].version)
	return ok && h.project != "" && last.project != "" && !h.wordy && version.Compare(older, newer) < 0
}

// isStrayNumber reports whether a heading such as "v8" has no date and is far above the dated release before it.
func (o *outliner) isStrayNumber(h *releaseHeading) bool {
	major, _, dotted := strings.Cut(o.latest.head.names[0].version, ".")
	number := h.names[0].version
	return dotted && o.latest.head.date.text != "" && h.date.text == "" && isNumber(number) && isNumber(major) && atoi(number) > atoi(major)+1
}

// groups reports whether a heading such as "Widget 2.1" only gathers the releases below it.
func (o *outliner) groups(b *block, following []*block) bool {
	next := nextHeading(following)
	h, inner := o.candidates[b], o.candidates[next]
	if inner == nil || next.level <= b.level || !inner.isSure() && inner.date.text == "" {
		return false
	}
	outer, _ := version.Parse(h.names[0].version)
	v, _ := version.Parse(inner.names[0].version)
	return !h.isSure() || outer.String() == outer.Series() && outer.Series() == v.Series() && outer.String() != ""
}

var seriesHeading = regexp.MustCompile(`(?i)^\W*(version )?v?\d+(\.\d+)?(\.x)+\b`)

// endsRelease reports whether a heading stands above or between the releases, not in one.
func (o *outliner) endsRelease(b *block, following []*block) bool {
	if o.latest == nil || b.level > o.latest.heading.level {
		return false
	}
	if seriesHeading.MatchString(b.plain) {
		return true
	}
	next := nextHeading(following)
	return b.level < o.latest.heading.level && o.titleOf(b.plain).IsZero() && o.candidates[next] != nil && next.level > b.level
}

func nextHeading(blocks []*block) *block {
	if i := slices.IndexFunc(blocks, func(b *block) bool { return b.kind == heading }); i >= 0 {
		return blocks[i]
	}
	return nil
}
