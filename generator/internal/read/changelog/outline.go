package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/version"
)

// chapter is a release's share of a document, or what stands outside the releases.
type chapter struct {
	// head is nil outside the releases.
	head    *heading.Release
	heading *syntax.Block
	blocks  []*syntax.Block
}

// isExported reports whether annals itself wrote the release.
func (c *chapter) isExported() bool { return startsExport(c.blocks) }

func startsExport(blocks []*syntax.Block) bool {
	return len(blocks) > 0 && annotation.Is(blocks[0], annotation.Release)
}

// outliner cuts a document at the headings that start releases.
type outliner struct {
	*reader
	candidates candidates
	chapters   []*chapter
	// latest is the last release so far, and open the levels of the headings that are open in it.
	latest *chapter
	open   []int
}

// outline returns the chapters of a document. The first is what stands before the first release.
func (r *reader) outline(blocks []*syntax.Block) []*chapter {
	if r.in.Body {
		return []*chapter{{blocks: blocks}}
	}
	blocks = r.liftVersionLines(blocks)
	o := &outliner{reader: r, candidates: r.findCandidates(blocks), chapters: []*chapter{{}}}
	for i, b := range blocks {
		following := blocks[i+1:]
		switch {
		case b.Kind != syntax.Heading, o.isInExport(b):
		case startsExport(following):
			o.start(exportedHeading(b.Plain), b)
			continue
		case o.startsRelease(b, following):
			o.start(o.candidates[b], b)
			continue
		case o.endsRelease(b, following):
			o.chapters = append(o.chapters, &chapter{})
		default:
			o.open = append(slices.DeleteFunc(o.open, func(level int) bool { return level >= b.Level }), b.Level)
		}
		last := o.chapters[len(o.chapters)-1]
		last.blocks = append(last.blocks, b)
	}
	o.chapters = foldSeriesTitle(o.chapters)
	r.nameProducts(o.chapters)
	r.checkStrayHeadings(o.chapters[1:])
	return o.chapters
}

func (o *outliner) start(head *heading.Release, b *syntax.Block) {
	o.latest, o.open = &chapter{head: head, heading: b}, nil
	o.chapters = append(o.chapters, o.latest)
}

func (o *outliner) isInExport(b *syntax.Block) bool {
	return o.latest != nil && o.latest.isExported() && b.Level > o.latest.heading.Level
}

func (o *outliner) startsRelease(b *syntax.Block, following []*syntax.Block) bool {
	h := o.candidates[b]
	switch {
	case h == nil, o.restatesLatest(h, b.Level):
		return false
	case b.StartsRelease():
		return true
	case h.IsDated() && (h.Project == "" || !h.Wordy):
		return true
	case o.gathers(b, following):
		return false
	case o.latest == nil:
		return o.startsFirst(h)
	case b.Level > o.latest.heading.Level:
		// A release may well have a part for each of its pre-releases.
		isOwnPart := heading.SameVersion(heading.FinalOf(h.Version()), o.latest.head.Version())
		return o.startsBelow(h, b.Level) || !isOwnPart && o.isNextInOrder(h, following)
	}
	return o.startsBeside(h) || o.isNextInOrder(h, following)
}

// restatesLatest is true of "### Changes in 1.2.0" under "## 1.2.0".
func (o *outliner) restatesLatest(h *heading.Release, level int) bool {
	if o.latest == nil || level <= o.latest.heading.Level {
		return false
	}
	last := o.latest.head
	return slices.Equal(h.Names, last.Names) && h.Project == last.Project && (last.IsDated() || !h.IsDated())
}

// startsFirst decides about the first candidate. "Widget 1.2 in brief" is none, and in a file named for its release
// neither is "Go 1.21".
func (o *outliner) startsFirst(h *heading.Release) bool {
	if h.IsSure() || heading.SameVersion(h.Version(), o.in.Version) {
		return true
	}
	isSentence := h.Project != "" && h.Title != "" && h.Wordy
	return o.in.Version == "" && !isSentence
}

// startsBelow decides about a heading of a lower level than the latest release's.
func (o *outliner) startsBelow(h *heading.Release, level int) bool {
	last := o.latest.head
	// A version below a section is something that the section describes.
	if slices.ContainsFunc(o.open, func(open int) bool { return o.latest.heading.Level < open && open < level }) {
		return false
	}
	if o.continuesProject(h) && strings.EqualFold(h.Project, last.Project) {
		return true
	}
	// So is a lone number, as in "v8: a new engine".
	if scan.IsDigits(h.Version()) && strings.Contains(last.Version(), ".") {
		return false
	}
	return h.IsSure() || last.IsUnreleased() && h.Project == "" && h.HasFullVersion()
}

