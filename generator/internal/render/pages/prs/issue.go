package prs

import (
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// maxFixes is how many changes the page of an issue follows one by one. With more, it lists their notes by release.
const maxFixes = 8

func numberedIssue(issue *catalog.Issue) numbered {
	return numbered{PR: issue.PR, repositorySlug: issue.RepositorySlug, sign: "#", path: issue.Path(), entries: issue.Entries}
}

func (b builder) planIssues(plan *planner.Plan) {
	issues := b.Issues().All
	all := make([]numbered, len(issues))
	for i, issue := range issues {
		all[i] = numberedIssue(issue)
	}
	b.planNumbered(plan, planner.IssueArea, all, func(i int, crumbs []view.Link) { b.planIssue(plan, all[i], crumbs) })
	plan.Pages = slices.DeleteFunc(plan.Pages, func(page planner.Page) bool { return b.IsUsersPage(page.Path) })
}

func (b builder) planIssue(plan *planner.Plan, issue numbered, crumbs []view.Link) {
	upstream := markup.SafeURL(forge.Of(issue.entries[0].Release.Release).Issue(strconv.Itoa(issue.Number)))
	addPage := func(path urls.Path, layout string, body func() any) {
		b.AddPage(plan, path, layout, func(page *view.Page) {
			page.Title = b.Words.Text("issue_named", "Name", issue.name(issue.Number))
			page.Description = b.Notes.Summary(representative(issue.entries))
			page.Area, page.Crumbs, page.Body = planner.IssueArea, crumbs, body()
		})
	}
	if fixes := b.fixesOf(issue.entries); fixes != nil {
		addPage(issue.path, "pr", func() any {
			return b.withMarkup(&view.PR{Upstream: upstream, Changes: b.fixViews(fixes, b.Link("", issue.path))}, b.Words.Text("open_issue"))
		})
		return
	}
	entries, changes := b.OncePerChange(issue.entries)
	chunks := b.Paginate(entries)
	for i, part := range chunks {
		addPage(urls.Continued(issue.path, i+1), "term-notes", func() any {
			return &view.Term{
				Size: b.Words.Count("changes", changes), Upstream: view.Link{Text: b.Words.Text("open_issue"), URL: upstream},
				Groups: b.Groups(part), Pages: b.PageLinks(issue.path, len(chunks), i),
			}
		})
	}
}

// fixesOf groups the notes of an issue by their change. It returns nil if they are too many to follow one by one.
func (b builder) fixesOf(entries []*catalog.Entry) (fixes [][]*catalog.Entry) {
	for _, entry := range entries {
		change := b.Catalog.ChangeOf(entry)
		at := slices.IndexFunc(fixes, func(fix []*catalog.Entry) bool { return b.Catalog.ChangeOf(fix[0]) == change })
		switch {
		case notehtml.IsCrowded(change), at < 0 && len(fixes) == maxFixes:
			return nil
		case at < 0:
			fixes = append(fixes, []*catalog.Entry{entry})
		default:
			fixes[at] = append(fixes[at], entry)
		}
	}
	return fixes
}

// fixViews shows where each fix shipped. Those of the same releases share one list.
func (b builder) fixViews(fixes [][]*catalog.Entry, title view.Link) (views []view.Change) {
	var last catalog.Shipped
	for _, fix := range fixes {
		shipped := b.Catalog.ShippedFrom(representative(fix))
		sameArrival := func(a, b catalog.Arrival) bool {
			return a.Release == b.Release && a.PR == b.PR && a.Inferred == b.Inferred
		}
		if !slices.EqualFunc(shipped.Firsts, last.Firsts, sameArrival) || len(shipped.Reverts)+len(last.Reverts) > 0 {
			views = append(views, b.shipped(shipped, title))
		}
		b.addNotes(&views[len(views)-1], title, fix, b.Catalog.ChangeOf(fix[0]).Entries)
		last = shipped
	}
	return views
}
