package tree

import (
	"html"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
)

// lazyNote makes each note's markup once, for all the pages that show it.
type lazyNote struct {
	textOnce, viewOnce sync.Once
	text               markup.Text
	whole              view.Note
	// listed is whole, or else its abridgement.
	listed *view.Note
}

func (t *Tree) noteText(e *catalog.Entry) markup.Text {
	note := &t.notes[e.Index]
	note.textOnce.Do(func() {
		note.text = markup.Render(e.Text, t.linker(originOf(e.Release, e.Source.File), t.subjects().Of(e)))
	})
	return note.text
}

// note is a note as the pages of its PRs, terms and subjects show it.
func (t *Tree) note(e *catalog.Entry) *view.Note { return t.views(e).listed }

// wholeNote is a note as its release shows it.
func (t *Tree) wholeNote(e *catalog.Entry) *view.Note { return &t.views(e).whole }

func (t *Tree) views(e *catalog.Entry) *lazyNote {
	note := &t.notes[e.Index]
	note.viewOnce.Do(func() {
		note.whole, note.listed = t.noteView(e), &note.whole
		if t.needsAbridging(e, &note.whole) {
			note.listed = t.abridge(e, &note.whole)
		}
	})
	return note
}

func (t *Tree) noteView(e *catalog.Entry) view.Note {
	note := view.Note{
		ID: e.ID, TextHTML: t.noteText(e).HTML, Release: t.noteLink(e), ActionRequired: e.ActionRequired,
		Authors: t.termLinks(t.index.Authors, e.Authors), SIGs: t.termLinks(t.index.SIGs, e.SIGs), Kinds: t.termLinks(t.index.Kinds, e.Kinds),
		Tickets: t.termLinks(t.index.Tickets, e.Tickets),
		Tags:    slices.Concat(t.termLinks(t.index.Components, catalog.Components(e.Note)), t.termLinks(t.index.Areas, e.Areas)),
	}
	for _, number := range e.PRs {
		note.PRs = append(note.PRs, t.prLink(e.Release, number))
	}

	var meta markupBuilder
	meta.Grow(800)
	t.writeMeta(&meta, e, &note)
	note.AttributesHTML, note.MetaHTML = t.filterAttributes(e), meta.String()
	if t.isBare(e) {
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
func (t *Tree) filterAttributes(e *catalog.Entry) string {
	var out markupBuilder
	for _, facet := range t.filterFacets() {
		var slugs []string
		for _, name := range facet.names(e) {
			slugs = append(slugs, facet.Term(name).Slug)
		}
		if len(slugs) > 0 {
			out.raw(` data-`, facet.Slug, `="`, strings.Join(slugs, " "), `"`)
		}
	}
	if e.ActionRequired {
		out.raw(` data-action="1"`)
	}
	return out.String()
}

// labelling is a facet with the way to get its names from a note.
type labelling struct {
	*catalog.Facet
	names func(*catalog.Entry) []string
}

func (t *Tree) filterFacets() [3]labelling {
	return [3]labelling{
		{t.index.Kinds, func(e *catalog.Entry) []string { return e.Kinds }},
		{t.index.SIGs, func(e *catalog.Entry) []string { return e.SIGs }},
		{t.index.Components, func(e *catalog.Entry) []string { return catalog.Components(e.Note) }},
	}
}

func (t *Tree) termLinks(facet *catalog.Facet, names []string) []view.Link {
	var links []view.Link
	for _, name := range names {
		links = append(links, t.termLink(facet.Term(name)))
	}
	return links
}

func (t *Tree) termLink(term *catalog.Term) view.Link {
	link, found := t.terms.Load(term)
	if !found {
		link = t.link(t.termName(term), term.Path())
		t.terms.Store(term, link)
	}
	return link.(view.Link)
}

// prLink leads to the site's page for a PR of a release, or upstream if there is none.
func (t *Tree) prLink(r *catalog.Release, number int) view.Link {
	repository, digits := forge.Of(r.Release), strconv.Itoa(number)
	if pr := t.index.PullRequest(r.Repository, number); pr != nil {
		return t.link(repository.PRSign()+digits, pr.Path())
	}
	return view.Link{Text: repository.PRSign() + digits, URL: repository.PullRequest(digits)}
}

// markupBuilder writes HTML from texts that it escapes.
type markupBuilder struct{ strings.Builder }

func (b *markupBuilder) raw(parts ...string) {
	for _, part := range parts {
		b.WriteString(part)
	}
}

func (b *markupBuilder) text(text string) { b.WriteString(html.EscapeString(text)) }

// link writes only the text of a link that leads nowhere.
func (b *markupBuilder) link(class string, link view.Link) {
	if link.URL == "" {
		b.text(link.Text)
		return
	}
	b.raw(`<a`)
	if class != "" {
		b.raw(` class="`, class, `"`)
	}
	b.raw(` href="`, html.EscapeString(link.URL), `">`, html.EscapeString(link.Text), `</a>`)
}

// group writes links as one item of a note's last line.
func (b *markupBuilder) group(lead string, links []view.Link) {
	if len(links) == 0 {
		return
	}
	b.raw(" <span>")
	if lead != "" {
		b.raw(html.EscapeString(lead), " ")
	}
	for i, link := range links {
		if i > 0 {
			b.raw(", ")
		}
		b.link("", link)
	}
	b.raw("</span>")
}