// isNextInOrder reports whether a version lies between the latest release's and the next one in the file. It is then
// a release wherever it stands, as under "Older versions": the version of a dependency would hardly fit there.
func (o *outliner) isNextInOrder(h *heading.Release, following []*syntax.Block) bool {
	if h.Wordy || !strings.Contains(h.Version(), ".") || !heading.IsLower(h.Version(), o.latest.head.Version()) {
		return false
	}
	at := slices.IndexFunc(following, func(b *syntax.Block) bool { return o.candidates[b] != nil })
	if at < 0 {
		return h.IsSure()
	}
	next := o.candidates[following[at]]
	return (h.IsSure() || h.Project == next.Project) && heading.IsLower(next.Version(), h.Version())
}

// startsBeside decides about a heading of the latest release's level, or of a higher one.
func (o *outliner) startsBeside(h *heading.Release) bool {
	last := o.latest.head
	repeatsVersion := heading.SameVersion(h.Version(), last.Version())
	switch {
	case h.IsSure():
		return !o.isStrayNumber(h)
	case h.Project == "" || strings.EqualFold(h.Project, last.Project):
		return !h.IsUnreleased() && !repeatsVersion
	case h.Wordy:
		return false
	}
	isPackage := !strings.Contains(h.Project, " ") && h.HasFullVersion()
	isSecondTitle := last.Project == "" && repeatsVersion
	return o.continuesProject(h) || last.IsUnreleased() || last.ByDate && !strings.Contains(h.Project, " ") || isPackage && !isSecondTitle
}

// continuesProject reports whether a heading with a name, like the last release's, goes on down the same versions.
func (o *outliner) continuesProject(h *heading.Release) bool {
	last := o.latest.head
	return h.Project != "" && last.Project != "" && !h.Wordy && heading.IsLower(h.Version(), last.Version())
}

// isStrayNumber reports whether a heading such as "v8" has no date and is far above the dated release before it.
func (o *outliner) isStrayNumber(h *heading.Release) bool {
	last := o.latest.head
	major, _, dotted := strings.Cut(last.Version(), ".")
	isFarAbove := scan.IsNumber(h.Version()) && scan.IsNumber(major) && scan.Number(h.Version()) > scan.Number(major)+1
	return dotted && isFarAbove && last.IsDated() && !h.IsDated()
}

// gathers reports whether a heading such as "Widget 2.1" only gathers the releases below it.
func (o *outliner) gathers(b *syntax.Block, following []*syntax.Block) bool {
	next := nextHeading(following)
	h, inner := o.candidates[b], o.candidates[next]
	if inner == nil || next.Level <= b.Level || !inner.IsSure() && !inner.IsDated() {
		return false
	}
	outer, isVersion := version.Parse(h.Version())
	first, _ := version.Parse(inner.Version())
	isItsSeries := isVersion && outer.String() == outer.Series() && outer.Series() == first.Series()
	between := following[:slices.Index(following, next)]
	hasOwnNotes := slices.ContainsFunc(between, func(b *syntax.Block) bool { return b.Kind == syntax.List && !isContents(b) })
	return !h.IsSure() || isItsSeries && !hasOwnNotes
}

// seriesHeading matches "1.2.x" and "Version 3.x.x".
var seriesHeading = regexp.MustCompile(`(?i)^\W*(version )?v?\d+(\.\d+)?(\.x)+\b`)

// endsRelease reports whether a heading stands above or between the releases, not in one: "1.2.x", "Older versions".
func (o *outliner) endsRelease(b *syntax.Block, following []*syntax.Block) bool {
	if o.latest == nil {
		return false
	}
	level := o.latest.heading.Level
	if b.Level <= level && seriesHeading.MatchString(b.Plain) {
		return true
	}
	next := nextHeading(following)
	headsRelease := o.candidates[next] != nil && next.Level > b.Level
	return o.titles.Of(b.Plain).IsZero() && (headsRelease && b.Level < level || o.opensWithRelease(b, following))
}

// opensWithRelease reports whether nothing but ever lower headings lead from b to the next release in order.
func (o *outliner) opensWithRelease(b *syntax.Block, following []*syntax.Block) bool {
	for i, next := range following {
		if next.Kind != syntax.Heading || next.Level <= b.Level {
			break
		}
		if h := o.candidates[next]; h != nil {
			return o.isNextInOrder(h, following[i+1:]) && o.startsRelease(next, following[i+1:])
		}
		b = next
	}
	return false
}

func nextHeading(blocks []*syntax.Block) *syntax.Block {
	if i := slices.IndexFunc(blocks, func(b *syntax.Block) bool { return b.Kind == syntax.Heading }); i >= 0 {
		return blocks[i]
	}
	return nil
}
