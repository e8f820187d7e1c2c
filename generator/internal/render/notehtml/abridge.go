package notehtml

import (
	"html"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
)

// A note is shown on the page of each PR, author and subject that it names. If it is both long and on many pages,
// those show only its start, or the site would grow with the square of the note.
const (
	maxWholeCopies = 16
	longNote       = 12_000 // bytes of markup
	labelSize      = 100    // about the bytes of one link under a note

	abridgedText   = 300
	abridgedLabels = 2
)

func (w *Writer) needsAbridging(e *catalog.Entry, whole *view.Note) bool {
	labels := len(e.PRs) + len(e.Refs) + len(e.Tickets) + len(e.Authors) + len(e.SIGs) + len(e.Kinds) + len(e.Areas)
	size := max(len(whole.HTML), len(whole.TextHTML)+labels*labelSize)
	return size > longNote && labels+len(w.Subjects().Of(e)) > maxWholeCopies
}

// abridge gives the start of a note and its first labels, with a link to all of it in its release.
func (w *Writer) abridge(e *catalog.Entry) *view.Note {
	short, entry := *e.Note, new(*e)
	entry.Note = &short
	entry.PRs, entry.Refs, entry.Tickets = firstLabels(e.PRs), firstLabels(e.Refs), firstLabels(e.Tickets)
	entry.Authors, entry.SIGs, entry.Kinds = firstLabels(e.Authors), firstLabels(e.SIGs), firstLabels(e.Kinds)
	entry.Areas, entry.Documentation, entry.CherryPickOf = firstLabels(e.Areas), nil, nil

	var text Builder
	text.Raw("<p>", html.EscapeString(markup.Shorten(w.Text(e).Plain, abridgedText)), " ")
	text.Link("onward", view.Link{Text: w.Words.Text("whole_note"), URL: w.NoteLink(e).URL})
	text.Raw("</p>")

	note := w.item(entry, w.kindAttribute(entry), text.String(), w.listLine(entry))
	note.TextHTML = text.String()
	return note
}

func firstLabels[T any](labels []T) []T { return labels[:min(len(labels), abridgedLabels)] }
