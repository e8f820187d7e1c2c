package planner

import (
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
)

// IssueArea is the folder of the issues, and their entry in the menu.
const IssueArea = "issue"

// IssueIndex holds the issues that have a page.
type IssueIndex struct {
	All      []*catalog.Issue
	byNumber map[catalog.PR]*catalog.Issue
}

// indexIssues leaves out those whose place is the user's.
func (s *Site) indexIssues() IssueIndex {
	own, found := s.UserPlace(IssueArea)
	if found && !own.IsPage() || s.FolderOwner(IssueArea) != "" {
		return IssueIndex{}
	}
	index := IssueIndex{byNumber: map[catalog.PR]*catalog.Issue{}}
	for _, issue := range s.Catalog.Issues() {
		if !s.IsUsersPage(issue.Path()) {
			index.All, index.byNumber[issue.PR] = append(index.All, issue), issue
		}
	}
	return index
}

// HasIssueIndex reports whether the site lists its issues.
func (s *Site) HasIssueIndex() bool {
	return len(s.Issues().All) > 0 && !s.IsUsersPage(urls.IssueIndex)
}

// IssueURL is that of the site's page for an issue, or empty if there is none.
func (s *Site) IssueURL(repository forge.Repository, digits string) string {
	number, _ := strconv.Atoi(digits)
	if issue := s.Issues().byNumber[catalog.PR{Repository: repository.URL, Number: number}]; issue != nil {
		return s.Base.Link(issue.Path())
	}
	return ""
}
