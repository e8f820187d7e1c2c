package prs

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/search"
	"github.com/annals/annals/generator/internal/render/view"
)

const (
	// numberRange is how many numbers a page of an index spans. An index of no more entries than that lists them itself.
	numberRange = 1000
	// maxNewest is how many entries an index of ranges shows itself.
	maxNewest = 30
)

// numbered is a PR or an issue in its index.
type numbered struct {
	catalog.PR
	repositorySlug, sign string
	path                 urls.Path
	entries              []*catalog.Entry
}

// name writes a number as one of the repository of n.
func (n numbered) name(number int) string {
	if n.repositorySlug != "" {
		return forge.Name(n.Repository) + n.sign + strconv.Itoa(number)
	}
	return n.sign + strconv.Itoa(number)
}

// searchName is 12, or owner/name#12.
func (n numbered) searchName() string {
	if n.repositorySlug != "" {
		return cmp.Or(forge.Name(n.Repository), n.repositorySlug) + "#" + strconv.Itoa(n.Number)
	}
	return strconv.Itoa(n.Number)
}

// planNumbered plans the index of an area, and has planPage plan the page of each of its entries.
func (b builder) planNumbered(plan *planner.Plan, area string, all []numbered, planPage func(i int, crumbs []view.Link)) {
	if len(all) == 0 {
		return
	}
	var ranges []view.Tally
	crumbs := []view.Link{b.Link(b.IndexTitle(area), urls.Index(area))}
	for start, end := 0, 0; start < len(all); start = end {
		first := all[start].Number / numberRange * numberRange
		last := first + numberRange - 1
		for end < len(all) && all[end].repositorySlug == all[start].repositorySlug && all[end].Number <= last {
			end++
		}
		if len(all) > numberRange {
			part, path := all[start:end], urls.Range(area, all[start].repositorySlug, first, last)
			title := part[0].name(max(first, 1)) + "–" + strconv.Itoa(last)
			ranges = append(ranges, view.Tally{Text: title, URL: b.Base.Link(path), Count: b.Words.Number(len(part))})
			b.AddPage(plan, path, "pr-list", func(page *view.Page) {
				page.Title, page.Area, page.Crumbs, page.Body = title, area, crumbs, &view.PRList{PRs: b.numberedRows(part)}
			})
		}
		for i := start; i < end; i++ {
			planPage(i, crumbs)
		}
	}
	slices.Reverse(ranges)
	b.AddPage(plan, urls.Index(area), "pr-list", func(page *view.Page) {
		body := &view.PRList{Ranges: ranges, Finder: b.Words.Text("find_" + area)}
		if len(ranges) == 0 {
			body.PRs = b.numberedRows(all)
		} else {
			own := slices.DeleteFunc(slices.Clone(all), func(n numbered) bool { return n.repositorySlug != all[0].repositorySlug })
			body.Newest = b.numberedRows(own[max(0, len(own)-maxNewest):])
		}
		page.Title, page.Area, page.Body = b.IndexTitle(area), area, body
	})
}

func (b builder) numberedRows(list []numbered) []view.PRRow {
	rows := make([]view.PRRow, 0, len(list))
	for _, n := range slices.Backward(list) {
		entry := representative(n.entries)
		row := view.PRRow{Text: n.name(n.Number), URL: b.Base.Link(n.path), Summary: b.Notes.Summary(entry), Version: b.ReleaseText(entry.Release)}
		row.HTML = notehtml.PRRow(row)
		rows = append(rows, row)
	}
	return rows
}

// SearchTargets are the pages of PRs and issues, by the names under which search finds them.
func SearchTargets(c pages.Context) (targets []search.Target) {
	for _, pr := range c.Index.PRs {
		targets = append(targets, search.Target{Kind: "pr", Name: numberedPR(pr).searchName(), Path: pr.Path()})
	}
	for _, issue := range c.Issues().All {
		targets = append(targets, search.Target{Kind: planner.IssueArea, Name: numberedIssue(issue).searchName(), Path: issue.Path()})
	}
	return targets
}
