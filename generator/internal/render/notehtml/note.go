// Package notehtml writes the HTML of notes, once for all the pages that show them, and resolves their links.
package notehtml

import (
	"html"
	"slices"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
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
	// needsParts is set if a template other than the built-in one may print a note.
	needsParts bool
	// headingKinds caches the kinds that a heading names, by its title.
	headingKinds sync.Map
}

// New returns the writer for a site. live is that of the site that a snapshot is a part of, or nil.
func New(site *planner.Site, live *Writer) *Writer {
	w := &Writer{Site: site, live: live, notes: make([]lazyNote, len(site.Catalog.Entries))}
	w.anchors = sync.OnceValue(w.indexAnchors)
	w.needsParts = site.Embedded || site.Theme.HasOwnTemplates()
	return w
}

// lazyNote caches the forms of a note that many pages show.
type lazyNote struct {
	textOnce, viewOnce sync.Once
	text               markup.Text
	// hasRelativeLink is set if text depends on the file and the release that the note is in.
	hasRelativeLink bool
	// listed is whole, unless the note is abridged.
	whole, listed *view.Note
}

// Text renders the text of a note, with its links resolved.
func (w *Writer) Text(e *catalog.Entry) markup.Text {
	note := &w.notes[e.Index]
	note.textOnce.Do(func() {
		if first := w.firstAlike(e); first != e {
			if note.text = w.Text(first); !w.notes[first.Index].hasRelativeLink {
				return
			}
		}
		linker := w.Linker(OriginOf(e.Release, e.Source.File), w.Subjects().Of(e))
		note.text = markup.Render(e.Text, markup.Linker{Find: linker.Find, Resolve: func(destination string, image bool) string {
			note.hasRelativeLink = true
			return linker.Resolve(destination, image)
		}})
	})
	return note.text
}

// firstAlike returns the first note of a change that has the text, repository and subjects of e, as most backports do.
func (w *Writer) firstAlike(e *catalog.Entry) *catalog.Entry {
	change := w.Catalog.ChangeOf(e)
	if IsCrowded(change) {
		return e
	}
	isAlike := func(other *catalog.Entry) bool {
		return other.Text == e.Text && forge.Of(other.Release.Release) == forge.Of(e.Release.Release) &&
			slices.Equal(w.Subjects().Of(other), w.Subjects().Of(e))
	}
	return change.Entries[slices.IndexFunc(change.Entries, isAlike)]
}

// Whole is a note outside its release, with a short line under it.
func (w *Writer) Whole(e *catalog.Entry) *view.Note { return w.views(e).whole }

// Listed is Whole for the pages of terms and subjects, which show only the start of a note that is on too many of them.
func (w *Writer) Listed(e *catalog.Entry) *view.Note { return w.views(e).listed }

func (w *Writer) views(e *catalog.Entry) *lazyNote {
	note := &w.notes[e.Index]
	note.viewOnce.Do(func() {
		note.whole = w.item(e, w.kindAttribute(e), w.emphasized(e), w.listLine(e))
		if note.listed = note.whole; w.needsAbridging(e, note.whole) {
			note.listed = w.abridge(e)
		}
	})
	return note
}

// InRelease is a note under its own heading, with the attributes that the filters of a release read.
func (w *Writer) InRelease(e *catalog.Entry) *view.Note {
	return w.item(e, w.filterAttributes(e), w.emphasized(e), w.releaseLine(e))
}

// OnPRPage is a note on the page of a PR or an issue, which lists its releases itself. title is the page's own link,
// which the note leaves out. Where the page has several notes, withRelease tells them apart.
func (w *Writer) OnPRPage(e *catalog.Entry, title view.Link, withRelease bool) *view.Note {
	if views := w.views(e); views.listed != views.whole {
		return views.listed
	}
	return w.item(e, "", w.Text(e).HTML, w.fullLine(e, title, withRelease))
}

// Highlight is the first sentence of a note, for the home page.
func (w *Writer) Highlight(e *catalog.Entry) *view.Note {
	return w.item(e, w.kindAttribute(e), w.withComponent(e, firstSentence(w.Text(e))), w.listLine(e))
}

// item puts a note's list item together. It leaves out the end tags that HTML implies, which a large site would
// repeat 80,000 times.
func (w *Writer) item(e *catalog.Entry, attributes, text, line string) *view.Note {
	note := &view.Note{ID: e.ID, TextHTML: w.Text(e).HTML, ActionRequired: e.ActionRequired}
	note.HTML = `<li class="note" id="` + html.EscapeString(e.ID) + `"` + attributes + `><div class="note-text">` +
		strings.TrimSuffix(text, "</p>") + `</div><div class="note-meta">` + line + "</div>"
	if w.needsParts {
		w.addParts(note, e)
	}
	return note
}

// addParts fills in the fields that only a user's template reads. They are the same on every page.
func (w *Writer) addParts(note *view.Note, e *catalog.Entry) {
	note.Release, note.PRs = w.NoteLink(e), w.prLinks(e, e.PRs)
	note.Authors, note.SIGs = w.TermLinks(w.Index.Authors, e.Authors), w.TermLinks(w.Index.SIGs, e.SIGs)
	note.Kinds, note.Tickets = w.TermLinks(w.Index.Kinds, e.Kinds), w.TermLinks(w.Index.Tickets, e.Tickets)
	note.Tags = slices.Concat(w.TermLinks(w.Index.Components, catalog.Components(e.Note)), w.TermLinks(w.Index.Areas, e.Areas))
	note.AttributesHTML, note.MetaHTML = w.filterAttributes(e), w.fullLine(e, view.Link{}, true)
}

// kindAttribute gives the dot before a note its colour.
func (w *Writer) kindAttribute(e *catalog.Entry) string {
	var out Builder
	out.attribute(w.Index.Kinds, e.Kinds)
	return out.String()
}

// filterAttributes gives the filters of a release's page what they match.
func (w *Writer) filterAttributes(e *catalog.Entry) string {
	var out Builder
	for _, facet := range w.FilterFacets() {
		out.attribute(facet.Facet, facet.Names(e))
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
