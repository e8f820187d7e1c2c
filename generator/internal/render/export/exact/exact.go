// Package exact writes a history as Markdown that reads back to the same releases.
package exact

import (
	"io"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/markdown"
	"github.com/annals/annals/generator/internal/render/export"
	"github.com/annals/annals/generator/notes"
)

// maxHeadingDepth is the depth of the last section that Markdown has a level of heading for.
const maxHeadingDepth = 4

// writer reads each piece back, and annotates whatever would come out differently.
type writer struct {
	*export.Writer
	repository forge.Repository
	// proof is nil outside the releases.
	proof *changelog.Proofreader
}

// Write writes a history as one changelog.
func Write(out io.Writer, history *notes.History) error {
	w := &writer{Writer: &export.Writer{}}
	w.WriteString("# Changelog\n")
	for _, preface := range history.Prefaces {
		w.Prose(preface.Text)
	}
	for _, release := range history.Releases {
		title := export.Title(release)
		fields := annotation.Difference(changelog.ShownRelease(title), annotation.OfRelease(release))
		w.Put(syntax.Heading, "## "+title+"\n"+annotation.Format(annotation.Release, fields))
		w.repository = forge.Of(release)
		w.proof = changelog.NewProofreader(w.repository)
		w.Release(release, w)
	}
	_, err := w.WriteTo(out)
	return err
}

// Section names in an annotation a section that headings cannot.
func (w *writer) Section(path []string) {
	w.proof.Enter(path)
	if len(path) > 0 && len(path) <= maxHeadingDepth && !slices.ContainsFunc(path, isNoHeading) {
		w.Writer.Section(path)
		return
	}
	text := annotation.Format(annotation.Section, annotation.FieldsOf(annotation.SectionFields{Path: path}))
	if len(path) > 0 {
		text += "\n###### " + export.Escape(syntax.Plain(path[len(path)-1]))
	}
	w.Put(syntax.Annotation, text)
}

func isNoHeading(title string) bool {
	blocks := markdown.Parse(syntax.Input{Text: "### " + title, Clues: changelog.Clues}).Blocks
	return len(blocks) != 1 || blocks[0].Text != title || title == "" || markup.Portable(title) != title
}

// Prose stands between two annotations, unless it is mere paragraphs that cannot be taken for anything else.
func (w *writer) Prose(text string) {
	shown := markup.Portable(text)
	blocks, closed := parseAlone(shown)
	switch {
	case closed && shown != text:
		fields := annotation.ProseFields{Text: text, Shown: annotation.Checksum(syntax.Markdown(blocks...))}
		w.enclose(annotation.Prose, annotation.FieldsOf(fields), "\n\n"+shown+"\n\n")
	case !closed:
		fence := "~~~" + strings.Repeat("~", strings.Count(text, "~"))
		w.enclose(annotation.Verbatim, nil, "\n"+fence+"\n"+text+"\n"+fence+"\n")
	case w.proof == nil || w.Last() == syntax.Paragraph || slices.ContainsFunc(blocks, isNotPlain):
		w.enclose(annotation.Prose, nil, "\n\n"+text+"\n\n")
	default:
		w.Put(syntax.Paragraph, text)
	}
}

func (w *writer) enclose(name string, fields annotation.Fields, text string) {
	w.Put(syntax.Annotation, annotation.Format(name, fields)+text+annotation.Format(annotation.End, nil))
}

func isNotPlain(b *syntax.Block) bool {
	return b.Kind != syntax.Paragraph || strings.Contains(b.Text, "|") || strings.HasPrefix(b.Text, "<")
}

// Advisory leaves to its annotation a text that would not end by itself.
func (w *writer) Advisory(want notes.Advisory) {
	text := export.AdvisoryHeading(want)
	whole := text + "\n\n" + markup.Portable(want.Text)
	blocks, closed := parseAlone(whole)
	if closed {
		text = whole
	} else {
		blocks, _ = parseAlone(text)
	}
	want.Section, want.Anchors, want.Source = nil, nil, notes.Position{}
	w.enclose(annotation.Advisory, annotation.Difference(changelog.ShownAdvisory(blocks), want), "\n\n"+text+"\n\n")
}

// parseBefore returns the blocks of a text with an annotation after it, or none if the text would change how others are read.
func parseBefore(text, gap, name string) []*syntax.Block {
	blocks, definesLinks := markdown.ParsePiece(text+gap+annotation.Format(name, nil), changelog.Clues)
	if definesLinks || strings.Contains(text, annotation.Start) {
		return nil
	}
	return blocks
}

// parseAlone returns the blocks of a text, and whether all of them end with it.
func parseAlone(text string) ([]*syntax.Block, bool) {
	blocks := parseBefore(text, "\n\n", annotation.End)
	last := len(blocks) - 1
	if last < 0 || blocks[last].Text != annotation.Format(annotation.End, nil) {
		return nil, false
	}
	return blocks[:last], true
}
