package heading

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// separators set a title apart from its date.
const separators = "-–—:|·/：,"

// ParsePost reads the heading of a release that has a day and a title, but no version: "2026-12-10 - Boards are here",
// or "Boards are here (10 December 2026)". It returns nil for a date within a sentence.
func ParsePost(text string) *Release {
	if len(text) > MaxLength {
		return nil
	}
	date := DateIn(text)
	if date.Day() == "" || isPartOfVersion(text, date.Match) {
		return nil
	}
	before, after := strings.TrimSpace(text[:date.Start]), strings.TrimSpace(text[date.End:])
	title := ""
	switch {
	case strings.Trim(before, "[(") == "":
		title = strings.TrimLeft(after, separators+")] ")
		if title == after && scan.ContinuesSentence(title) {
			return nil
		}
	case strings.Trim(after, "])") == "":
		if title = strings.TrimRight(before, separators+"([ "); title == before {
			return nil
		}
	}
	if title == "" {
		return nil
	}
	return Post(date.Day(), title, date)
}

// Post returns the heading of a release that its day names.
func Post(day, title string, date Date) *Release {
	return &Release{Names: []Name{{Version: day}}, Title: title, Date: date, ByDate: true}
}

// IsPost reports whether the heading has a day and a title, but no version. It is false for nil.
func (h *Release) IsPost() bool { return h != nil && h.ByDate && h.Title != "" }
