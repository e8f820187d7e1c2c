// Package notehtml writes the HTML of notes, once for all the pages that show them, and resolves their links.
package notehtml

import (
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// Writer writes the notes of one site. It is safe for concurrent use.
type Writer struct {
	*planner.Site
	// live is the writer of Site.Live.
	live    *Writer
	notes   []lazyNote
	anchors func() anchorIndex
}

// New returns the writer for a site. live is that of the site that a snapshot is a part of, or nil.
func New(site *planner.Site, live *Writer) *Writer {
	w := &Writer{Site: site, live: live, notes: make([]lazyNote, len(site.Catalog.Entries))}
	w.anchors = sync.OnceValue(w.indexAnchors)
	return w
}

// lazyNote makes each note's markup once, for all the pages that show it.
type lazyNote struct {
	textOnce, viewOnce sync.Once
	text               markup.Text
	whole              view.Note
	// listed is whole, or else its abridgement.
	listed *view.Note
}

// Text renders the text of a note, with its links resolved.
func (w *Writer) Text(e *catalog.Entry) markup.Text {
	note := &w.notes[e.Index]
	note.textOnce.Do(func() {
		note.text = markup.Render(e.Text, w.Linker(OriginOf(e.Release, e.Source.File), w.Subjects().Of(e)))
	})
	return note.text
}

// Listed is a note as the pages of its PRs, terms and subjects show it.
func (w *Writer) Listed(e *catalog.Entry) *view.Note { return w.views(e).listed }

// Whole is a note as its release shows it.
func (w *Writer) Whole(e *catalog.Entry) *view.Note { return &w.views(e).whole }

func (w *Writer) views(e *catalog.Entry) *lazyNote {
	note := &w.notes[e.Index]
	note.viewOnce.Do(func() {
		note.whole, note.listed = w.noteView(e), &note.whole
		if w.needsAbridging(e, &note.whole) {
			note.listed = w.abridge(e, &note.whole)
		}
	})
	return note
}

func (w *Writer) noteView(e *catalog.Entry) view.Note {
	note := view.Note{
		ID: e.ID, TextHTML: w.Text(e).HTML, Release: w.NoteLink(e), ActionRequired: e.ActionRequired,
		Authors: w.TermLinks(w.Index.Authors, e.Authors), SIGs: w.TermLinks(w.Index.SIGs, e.SIGs), Kinds: w.TermLinks(w.Index.Kinds, e.Kinds),
		Tickets: w.TermLinks(w.Index.Tickets, e.Tickets),
		Tags:    slices.Concat(w.TermLinks(w.Index.Components, catalog.Components(e.Note)), w.TermLinks(w.Index.Areas, e.Areas)),
	}
	for _, number := range e.PRs {
		note.PRs = append(note.PRs, w.PRLink(e.Release, number))
	}

	var meta Builder
	meta.Grow(800)
	w.writeMeta(&meta, e, &note)
	note.AttributesHTML, note.MetaHTML = w.filterAttributes(e), meta.String()
	if w.isBare(e) {
		assemble(&note, "note-meta bare")
	} else {
		assemble(&note, "note-meta")
	}
	return note
}

// assemble makes a note's list item from its parts, which then share its memory.
func assemble(note *view.Note, metaClass string) {
	start := `<li class="note" id="` + html.EscapeString(note.ID) + `"`
	const end = "</p></li>\n"
	note.HTML = start + note.AttributesHTML + `><div class="note-text">` + note.TextHTML + `</div>` +
		`<p class="` + metaClass + `">` + note.MetaHTML + end
	note.AttributesHTML = note.HTML[len(start):][:len(note.AttributesHTML)]
	note.MetaHTML = note.HTML[len(note.HTML)-len(end)-len(note.MetaHTML) : len(note.HTML)-len(end)]
}

// filterAttributes gives the filters of a release's page what they match.
func (w *Writer) filterAttributes(e *catalog.Entry) string {
	var out Builder
	for _, facet := range w.FilterFacets() {
		var slugs []string
		for _, name := range facet.Names(e) {
			slugs = append(slugs, facet.Term(name).Slug)
		}
		if len(slugs) > 0 {
			out.Raw(` data-`, facet.Slug, `="`, strings.Join(slugs, " "), `"`)
		}
	}
	if e.ActionRequired {
		out.Raw(` data-action="1"`)
	}
	return out.String()
}

// Labelling is a facet with the way to get its names from a note.
type Labelling struct {
	*catalog.Facet
	Names func(*catalog.Entry) []string
}

// FilterFacets are those by which a release's notes can be filtered. The kinds come first.
func (w *Writer) FilterFacets() [3]Labelling {
	return [3]Labelling{
		{w.Index.Kinds, func(e *catalog.Entry) []string { return e.Kinds }},
		{w.Index.SIGs, func(e *catalog.Entry) []string { return e.SIGs }},
		{w.Index.Components, func(e *catalog.Entry) []string { return catalog.Components(e.Note) }},
	}
}
