package notehtml

import (
	"html"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
)

// A note stands on the page of each PR, author and subject that it names. If it is both long and on many pages,
// those show only its start, or the site would grow with the square of the note.
const (
	maxWholeCopies = 16
	longNote       = 12_000 // bytes of markup

	abridgedText   = 300
	abridgedLabels = 3
)

func (w *Writer) needsAbridging(e *catalog.Entry, whole *view.Note) bool {
	if len(whole.HTML) <= longNote {
		return false
	}
	labels := len(e.PRs) + len(e.Refs) + len(e.Tickets) + len(e.Authors) + len(e.SIGs) + len(e.Kinds) + len(e.Areas)
	return labels+len(w.Subjects().Of(e)) > maxWholeCopies
}

// abridge gives the start of a note and its first labels, with a link to all of it in its release.
func (w *Writer) abridge(e *catalog.Entry, whole *view.Note) *view.Note {
	first := func(links []view.Link) []view.Link { return links[:min(len(links), abridgedLabels)] }
	note := &view.Note{
		ID: whole.ID, Release: whole.Release, ActionRequired: whole.ActionRequired,
		PRs: first(whole.PRs), Tickets: first(whole.Tickets), Authors: first(whole.Authors),
		SIGs: first(whole.SIGs), Kinds: first(whole.Kinds), Tags: first(whole.Tags),
	}

	var text Builder
	text.Raw("<p>", html.EscapeString(markup.Shorten(w.Text(e).Plain, abridgedText)), " ")
	text.Link("onward", view.Link{Text: w.Words.Text("whole_note"), URL: whole.Release.URL})
	text.Raw("</p>")
	note.TextHTML = text.String()

	var meta Builder
	w.writeLabels(&meta, e, note)
	meta.group("", note.Authors)
	meta.group(w.Words.Text("sig"), note.SIGs)
	meta.Raw(" ")
	meta.Link("permalink", note.Release)
	note.MetaHTML = meta.String()

	assemble(note, "note-meta")
	return note
}
