// Package changelog finds the releases, sections and notes in the blocks of a document. It knows no markup.
// What it returns are drafts, whose references are resolved once the repository is known.
package changelog

import (
	"cmp"
	"path"
	"path/filepath"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/internal/read/changelog/topic"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// Input is one document and what is known about it from outside.
type Input struct {
	// Path names the file in diagnostics, and Name in the positions of the model.
	Path, Name string
	// Text is UTF-8 with \n line ends and no byte order mark.
	Text []byte
	// Version is the release of notes that no heading gives one. It may be empty.
	Version string
	// Body says that the whole text is the release Version, as the body of a GitHub release is.
	Body bool
	// Announces says that the text is one post about Version, whatever its headings say.
	Announces bool
	Post      PostName
	// Repository is the configured URL, and Remote that of the checkout.
	Repository, Remote string
	// Forge is the configured forge that serves the repository.
	Forge    string
	Trackers []config.Tracker
	// Include is that of syntax.Input.
	Include func(from, name string) (path, text string, err error)
}

// PostName is what the names of a file and of its neighbours say, if it may be a post of a product without versions.
type PostName struct {
	Possible bool
	// Day and Title are those of a name such as 2026-12-10-boards-are-here.md. Another name has no day.
	Day, Title string
}

// NameOf returns the name that an included file has in positions. An empty path is the document's own.
func (in Input) NameOf(included string) string {
	relative, err := filepath.Rel(filepath.Dir(in.Path), included)
	if included == "" || err != nil {
		return in.Name
	}
	return path.Join(path.Dir(in.Name), filepath.ToSlash(relative))
}

// Result is what a document holds.
type Result struct {
	// Drafts are in source order, and not yet merged.
	Drafts   []*Draft
	Prefaces []notes.Preface
	// Evidence is that of all the document's links.
	Evidence credit.Evidence
	// MissedHeadings are the lines that may be releases which were not found.
	MissedHeadings []MissedHeading
	// Title is the plain text of the document's title, if it has one that is no release.
	Title string
	// Recognized says that the text itself looks like release notes, whatever the file is called.
	Recognized bool
	// IsDraft says that the front matter keeps the document back. Nothing of it is read then.
	IsDraft     bool
	Diagnostics diag.List
}

// reader holds what is known about the document being read.
type reader struct {
	in      Input
	result  Result
	credits *credit.Reader
	titles  topic.Titles
	// notReleases holds the headings that are known to name no release.
	notReleases map[string]bool
	// isExcerpt says that no heading of the document names a release.
	isExcerpt bool
	// project is the name that the headings give before their versions.
	project string
	// dated holds the dates that wait for the whole file to be read, and titled the releases whose title may be one.
	dated  []datedRelease
	titled []*Draft
}

func newReader(in Input) *reader {
	return &reader{in: in, credits: &credit.Reader{Trackers: in.Trackers}, titles: topic.Titles{}, notReleases: map[string]bool{}}
}

// Read reads one document in the markup that parse knows. If a limit is passed, the result has an error and nothing else.
func Read(in Input, parse syntax.Parser) Result {
	document := parse(in.Syntax())
	if document.Diagnostics.Err() != nil {
		return Result{Recognized: true, Diagnostics: document.Diagnostics}
	}
	if document.IsDraft && !in.Body {
		return Result{IsDraft: true}
	}
	r := newReader(in)
	r.result.Title, r.result.Diagnostics = document.Title, document.Diagnostics
	document.Blocks = expandTimelines(dropComments(document.Blocks))
	syntax.NameHeadings(document.Blocks)
	blocks, isPost := dropContents(document.Blocks), in.Announces || r.isPost(document)
	if isPost {
		r.readPost(blocks, document)
	} else {
		r.readChapters(r.outline(blocks), document)
	}
	r.describe(document)
	r.assignDates()
	r.assignShortDates()
	if !in.Body {
		if !isPost {
			r.result.MissedHeadings = r.findMissedHeadings()
		}
		r.result.Diagnostics = append(r.result.Diagnostics, syntax.Conflicts(in.Path, string(in.Text))...)
	}
	r.result.Title = cmp.Or(r.result.Title, r.project)
	return r.result
}

func (r *reader) readChapters(chapters []*chapter, document syntax.Document) {
	r.isExcerpt = len(chapters) == 1
	r.readStart(chapters, document)
	for _, c := range chapters[1:] {
		if c.head == nil {
			r.addPreface(c.blocks)
			continue
		}
		r.result.Recognized = true
		r.readRelease(c)
	}
}

// Syntax returns what a parser needs of the input.
func (in Input) Syntax() syntax.Input {
	clues := Clues
	clues.OneRelease, clues.IsBody = in.Version != "", in.Body
	return syntax.Input{Path: in.Path, Text: string(in.Text), Clues: clues, Include: in.Include}
}

// Clues answers what parsers ask about a line.
var Clues = syntax.Clues{
	Release:      releaseTitle,
	StatesDate:   opensWithDate,
	NamesRelease: func(line string) bool { return parseLine(line) != nil },
	IsVersion:    func(line string) bool { return parseLine(line).IsPlainVersion() },
	NamesKind:    func(title string) bool { return len(title) <= heading.MaxLength && !kinds.OfHeading(title).IsZero() },
	IsLabel:      topic.IsLabel,
	EndsNote:     credit.EndsNote,
}

func releaseTitle(text string) (syntax.ReleaseTitle, bool) {
	h := heading.ParseTitle(text)
	if h == nil || h.ByDate {
		return syntax.ReleaseTitle{}, false
	}
	return syntax.ReleaseTitle{
		Lead: h.Lead, Project: h.Project, Version: h.Version(), Previous: h.Previous, Rest: h.Title,
		Wordy: h.Wordy && h.Previous == "", Dated: h.IsDated(), Unreleased: h.IsUnreleased(),
	}, true
}

// parseLine reads a line of Markdown as the heading of a release.
func parseLine(line string) *heading.Release {
	if len(line) > heading.MaxLength {
		return nil
	}
	return heading.Parse(syntax.Plain(line))
}

func (r *reader) position(b *syntax.Block) notes.Position {
	return notes.Position{File: r.in.NameOf(b.File), Line: b.Line}
}

func (r *reader) addPreface(blocks []*syntax.Block) {
	r.result.Evidence.ReadBlocks(blocks...)
	if text := proseText(blocks); text != "" {
		r.result.Prefaces = append(r.result.Prefaces, notes.Preface{Text: text, Source: r.position(blocks[0])})
	}
}
