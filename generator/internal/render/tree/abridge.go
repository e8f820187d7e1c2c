package tree

import (
	"html"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
)

// A note stands on the page of each PR, author and subject that it names. If it is both long and on many pages,
// those show only its start, or the site would grow with the square of the note.
const (
	mostWholeCopies = 16
	longNote        = 12_000 // bytes of markup

	abridgedText   = 300
	abridgedLabels = 3
)

func (t *Tree) needsAbridging(e *catalog.Entry, whole *view.Note) bool {
	if len(whole.HTML) <= longNote {
		return false
	}
	labels := len(e.PRs) + len(e.Refs) + len(e.Tickets) + len(e.Authors) + len(e.SIGs) + len(e.Kinds) + len(e.Areas)
	return labels+len(t.subjects().Of(e)) > mostWholeCopies
}

// abridge gives the start of a note and its first labels, with a link to all of it in its release.
func (t *Tree) abridge(e *catalog.Entry, whole *view.Note) *view.Note {
	first := func(links []view.Link) []view.Link { return links[:min(len(links), abridgedLabels)] }
	note := &view.Note{
		ID: whole.ID, Release: whole.Release, ActionRequired: whole.ActionRequired,
		PRs: first(whole.PRs), Tickets: first(whole.Tickets), Authors: first(whole.Authors),
		SIGs: first(whole.SIGs), Kinds: first(whole.Kinds), Tags: first(whole.Tags),
	}

	var text markupBuilder
	text.raw("<p>", html.EscapeString(markup.Shorten(t.noteText(e).Plain, abridgedText)), " ")
	text.link("onward", view.Link{Text: t.words.Text("whole_note"), URL: whole.Release.URL})
	text.raw("</p>")
	note.TextHTML = text.String()

	var meta markupBuilder
	t.writeLabels(&meta, e, note)
	meta.group("", note.Authors)
	meta.group(t.words.Text("sig"), note.SIGs)
	meta.raw(" ")
	meta.link("permalink", note.Release)
	note.MetaHTML = meta.String()

	assemble(note, "note-meta")
	return note
}
