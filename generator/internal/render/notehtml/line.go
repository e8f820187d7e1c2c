package notehtml

import (
	"html"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// maxInLine is how many SIGs, authors or the like a line shows before it folds them.
const maxInLine = 2

// line writes the quiet line under a note. Each of its items is one element, and ends with a space.
type line struct {
	Builder
	w *Writer
	e *catalog.Entry
}

// listLine is the short line of the pages that list the notes of many releases.
func (w *Writer) listLine(e *catalog.Entry) string {
	l := &line{w: w, e: e}
	l.Grow(300)
	l.badges(e.ActionRequired, nil)
	if len(e.Kinds) > 0 && l.isWorthNaming(e.Kinds[0]) {
		l.Raw("<i>", html.EscapeString(w.TermLink(w.Index.Kinds.Term(e.Kinds[0])).Text), "</i> ")
	}
	issues, others := w.refLinks(e)
	l.foldable("", "prs_folded", w.prLinks(e, e.PRs))
	l.group("", w.TermLinks(w.Index.Tickets, e.Tickets))
	if len(e.PRs) == 0 {
		l.foldable("", "refs_folded", slices.Concat(pagesOf(issues), others))
	}
	l.foldable("", "authors_folded", w.TermLinks(w.Index.Authors, e.Authors))
	l.elsewhere()
	l.Link("permalink", w.NoteLink(e))
	return l.String()
}

// releaseLine leaves out what the note's heading says: its kind, and that it needs action.
func (w *Writer) releaseLine(e *catalog.Entry) string {
	l := &line{w: w, e: e}
	l.Grow(500)
	known := w.kindsOfHeadings(e)
	l.badges(false, known)
	l.kinds(known)
	issues, others := w.refLinks(e)
	l.withUpstream(slices.Concat(w.upstreamPRs(e), w.upstreamTickets(e), issues))
	l.foldable("", "refs_folded", others)
	l.foldable("", "authors_folded", w.TermLinks(w.Index.Authors, e.Authors))
	l.foldable(w.Words.Text("sig"), "sigs_folded", w.TermLinks(w.Index.SIGs, e.SIGs))
	l.foldable("", "areas_folded", w.tagLinks(e, w.leadsWithComponent(e)))
	l.foldable(w.Words.Text("documentation"), "docs_folded", documentationLinks(e))
	l.group(w.Words.Text("picked_from"), w.prLinks(e, e.CherryPickOf))
	l.elsewhere()
	l.Link("permalink", w.NoteLink(e))
	return l.String()
}

// fullLine has every label but the link to leave out, and folds none.
func (w *Writer) fullLine(e *catalog.Entry, leaveOut view.Link, withRelease bool) string {
	l := &line{w: w, e: e}
	l.Grow(400)
	l.badges(e.ActionRequired, nil)
	l.kinds(nil)
	issues, others := w.refLinks(e)
	l.group("", slices.DeleteFunc(w.prLinks(e, e.PRs), func(pr view.Link) bool { return pr.URL == leaveOut.URL && pr.URL != "" }))
	l.group("", w.TermLinks(w.Index.Tickets, e.Tickets))
	l.group("", slices.DeleteFunc(pagesOf(issues), func(issue view.Link) bool { return issue.URL == leaveOut.URL }))
	l.group("", others)
	l.group("", w.TermLinks(w.Index.Authors, e.Authors))
	l.group(w.Words.Text("sig"), w.TermLinks(w.Index.SIGs, e.SIGs))
	l.group("", w.tagLinks(e, false))
	l.group(w.Words.Text("documentation"), documentationLinks(e))
	l.group(w.Words.Text("picked_from"), w.prLinks(e, e.CherryPickOf))
	if withRelease {
		l.Link("permalink", w.NoteLink(e))
	}
	return l.String()
}

// badges marks what is pressing. known are the kinds that go without saying.
func (l *line) badges(actionRequired bool, known []string) {
	if actionRequired {
		l.Span("badge action", l.w.Words.Text("action_required"))
		l.Raw(" ")
	}
	if !slices.Contains(known, notes.KindSecurity) && l.e.IsSecurityFix() {
		l.Span("badge security", l.w.Words.Text("badge_security"))
		l.Raw(" ")
	}
}

// isWorthNaming is false of the kind "other", and of the one that the note's badge names.
func (l *line) isWorthNaming(kind string) bool {
	return kind != notes.KindOther && (kind != notes.KindSecurity || !l.e.IsSecurityFix())
}

// kinds links the note's kinds, but for the known ones.
func (l *line) kinds(known []string) {
	for _, kind := range l.e.Kinds {
		if l.isWorthNaming(kind) && !slices.Contains(known, kind) {
			l.Link("kind", l.w.TermLink(l.w.Index.Kinds.Term(kind)))
			l.Raw(" ")
		}
	}
}

// kindsOfHeadings returns the kinds that the headings above a note name.
func (w *Writer) kindsOfHeadings(e *catalog.Entry) (named []string) {
	for _, title := range e.Section {
		found, cached := w.headingKinds.Load(title)
		if !cached {
			// A source may have a kind of its own, such as "regression", and a heading of that name.
			found = append(slices.Clone(kinds.OfHeading(title).Kinds), strings.ReplaceAll(strings.ToLower(title), " ", "-"))
			w.headingKinds.Store(title, found)
		}
		named = append(named, found.([]string)...)
	}
	return named
}

// group writes links as one item, after a word that may be empty.
func (l *line) group(lead string, links []view.Link) {
	switch {
	case len(links) == 0:
		return
	case len(links) == 1 && lead == "" && links[0].URL != "":
		l.Link("", links[0])
	default:
		l.Raw("<span>")
		if lead != "" {
			l.Raw(html.EscapeString(lead), " ")
		}
		l.Links(links)
		l.Raw("</span>")
	}
	l.Raw(" ")
}

// foldable is group for a few links. More are folded under their count, which the word of countKey states.
func (l *line) foldable(lead, countKey string, links []view.Link) {
	if len(links) <= maxInLine {
		l.group(lead, links)
		return
	}
	l.fold(l.w.Words.Count(countKey, len(links)), links)
}

func (l *line) fold(summary string, links []view.Link) {
	l.Raw("<details><summary>", html.EscapeString(summary), "</summary> ")
	l.Links(links)
	l.Raw("</details> ")
}

// withUpstream writes links to the site's pages, each with an arrow to its page at the forge or the tracker.
func (l *line) withUpstream(links []upstreamLink) {
	if len(links) > maxInLine+1 {
		l.fold(l.w.Words.Count("refs_folded", len(links)), pagesOf(links))
		return
	}
	for _, link := range links {
		l.group("", []view.Link{link.Link})
		if link.upstream != "" && link.upstream != link.URL {
			label := l.w.Words.Text("upstream_of", "Name", link.Text)
			l.Raw(`<a class="upstream" href="`, html.EscapeString(link.upstream), `" aria-label="`, html.EscapeString(label), `"></a> `)
		}
	}
}
