package notehtml

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// upstreamLink leads to the site's page for a PR, an issue or a ticket, and knows its URL outside the site.
type upstreamLink struct {
	view.Link
	upstream string
}

func pagesOf(links []upstreamLink) (pages []view.Link) {
	for _, link := range links {
		pages = append(pages, link.Link)
	}
	return pages
}

func (w *Writer) prLinks(e *catalog.Entry, numbers []int) (links []view.Link) {
	for _, number := range numbers {
		links = append(links, w.PRLink(e.Release, number))
	}
	return links
}

func (w *Writer) upstreamPRs(e *catalog.Entry) (links []upstreamLink) {
	for _, number := range e.PRs {
		links = append(links, upstreamLink{w.PRLink(e.Release, number), UpstreamPR(e, number)})
	}
	return links
}

func (w *Writer) upstreamTickets(e *catalog.Entry) (links []upstreamLink) {
	for _, ticket := range w.TermLinks(w.Index.Tickets, e.Tickets) {
		links = append(links, upstreamLink{ticket, w.TicketURL(e, ticket.Text)})
	}
	return links
}

// UpstreamPR is the URL of a note's pull request at its forge.
func UpstreamPR(e *catalog.Entry, number int) string {
	return markup.SafeURL(forge.Of(e.Release.Release).PullRequest(strconv.Itoa(number)))
}

// refLinks returns the issues that have a page in the site, and all other references.
func (w *Writer) refLinks(e *catalog.Entry) (issues []upstreamLink, others []view.Link) {
	for _, ref := range e.Refs {
		repository := forge.Of(e.Release.Release)
		link, page := w.refLink(repository.Sibling(ref.Repository), ref), ""
		if repository.OwnsIssue(ref) {
			page = w.IssueURL(repository, ref.ID)
		}
		switch {
		case link.Text == "": // a ticket has its own link
		case page == "":
			others = append(others, link)
		case !slices.ContainsFunc(issues, func(issue upstreamLink) bool { return issue.URL == page }):
			issues = append(issues, upstreamLink{view.Link{Text: link.Text, URL: page}, link.URL})
		}
	}
	return issues, others
}

func (w *Writer) refLink(repository forge.Repository, ref notes.Ref) (link view.Link) {
	switch ref.Type {
	case notes.RefPR:
		link = view.Link{Text: ref.Repository + repository.PRSign() + ref.ID, URL: repository.PullRequest(ref.ID)}
	case notes.RefIssue:
		link = view.Link{Text: w.Words.Text("issue_named", "Name", ref.Repository+"#"+ref.ID), URL: repository.Issue(ref.ID)}
	case notes.RefCommit:
		link = view.Link{Text: forge.ShortHash(ref.ID), URL: repository.Commit(ref.ID)}
	}
	link.URL = markup.SafeURL(cmp.Or(ref.URL, link.URL))
	return link
}

// tagLinks are a note's component, unless its text has that link already, and its areas.
func (w *Writer) tagLinks(e *catalog.Entry, componentIsShown bool) []view.Link {
	// The first of several components is also the first of the areas.
	areas := slices.DeleteFunc(slices.Clone(e.Areas), func(area string) bool { return area == e.Component })
	links := w.TermLinks(w.Index.Areas, areas)
	if componentIsShown {
		return links
	}
	return append(w.TermLinks(w.Index.Components, catalog.Components(e.Note)), links...)
}

// documentationLinks are named by their type, since krel's descriptions are often whole lines of a PR.
func documentationLinks(e *catalog.Entry) []view.Link {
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
