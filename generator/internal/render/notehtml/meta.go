package notehtml

import (
	"cmp"
	"html"
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// maxListed bounds the notes of a change that name each other, or their markup would grow with the square.
const maxListed = 60

// IsCrowded reports whether a change has too many notes for each to name the others.
func IsCrowded(change *catalog.Change) bool { return len(change.Entries) > maxListed }

// isBare reports whether a note's line would say no more than its release and section do.
func (w *Writer) isBare(e *catalog.Entry) bool {
	labels := len(e.PRs) + len(e.Refs) + len(e.Authors) + len(e.SIGs) + len(e.Tickets) + len(e.Areas) + len(e.Documentation) + len(e.CherryPickOf)
	if labels > 0 || e.Component != "" || e.ActionRequired || needsSecurityBadge(e) {
		return false
	}
	return len(e.Kinds) <= min(1, len(e.Section)) && len(w.Catalog.ChangeOf(e).Entries) == 1
}

// writeMeta writes the quiet line under a note.
func (w *Writer) writeMeta(out *Builder, e *catalog.Entry, note *view.Note) {
	w.writeLabels(out, e, note)
	w.writeRefs(out, e)
	out.group("", note.Authors)
	out.group(w.Words.Text("sig"), note.SIGs)
	// The first of several components is also the first of the areas.
	out.group("", slices.CompactFunc(slices.Clone(note.Tags), func(a, b view.Link) bool { return a.Text == b.Text }))
	out.group(w.Words.Text("documentation"), w.documentationLinks(e))
	var picked []view.Link
	for _, number := range e.CherryPickOf {
		picked = append(picked, w.PRLink(e.Release, number))
	}
	out.group(w.Words.Text("picked_from"), picked)
	out.Raw(" ")
	out.Link("permalink", note.Release)
	w.writeElsewhere(out, e)
}

// writeLabels writes the start of that line: badges, kinds, PRs and tickets.
func (w *Writer) writeLabels(out *Builder, e *catalog.Entry, note *view.Note) {
	if e.ActionRequired {
		out.Raw(`<span class="badge action">`, html.EscapeString(w.Words.Text("action_required")), `</span> `)
	}
	if needsSecurityBadge(e) {
		out.Raw(`<span class="badge security">`, html.EscapeString(w.Words.Text("badge_security")), `</span> `)
	}
	for i, kind := range note.Kinds {
		if e.Kinds[i] != notes.KindOther {
			out.Link("kind", kind)
			out.Raw(" ")
		}
	}
	for i, pr := range note.PRs {
		w.writeWithUpstream(out, pr, UpstreamPR(e, e.PRs[i]))
	}
	for _, ticket := range note.Tickets {
		w.writeWithUpstream(out, ticket, w.TicketURL(e, ticket.Text))
	}
}

// needsSecurityBadge is true of a security fix whose kind does not say so.
func needsSecurityBadge(e *catalog.Entry) bool {
	return !slices.Contains(e.Kinds, notes.KindSecurity) && catalog.IsSecurityFix(e.Note)
}

// writeWithUpstream writes the link to the site's page for something, and an arrow to its page upstream.
func (w *Writer) writeWithUpstream(out *Builder, link view.Link, upstream string) {
	out.Raw("<span>")
	out.Link("", link)
	if upstream != "" {
		label := w.Words.Text("upstream_of", "Name", link.Text)
		out.Raw(`<a class="upstream" href="`, html.EscapeString(upstream), `" aria-label="`, html.EscapeString(label), `"></a>`)
	}
	out.Raw("</span> ")
}

// UpstreamPR is the URL of a note's pull request at its forge.
func UpstreamPR(e *catalog.Entry, number int) string {
	return markup.SafeURL(forge.Of(e.Release.Release).PullRequest(strconv.Itoa(number)))
}

// writeRefs writes the issues that have a page in the site as it does PRs, and then all other references.
func (w *Writer) writeRefs(out *Builder, e *catalog.Entry) {
	repository := forge.Of(e.Release.Release)
	var others []view.Link
	var written []string
	for _, ref := range e.Refs {
		link, page := w.refLink(repository.Sibling(ref.Repository), ref), ""
		if repository.OwnsIssue(ref) {
			page = w.IssueURL(repository, ref.ID)
		}
		switch {
		case link.Text == "": // a ticket has its own link
		case page == "":
			others = append(others, link)
		case !slices.Contains(written, page):
			w.writeWithUpstream(out, view.Link{Text: link.Text, URL: page}, link.URL)
			written = append(written, page)
		}
	}
	out.group("", others)
}

func (w *Writer) refLink(repository forge.Repository, ref notes.Ref) (link view.Link) {
	switch ref.Type {
	case notes.RefPR:
		link = view.Link{Text: ref.Repository + repository.PRSign() + ref.ID, URL: repository.PullRequest(ref.ID)}
	case notes.RefIssue:
		link = view.Link{Text: w.Words.Text("issue_named", "Name", ref.Repository+"#"+ref.ID), URL: repository.Issue(ref.ID)}
	case notes.RefCommit:
		link = view.Link{Text: ref.ID[:min(7, len(ref.ID))], URL: repository.Commit(ref.ID)}
	}
	link.URL = markup.SafeURL(cmp.Or(ref.URL, link.URL))
	return link
}

// documentationLinks are named by their type, since krel's descriptions are often whole lines of a PR.
func (w *Writer) documentationLinks(e *catalog.Entry) []view.Link {
	var links []view.Link
	for i, doc := range e.Documentation {
		text := markup.Shorten(doc.Title, 40)
		if doc.Type == "KEP" || len(text) < 3 {
			text = cmp.Or(doc.Type, strconv.Itoa(i+1))
		}
		links = append(links, view.Link{Text: text, URL: markup.SafeURL(doc.URL)})
	}
	return links
}

// writeElsewhere says where else a note shipped, and apart from that where only its wording says so.
func (w *Writer) writeElsewhere(out *Builder, e *catalog.Entry) {
	change := w.Catalog.ChangeOf(e)
	if IsCrowded(change) {
		return
	}
	var sure, inferred []*catalog.Entry
	for _, other := range slices.Backward(change.Entries) {
		switch {
		case other.Release == e.Release:
		case w.Catalog.TiedByText(e, other):
			inferred = append(inferred, other)
		default:
			sure = append(sure, other)
		}
	}
	w.writeReleases(out, "also_in", e, sure)
	w.writeReleases(out, "also_in_by_text", e, inferred)
}

func (w *Writer) writeReleases(out *Builder, lead string, e *catalog.Entry, others []*catalog.Entry) {
	others = slices.CompactFunc(others, func(a, b *catalog.Entry) bool { return a.Release == b.Release && slices.Equal(a.PRs, b.PRs) })
	if len(others) == 0 {
		return
	}
	out.Raw(` <span class="elsewhere">`, html.EscapeString(w.Words.Text(lead)), " ")
	for i, other := range others {
		if i > 0 {
			out.Raw(", ")
		}
		out.Link("", view.Link{Text: w.VersionText(other.Release), URL: w.NoteLink(other).URL})
		for _, number := range other.PRs {
			if !slices.Contains(e.PRs, number) {
				pr := w.PRLink(other.Release, number)
				out.Raw(" ")
				out.Link("", view.Link{Text: "(" + pr.Text + ")", URL: pr.URL})
			}
		}
		if proof := w.ProofLink(other.Release, w.Catalog.ConfirmedBy(e, other)); proof.Text != "" {
			out.Raw(" ")
			out.Link("", view.Link{Text: "(" + proof.Text + ")", URL: proof.URL})
		}
	}
	out.Raw("</span>")
}
