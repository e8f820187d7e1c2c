// Package export writes releases as Markdown, and needs no reader for it.
// Its package exact adds what an export needs in order to read back the same.
package export

import (
	"bytes"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// Writer writes the pieces of a release as plain Markdown.
type Writer struct {
	bytes.Buffer
	repository forge.Repository
	// path is the current section.
	path []string
	// last is the kind of the last block written.
	last syntax.Kind
}

// Page writes one release for people and language models to read. It need not read back exactly.
func Page(release *notes.Release) []byte {
	w := &Writer{}
	w.WriteString("## " + Title(release) + "\n")
	if release.Summary != "" {
		w.Put(syntax.Paragraph, Escape(release.Summary))
	}
	w.Release(release, w)
	return w.Bytes()
}

// Put writes a block, after a blank line unless it continues a list.
func (w *Writer) Put(kind syntax.Kind, text string) {
	if kind != syntax.Item || w.last != syntax.Item {
		w.WriteByte('\n')
	}
	w.WriteString(text)
	w.WriteByte('\n')
	w.last = kind
}

// Last returns the kind of the last block written.
func (w *Writer) Last() syntax.Kind { return w.last }

// Section writes the headings that lead from the current section to another.
func (w *Writer) Section(path []string) {
	shared := 0
	for shared < min(len(path)-1, len(w.path)) && path[shared] == w.path[shared] {
		shared++
	}
	for depth := shared; depth < len(path); depth++ {
		w.Put(syntax.Heading, headingMarks(depth)+" "+markup.Portable(path[depth]))
	}
}

// headingMarks returns the # signs of a heading with so many sections above it.
func headingMarks(depth int) string {
	return strings.Repeat("#", min(6, annotation.SectionLevel+depth))
}

// Prose writes text that is no note.
func (w *Writer) Prose(text string) { w.Put(syntax.Paragraph, markup.Portable(text)) }

// Advisory writes an advisory under a heading of its own.
func (w *Writer) Advisory(advisory notes.Advisory) {
	w.Put(syntax.Heading, strings.TrimSpace(AdvisoryHeading(advisory)+"\n\n"+markup.Portable(advisory.Text)))
}

// AdvisoryHeading returns the line that starts an advisory.
func AdvisoryHeading(advisory notes.Advisory) string {
	title := strings.TrimSuffix(advisory.ID+": "+markup.Portable(advisory.Title), ": ")
	return headingMarks(len(advisory.Section)) + " " + strings.Join(strings.Fields(title), " ")
}

// Note writes a bullet with the note's flag and its whole trailer.
func (w *Writer) Note(note *notes.Note) {
	text, gap := markup.Portable(note.Text), " "
	if strings.Contains(text, "\n") {
		gap = "\n\n" // it may end in code or a list
	}
	if note.ActionRequired && !scan.ContainsFold(text, "action required") {
		text = annotation.ActionMark + text
	}
	text = strings.TrimRight(text+gap+Trailer(note, &notes.Note{}, w.repository), " \n")
	w.Put(syntax.Item, syntax.Indent(text, "- ", "  "))
}

var escapes = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "<", `\<`, "&", `\&`, "#", `\#`, "\n", " ", "\r", " ",
)

// Escape writes plain text as one line of Markdown.
func Escape(text string) string { return escapes.Replace(text) }

// Title returns the Markdown of a release's heading.
func Title(release *notes.Release) string {
	title := strings.Join(append([]string{release.Version}, release.Aliases...), "/v")
	switch {
	case release.Version == notes.Unreleased || release.Version == "":
		title = strings.TrimSpace(Escape(release.Product) + " Unreleased")
	case release.Product != "":
		title = Escape(release.Product) + "@" + title
	}
	for _, part := range []string{release.Date, Escape(release.Title)} {
		if part != "" && (part != release.Date || !strings.HasPrefix(title, part)) {
			title += " - " + part
		}
	}
	if release.Upcoming {
		title += " (upcoming)"
	}
	if release.Yanked {
		title += " [YANKED]"
	}
	return title
}
