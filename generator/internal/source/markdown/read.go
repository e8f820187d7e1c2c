package markdown

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/dates"
	"github.com/annals/annals/generator/internal/forge"
	"github.com/annals/annals/generator/notes"
)

// reader holds what is known about the document being read.
type reader struct {
	in     Input
	result Result
	links  references
	// repository is the one that PR numbers belong to, and ownName its owner/name.
	repository forge.Repository
	ownName    string
	// krel says that the document has the trailers of Kubernetes' release tool.
	krel bool
	// fragment says that no heading of the document names a release.
	fragment bool
	// project is the name that the headings give before their versions.
	project string
	// dated holds the dates that wait for the whole file to be read, and titled the releases whose title may be one.
	dated  []datedRelease
	titled []*notes.Release

	titles      map[string]title
	notReleases map[string]bool
	// units and tokens are the buffers of lastUnits.
	units  []token
	tokens [32]token
}

func newReader(in Input) *reader {
	return &reader{
		in: in, links: references{targets: map[string]string{}, room: maxGrowth*len(in.Text) + 1<<16},
		titles: map[string]title{}, notReleases: map[string]bool{},
	}
}

// Read reads one document. If a limit is passed, the result has an error and nothing else.
func Read(in Input) Result {
	front, text := cutFrontMatter(normalize(string(in.Text)))
	r := newReader(in)
	r.krel = hasKrelTrailers(text)
	if in.Repository == "" {
		in.Repository = findRepository(text, in.Remote)
	}
	r.setRepository(forge.At(in.Repository, cmp.Or(in.Forge, forge.Linked(in.Repository, text))))
	blocks := tidy(foldHints(r.parse(text, 1, 0)))
	if r.result.Diagnostics.Err() != nil {
		return Result{Recognized: true, Diagnostics: r.result.Diagnostics}
	}
	r.result.Title = front["title"]
	chapters := r.outline(blocks)
	r.fragment = len(chapters) == 1
	r.readStart(chapters, front)
	for _, c := range chapters[1:] {
		if c.head == nil {
			r.addPreface(c.blocks)
			continue
		}
		r.result.Recognized = true
		r.readRelease(c)
	}
	r.settleDates()
	r.settleShortDates()
	r.result.Title = cmp.Or(r.result.Title, r.project)
	return r.result
}

// hasKrelTrailers looks for the link of an author that follows the link of a number.
func hasKrelTrailers(text string) bool {
	for _, joint := range []string{"), [@", "),[ @"} {
		for before, rest, found := strings.Cut(text, joint); found; before, rest, found = strings.Cut(rest, joint) {
			if isDigits(before[strings.LastIndexByte(before, '/')+1:]) {
				return true
			}
		}
	}
	return false
}

func (r *reader) setRepository(repository forge.Repository) {
	r.repository, r.ownName = repository, repositoryName(repository.Address)
}

func (r *reader) position(line int) notes.Position {
	return notes.Position{File: r.in.Name, Line: line}
}

// readStart reads what stands before the first heading of a release: a preface, or notes that no heading names.
func (r *reader) readStart(chapters []*chapter, front map[string]string) {
	start := chapters[0]
	start.heading = r.takeTitle(start)
	holdsNotes := r.holdsNotes(start.blocks)
	if !r.fragment && !holdsNotes {
		r.addPreface(start.blocks)
		return
	}
	if len(start.blocks) == 0 && r.in.Version == "" {
		return
	}
	start.head = r.headFromOutside(chapters[1:], front)
	if r.in.Body {
		r.takeBodyHeading(start)
	}
	if start.heading != nil && r.fragment && !r.in.Body && !genericTitle.MatchString(r.titleOf(start.heading.plain).phrase) {
		start.head.title = start.heading.plain
	}
	r.result.Recognized = holdsNotes || r.in.Body || front["version"] != ""
	r.readRelease(start)
}

// takeBodyHeading reads the heading that a body starts with, if that names the body's own release.
func (r *reader) takeBodyHeading(body *chapter) {
	if len(body.blocks) == 0 {
		return
	}
	if h := r.candidate(body.blocks[0]); h != nil && len(h.names) == 1 && sameVersion(h.names[0].version, r.in.Version) {
		h.names = body.head.names
		body.head, body.heading, body.blocks = h, body.blocks[0], body.blocks[1:]
	}
}

// headFromOutside names the release of notes that stand under no heading of one.
func (r *reader) headFromOutside(others []*chapter, front map[string]string) *releaseHeading {
	head := &releaseHeading{names: []name{{version: r.in.Version}}}
	if named := parseReleaseHeading(cmp.Or(front["version"], front["title"]), 1); named != nil && r.fragment && !r.in.Body && !named.byDate {
		head = named
	}
	if match, found := dates.Find(front["date"]); found && r.fragment {
		head.date = foundDate{match, front["date"], 1}
	}
	if slices.ContainsFunc(others, func(c *chapter) bool { return c.head != nil && sameVersion(c.head.names[0].version, r.in.Version) }) {
		head.names[0].version = ""
	}
	return head
}

var changelogTitle = regexp.MustCompile(`\b(change ?log|changes|history|news|releases|release notes)\b`)

// takeTitle removes the document's title from the start of the document, and returns it.
func (r *reader) takeTitle(start *chapter) *block {
	var tops []*block
	for _, b := range start.blocks {
		if b.kind == heading && b.level == 1 {
			tops = append(tops, b)
		}
	}
	if r.in.Body || len(tops) == 0 {
		return nil
	}
	top := tops[0]
	if i := slices.IndexFunc(tops, func(b *block) bool { return changelogTitle.MatchString(r.titleOf(b.plain).phrase) }); i >= 0 && !r.fragment {
		top = tops[i]
	}
	own := r.titleOf(top.plain)
	isSection := !own.IsZero() && !genericTitle.MatchString(own.phrase) || own.role != changes || previousOf(top.plain) != ""
	if isSection || r.fragment && (top != start.blocks[0] || len(tops) > 1 && !changelogTitle.MatchString(own.phrase)) {
		return nil
	}
	r.result.Title = cmp.Or(r.result.Title, top.plain)
	start.blocks = slices.DeleteFunc(start.blocks, func(b *block) bool { return b == top })
	return top
}

// holdsNotes reports whether blocks have a bullet with a PR, or a list under the name of a kind.
func (r *reader) holdsNotes(blocks []*block) bool {
	for i, b := range blocks {
		if b.kind != list {
			continue
		}
		if r.annotate(b); b.strength() == strong || r.fragment && b.strength() == weak {
			return true
		}
		if i == 0 {
			continue
		}
		if title := cmp.Or(r.asLabel(blocks[i-1], b), blocks[i-1]); title.kind == heading && !r.titleOf(title.plain).IsZero() {
			return true
		}
	}
	return false
}

func (r *reader) addPreface(blocks []*block) {
	if text := proseText(blocks); text != "" {
		r.result.Prefaces = append(r.result.Prefaces, notes.Preface{Text: text, Source: r.position(blocks[0].line)})
	}
}
