package tree

import (
	"cmp"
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
	summaryLength = 140
	// numberRange is how many numbers a page of an index spans. An index of no more entries than that lists them itself.
	numberRange = 1000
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
func (t *Tree) planNumbered(plan *Plan, area string, all []numbered, planPage func(i int, crumbs []view.Link)) {
	if len(all) == 0 {
		return
	}
	index, crumbs := &view.PRList{}, []view.Link{t.link(t.indexTitle(area), urls.Index(area))}
	for start, end := 0, 0; start < len(all); start = end {
		first := all[start].Number / numberRange * numberRange
		last := first + numberRange - 1
		for end < len(all) && all[end].repositorySlug == all[start].repositorySlug && all[end].Number <= last {
			end++
		}
		above := crumbs
		if len(all) > numberRange {
			part, path := all[start:end], urls.Range(area, all[start].repositorySlug, first, last)
			title := part[0].name(max(first, 1)) + "–" + strconv.Itoa(last)
			above = append(slices.Clone(crumbs), t.link(title, path))
			index.Ranges = append(index.Ranges, view.Tally{Text: title, URL: t.Base.Link(path), Count: t.words.Number(len(part))})
			t.addPage(plan, path, "pr-list", func(page *view.Page) {
				page.Title, page.Area, page.Crumbs, page.Body = title, area, crumbs, &view.PRList{PRs: t.numberedRows(part)}
			})
		}
		for i := start; i < end; i++ {
			planPage(i, above)
		}
	}
	slices.Reverse(index.Ranges)
	t.addPage(plan, urls.Index(area), "pr-list", func(page *view.Page) {
		page.Title, page.Area, page.Body = t.indexTitle(area), area, index
		if len(all) <= numberRange {
			page.Body = &view.PRList{PRs: t.numberedRows(all)}
		}
	})
}

func (t *Tree) numberedRows(list []numbered) []view.PRRow {
	rows := make([]view.PRRow, 0, len(list))
	for _, n := range slices.Backward(list) {
		entry := representative(n.entries)
		rows = append(rows, view.PRRow{
			Text: n.name(n.Number), URL: t.Base.Link(n.path),
			Summary: t.summary(entry), Version: t.releaseText(entry.Release),
		})
	}
	return rows
}

// summary is the start of a note. It ends with the first paragraph if that is a title, which would run into the next.
func (t *Tree) summary(e *catalog.Entry) string {
	text := t.noteText(e).Plain
	if opening, _, hasMore := strings.Cut(e.Text, "\n\n"); hasMore {
		if title := markup.Plain(opening); title != "" && strings.TrimRight(title, ".:") == title {
			text = title
		}
	}
	return markup.Shorten(text, summaryLength)
}
