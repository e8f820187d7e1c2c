package heading

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/scan"
)

// Date is a date as written, whose reading may depend on the file's other dates. Text is empty if there is none.
type Date struct {
	dates.Match
	Text string
	// Line is set if the date stands elsewhere than in the heading.
	Line int
}

// DateIn returns the date that a text holds, if any.
func DateIn(text string) Date {
	match, _ := dates.Find(text)
	return Date{Match: match, Text: text[match.Start:match.End]}
}

// Day returns the date as 2006-01-02. It is empty for a whole month, and for a date that is ambiguous or impossible.
func (d Date) Day() string {
	if day, _ := d.Date(dates.Unknown); d.Text != "" && len(day) == len("2006-01-02") {
		return day
	}
	return ""
}

// dateLeadIn matches the words that only lead in to a date.
var dateLeadIn = regexp.MustCompile(`(?i)\b((released|release date|date)( on)?:?|of|on) $`)

// takeDate returns the text without its date, unless that is the version itself.
func (h *Release) takeDate(text string) string {
	match, found := findDate(text)
	if !found {
		return h.takeCompactDate(text)
	}
	written := text[match.Start:match.End]
	rest := dateLeadIn.ReplaceAllString(text[:match.Start], "") + " " + text[match.End:]
	if isPartOfVersion(text, match) {
		// "(2024-01-15.2)" is the second release of that day.
		if strings.HasSuffix(text[:match.Start], "(") && strings.Contains(written, "-") {
			h.Date = Date{Match: match, Text: written}
		}
		return text
	}
	if isCalVer := strings.Contains(written, ".") && isVersion(written) && !hasVersion(rest); isCalVer {
		return text
	}
	h.Date = Date{Match: match, Text: written}
	return rest
}

// findDate does not take the last part of a version for a day: "5.2.2 - January 2026".
func findDate(text string) (dates.Match, bool) {
	match, found := dates.Find(text)
	if !found || !strings.HasSuffix(text[:match.Start], ".") || !isPartOfVersion(text, match) {
		return match, found
	}
	skipped := len(text) - len(strings.TrimLeft(text[match.Start:], "0123456789"))
	later, found := dates.Find(text[skipped:])
	if !found {
		return match, true
	}
	later.Start, later.End = later.Start+skipped, later.End+skipped
	return later, true
}

// compactDate matches "1.2 (20240115)" and "1.2 - 20240115". Its groups are the year, the month and the day.
var compactDate = regexp.MustCompile(`\d\.\d.*(?:\(| [-/] )((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:\)|$)`)

// takeCompactDate reads 20240115 where it is set apart from a version.
func (h *Release) takeCompactDate(text string) string {
	parts := scan.MatchIf(strings.ContainsAny(text, "(-/"), compactDate, text)
	if parts == nil {
		return text
	}
	match, _ := dates.Find(strings.Join(parts[1:], "-"))
	h.Date = Date{Match: match, Text: strings.Join(parts[1:], "")}
	return strings.Replace(text, h.Date.Text, "", 1)
}

// isPartOfVersion reports whether a date is only a part of a longer version, as in 2024.01.15.2 or 1.0.0-2024-01-15.
func isPartOfVersion(text string, match dates.Match) bool {
	before, after := text[:match.Start], text[match.End:]
	goesOn := len(after) > 1 && scan.StartsWithAny(after, ".-") && scan.IsAlphanumeric(after[1])
	dayIsOpen := strings.HasPrefix(strings.ToLower(after), "-xx")
	leadsIn := len(before) > 1 && strings.HasSuffix(before, ".") && scan.IsAlphanumeric(before[len(before)-2])
	return goesOn && !dayIsOpen || leadsIn
}
