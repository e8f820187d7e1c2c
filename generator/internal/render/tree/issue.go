package tree

import (
	"slices"
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/view"
)

const (
	issueArea = "issue"
	// mostFixes is how many changes the page of an issue follows one by one. With more, it lists their notes by release.
	mostFixes = 8
)

// issueIndex holds the issues that have a page.
type issueIndex struct {
	all      []*catalog.Issue
	byNumber map[catalog.PR]*catalog.Issue
}

// indexIssues leaves out those whose place is the user's.
func (t *Tree) indexIssues() issueIndex {
	isProduct := func(product *catalog.Product) bool { return product.Slug == issueArea }
	own, found := t.userPlace(issueArea)
	if found && !own.IsPage() || slices.ContainsFunc(t.Catalog.Products, isProduct) || slices.Contains(t.sortSlugs(), issueArea) {
		return issueIndex{}
	}
	index := issueIndex{byNumber: map[catalog.PR]*catalog.Issue{}}
	for _, issue := range t.Catalog.Issues() {
		if !t.isUsersPage(issue.Path()) {
			index.all, index.byNumber[issue.PR] = append(index.all, issue), issue
		}
	}
	return index
}

func (t *Tree) isUsersPage(path urls.Path) bool {
	_, asPage := t.userPlace(strings.TrimSuffix(string(path), "/"))
	_, asFile := t.userPlace(path.File())
	return asPage || asFile
}

func (t *Tree) hasIssueIndex() bool {
	return len(t.issues().all) > 0 && !t.isUsersPage(urls.IssueIndex)
}

// issueURL is that of the site's page for an issue, or empty if there is none.
func (t *Tree) issueURL(repository forge.Repository, digits string) string {
	number, _ := strconv.Atoi(digits)
	if issue := t.issues().byNumber[catalog.PR{Repository: repository.Address, Number: number}]; issue != nil {
		return t.Base.Link(issue.Path())
	}
	return ""
}

func numberedIssue(issue *catalog.Issue) numbered {
	return numbered{PR: issue.PR, repositorySlug: issue.RepositorySlug, sign: "#", path: issue.Path(), entries: issue.Entries}
}

func (t *Tree) planIssues(plan *Plan) {
	issues := t.issues().all
	all := make([]numbered, len(issues))
	for i, issue := range issues {
		all[i] = numberedIssue(issue)
	}
	t.planNumbered(plan, issueArea, all, func(i int, crumbs []view.Link) { t.planIssue(plan, all[i], crumbs) })
	plan.Pages = slices.DeleteFunc(plan.Pages, func(page Page) bool { return t.isUsersPage(page.Path) })
}

func (t *Tree) planIssue(plan *Plan, issue numbered, crumbs []view.Link) {
	upstream := markup.SafeURL(forge.Of(issue.entries[0].Release.Release).Issue(strconv.Itoa(issue.Number)))
	addPage := func(path urls.Path, layout string, body func() any) {
		t.addPage(plan, path, layout, func(page *view.Page) {
			page.Title = t.words.Text("issue_named", "Name", issue.name(issue.Number))
			page.Description = t.summary(representative(issue.entries))
			page.Area, page.Crumbs, page.Body = issueArea, crumbs, body()
		})
	}
	if fixes := t.fixesOf(issue.entries); fixes != nil {
		addPage(issue.path, "pr", func() any { return &view.PR{Upstream: upstream, Changes: t.fixViews(fixes)} })
		return
	}
	entries, changes := t.oncePerChange(issue.entries)
	pages := t.paginate(entries)
	for i, part := range pages {
		addPage(urls.Continued(issue.path, i+1), "term-notes", func() any {
			return &view.Term{
				Size: t.words.Count("changes", changes), Upstream: view.Link{Text: t.words.Text("open_issue"), URL: upstream},
				Groups: t.groups(part), Pages: t.pageLinks(issue.path, len(pages), i),
			}
		})
	}
}

// fixesOf groups the notes of an issue by their change. It returns nil if they are too many to follow one by one.
func (t *Tree) fixesOf(entries []*catalog.Entry) (fixes [][]*catalog.Entry) {
	for _, entry := range entries {
		change := t.Catalog.ChangeOf(entry)
		at := slices.IndexFunc(fixes, func(fix []*catalog.Entry) bool { return t.Catalog.ChangeOf(fix[0]) == change })
		switch {
		case isCrowded(change), at < 0 && len(fixes) == mostFixes:
			return nil
		case at < 0:
			fixes = append(fixes, []*catalog.Entry{entry})
		default:
			fixes[at] = append(fixes[at], entry)
		}
	}
	return fixes
}

// fixViews tells where each fix shipped. Those of the same releases share the telling.
func (t *Tree) fixViews(fixes [][]*catalog.Entry) (views []view.Change) {
	var last catalog.Shipped
	for _, fix := range fixes {
		shipped := t.Catalog.ShippedFrom(representative(fix))
		notes := t.distinctNotes(fix, shipped, []*catalog.Change{t.Catalog.ChangeOf(fix[0])})
		sameArrival := func(a, b catalog.Arrival) bool {
			return a.Release == b.Release && a.PR == b.PR && a.Inferred == b.Inferred
		}
		if !slices.EqualFunc(shipped.Firsts, last.Firsts, sameArrival) || len(shipped.Reverts)+len(last.Reverts) > 0 {
			views = append(views, t.shipped(shipped))
		}
		views[len(views)-1].Notes, last = append(views[len(views)-1].Notes, notes...), shipped
	}
	return views
}
