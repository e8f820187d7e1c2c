package heading

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/scan"
)

// separators set a title apart from its date.
const separators = "-–—:|·/：,"

// ParsePost reads the heading of a release that has a day and a title, but no version: "2026-12-10 - Boards are here",
// or "Boards are here (10 December 2026)". It returns nil for a date within a sentence.
func ParsePost(text string, line int) *Release {
	if len(text) > MaxLength {
		return nil
	}
	match, found := dates.Find(text)
	if !found || isPartOfVersion(text, match) {
		return nil
	}
	day, _ := match.Date(dates.Unknown)
	if len(day) < len("2006-01-02") {
		return nil
	}
	before, after := strings.TrimSpace(text[:match.Start]), strings.TrimSpace(text[match.End:])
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
	return Post(day, title, Date{match, text[match.Start:match.End], line})
}

// Post returns the heading of a release that its day names.
func Post(day, title string, date Date) *Release {
	return &Release{Names: []Name{{Version: day}}, Title: title, Date: date, ByDate: true}
}

// IsPost reports whether the heading has a day and a title, but no version. It is false for nil.
func (h *Release) IsPost() bool { return h != nil && h.ByDate && h.Title != "" }
