package pages

import (
	"strconv"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/view"
)

// pageBudget is the bytes of notes that leave a page, with its frame, under 1 MB.
const pageBudget = 950_000

// groupOverhead is about the bytes of the heading above a release's notes.
const groupOverhead = 260

// OncePerChange keeps one note for each wording of a change, from a stable release if it can. The notes must be in the
// catalog's order. The count is the number that their page, and every link to it, shows.
func (c Context) OncePerChange(entries []*catalog.Entry) (kept []*catalog.Entry, count int) {
	chosen := make(map[catalog.Wording]*catalog.Entry, len(entries))
	for _, entry := range entries {
		wording := c.Catalog.WordingOf(entry)
		if known := chosen[wording]; known == nil || !known.Release.Stable() && entry.Release.Stable() {
			chosen[wording] = entry
		}
	}
	for _, entry := range entries {
		if chosen[c.Catalog.WordingOf(entry)] == entry || notehtml.IsCrowded(c.Catalog.ChangeOf(entry)) {
			kept = append(kept, entry)
		}
	}
	return kept, len(chosen)
}

// Paginate cuts notes into as few pages as the budget allows.
func (c Context) Paginate(entries []*catalog.Entry) [][]*catalog.Entry {
	if surelyFit(entries) {
		return [][]*catalog.Entry{entries}
	}
	var pages [][]*catalog.Entry
	start, size := 0, 0
	for i, entry := range entries {
		weight := len(c.Notes.Listed(entry).HTML)
		if i == 0 || entries[i-1].Release != entry.Release {
			weight += groupOverhead
		}
		if size += weight; size > pageBudget && i > start {
			pages, start, size = append(pages, entries[start:i]), i, weight
		}
	}
	return append(pages, entries[start:])
}

// surelyFit saves rendering the notes of a short list just to weigh them.
func surelyFit(entries []*catalog.Entry) bool {
	const markupPerByte, metaPerNote = 20, 10_000
	size := 0
	for _, entry := range entries {
		size += markupPerByte*len(entry.Text) + metaPerNote
	}
	return size <= pageBudget
}

// Groups puts notes under their releases.
func (c Context) Groups(entries []*catalog.Entry) []view.NoteGroup {
	var groups []view.NoteGroup
	for i, entry := range entries {
		if i == 0 || entries[i-1].Release != entry.Release {
			group := view.NoteGroup{Release: c.ReleaseLink(entry.Release), Date: c.Date(entry.Release.Date)}
			group.HeaderHTML = notehtml.GroupHeader(group)
			groups = append(groups, group)
		}
		last := &groups[len(groups)-1]
		last.Notes = append(last.Notes, c.Notes.Listed(entry))
	}
	for i := range groups {
		groups[i].Notes = c.Notes.JoinNotes(groups[i].Notes)
	}
	return groups
}

// PageLinks lead to the parts of a long page; the current one has no URL. A page of one part has none.
func (c Context) PageLinks(first urls.Path, parts, current int) []view.Link {
	if parts == 1 {
		return nil
	}
	links := make([]view.Link, parts)
	for i := range links {
		links[i] = c.Link(strconv.Itoa(i+1), urls.Continued(first, i+1))
	}
	links[current].URL = ""
	return links
}
