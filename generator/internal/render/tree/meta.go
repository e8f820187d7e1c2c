package tree

import (
	"cmp"
	"html"
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// mostListed bounds the notes of a change that name each other, or their markup would grow with the square.
const mostListed = 60

func isCrowded(change *catalog.Change) bool { return len(change.Entries) > mostListed }

// isBare reports whether a note's line would say no more than its release and section do.
func (t *Tree) isBare(e *catalog.Entry) bool {
	labels := len(e.PRs) + len(e.Refs) + len(e.Authors) + len(e.SIGs) + len(e.Tickets) + len(e.Areas) + len(e.Documentation) + len(e.CherryPickOf)
	if labels > 0 || e.Component != "" || e.ActionRequired || needsSecurityBadge(e) {
		return false
	}
	return len(e.Kinds) <= min(1, len(e.Section)) && len(t.Catalog.ChangeOf(e).Entries) == 1
}

// writeMeta writes the quiet line under a note.
func (t *Tree) writeMeta(out *markupBuilder, e *catalog.Entry, note *view.Note) {
	t.writeLabels(out, e, note)
	t.writeRefs(out, e)
	out.group("", note.Authors)
	out.group(t.words.Text("sig"), note.SIGs)
	// The first of several components is also the first of the areas.
	out.group("", slices.CompactFunc(slices.Clone(note.Tags), func(a, b view.Link) bool { return a.Text == b.Text }))
	out.group(t.words.Text("documentation"), t.documentationLinks(e))
	var picked []view.Link
	for _, number := range e.CherryPickOf {
		picked = append(picked, t.prLink(e.Release, number))
	}
	out.group(t.words.Text("picked_from"), picked)
	out.raw(" ")
	out.link("permalink", note.Release)
	t.writeElsewhere(out, e)
}

// writeLabels writes the start of that line: badges, kinds, PRs and tickets.
func (t *Tree) writeLabels(out *markupBuilder, e *catalog.Entry, note *view.Note) {
	if e.ActionRequired {
		out.raw(`<span class="badge action">`, html.EscapeString(t.words.Text("action_required")), `</span> `)
	}
	if needsSecurityBadge(e) {
		out.raw(`<span class="badge security">`, html.EscapeString(t.words.Text("badge_security")), `</span> `)
	}
	for i, kind := range note.Kinds {
		if e.Kinds[i] != notes.KindOther {
			out.link("kind", kind)
			out.raw(" ")
		}
	}
	for i, pr := range note.PRs {
		t.writeWithUpstream(out, pr, upstreamPR(e, e.PRs[i]))
	}
	for _, ticket := range note.Tickets {
		t.writeWithUpstream(out, ticket, t.ticketURL(e, ticket.Text))
	}
}

// needsSecurityBadge is true of a security fix whose kind does not say so.
func needsSecurityBadge(e *catalog.Entry) bool {
	return !slices.Contains(e.Kinds, notes.KindSecurity) && isSecurityFix(e)
}

// writeWithUpstream writes the link to the site's page for something, and an arrow to its page upstream.
func (t *Tree) writeWithUpstream(out *markupBuilder, link view.Link, upstream string) {
	out.raw("<span>")
	out.link("", link)
	if upstream != "" {
		label := t.words.Text("upstream_of", "Name", link.Text)
		out.raw(`<a class="upstream" href="`, html.EscapeString(upstream), `" aria-label="`, html.EscapeString(label), `"></a>`)
	}
	out.raw("</span> ")
}

func upstreamPR(e *catalog.Entry, number int) string {
	return markup.SafeURL(forge.Of(e.Release.Release).PullRequest(strconv.Itoa(number)))
}

// ticketURL is the address that the note links for a ticket, or else the configured tracker's.
func (t *Tree) ticketURL(e *catalog.Entry, ticket string) string {
	for _, ref := range e.Refs {
		if ref.Type == notes.RefTicket && strings.EqualFold(ref.ID, ticket) && ref.URL != "" {
			return markup.SafeURL(ref.URL)
		}
	}
	return t.trackerURL(ticket)
}

// writeRefs writes the issues that have a page in the site as it does PRs, and then all other references.
func (t *Tree) writeRefs(out *markupBuilder, e *catalog.Entry) {
	repository := forge.Of(e.Release.Release)
	var others []view.Link
	var written []string
	for _, ref := range e.Refs {
		link, page := t.refLink(repository.Sibling(ref.Repository), ref), ""
		if repository.OwnsIssue(ref) {
			page = t.issueURL(repository, ref.ID)
		}
		switch {
		case link.Text == "": // a ticket has its own link
		case page == "":
			others = append(others, link)
		case !slices.Contains(written, page):
			t.writeWithUpstream(out, view.Link{Text: link.Text, URL: page}, link.URL)
			written = append(written, page)
		}
	}
	out.group("", others)
}

func (t *Tree) refLink(repository forge.Repository, ref notes.Ref) (link view.Link) {
	switch ref.Type {
	case notes.RefPR:
		link = view.Link{Text: ref.Repository + repository.PRSign() + ref.ID, URL: repository.PullRequest(ref.ID)}
	case notes.RefIssue:
		link = view.Link{Text: t.words.Text("issue_named", "Name", ref.Repository+"#"+ref.ID), URL: repository.Issue(ref.ID)}
	case notes.RefCommit:
		link = view.Link{Text: ref.ID[:min(7, len(ref.ID))], URL: repository.Commit(ref.ID)}
	}
	link.URL = markup.SafeURL(cmp.Or(ref.URL, link.URL))
	return link
}

// documentationLinks are named by their type, since krel's descriptions are often whole lines of a PR.
func (t *Tree) documentationLinks(e *catalog.Entry) []view.Link {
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
func (t *Tree) writeElsewhere(out *markupBuilder, e *catalog.Entry) {
	change := t.Catalog.ChangeOf(e)
	if isCrowded(change) {
		return
	}
	var sure, inferred []*catalog.Entry
	for _, other := range slices.Backward(change.Entries) {
		switch {
		case other.Release == e.Release:
		case t.Catalog.TiedByText(e, other):
			inferred = append(inferred, other)
		default:
			sure = append(sure, other)
		}
	}
	t.writeReleases(out, "also_in", e, sure)
	t.writeReleases(out, "also_in_by_text", e, inferred)
}

func (t *Tree) writeReleases(out *markupBuilder, lead string, e *catalog.Entry, others []*catalog.Entry) {
	others = slices.CompactFunc(others, func(a, b *catalog.Entry) bool { return a.Release == b.Release && slices.Equal(a.PRs, b.PRs) })
	if len(others) == 0 {
		return
	}
	out.raw(` <span class="elsewhere">`, html.EscapeString(t.words.Text(lead)), " ")
	for i, other := range others {
		if i > 0 {
			out.raw(", ")
		}
		out.link("", view.Link{Text: t.versionText(other.Release), URL: t.noteLink(other).URL})
		for _, number := range other.PRs {
			if !slices.Contains(e.PRs, number) {
				pr := t.prLink(other.Release, number)
				out.raw(" ")
				out.link("", view.Link{Text: "(" + pr.Text + ")", URL: pr.URL})
			}
		}
		if proof := t.proofLink(other.Release, t.Catalog.ConfirmedBy(e, other)); proof.Text != "" {
			out.raw(" ")
			out.link("", view.Link{Text: "(" + proof.Text + ")", URL: proof.URL})
		}
	}
	out.raw("</span>")
}
