package plain

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
)

const (
	weekday   = `(?:mon|tue|wed|thu|fri|sat|sun)(?:day|s|sday|nesday|r|rs|rsday|urday)?\b\.?,? ?`
	timeOfDay = `\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?`
	// timeZone matches "Z", "+01:00", "CET" and "Europe/Berlin".
	timeZone = `(?:Z| ?[-+]\d\d:?\d\d| [A-Z]{2,5}\b| [A-Z]\w+/\w+)`
)

var (
	// clock has as groups the digit of the day that a T follows, and the time.
	clock      = regexp.MustCompile(`(?:(\d)T| )(` + timeOfDay + timeZone + `*)`)
	dateLeadIn = regexp.MustCompile(`(?i)(?:\b(?:released|release date|date)(?: on)?:? ?|\b(?:of|on) )?(?:\b` + weekday + `)?$`)
	// oldForms rewrite "2024 May 3", "3-MAY-2024", "(3 May 96)" and "(3 May 04)".
	oldForms = []struct {
		pattern *regexp.Regexp
		usual   string
	}{
		{regexp.MustCompile(`\b((?:19|20)\d\d) ([A-Z][a-z]{2,8}) (\d\d?)\b`), "$3 $2 $1"},
		{regexp.MustCompile(`\b(\d\d?)-([A-Z]{3})-(\d{4})\b`), "$1 $2 $3"},
		{regexp.MustCompile(`\((\d\d? [A-Z][a-z]{2,8}) ([7-9]\d)\)`), "($1 19$2)"},
		{regexp.MustCompile(`\((\d\d? [A-Z][a-z]{2,8}) ([0-6]\d)\)`), "($1 20$2)"},
	}
)

// datedText is a text, cut at its date. before lacks the words that only lead in to that, such as "Released Tue".
type datedText struct{ before, date, time, after string }

func cutDate(text string) (d datedText, found bool) {
	if match := clock.FindStringSubmatch(text); match != nil {
		d.time, text = match[2], strings.Replace(text, match[0], match[1], 1)
	}
	match, found := dates.Find(text)
	if !found {
		for _, form := range oldForms {
			text = form.pattern.ReplaceAllString(text, form.usual)
		}
		match, found = dates.Find(text)
	}
	if found && match.Start > 0 && text[match.Start-1] == '.' {
		// The last part of a version is no day: "1.2 March 2024".
		skipped := len(text) - len(strings.TrimLeft(text[match.Start:], "0123456789"))
		match, found = dates.Find(text[skipped:])
		match.Start, match.End = match.Start+skipped, match.End+skipped
	}
	if !found {
		return datedText{}, false
	}
	d.before, d.after = dateLeadIn.ReplaceAllString(text[:match.Start], ""), text[match.End:]
	if d.date, found = match.Date(dates.Unknown); !found || match.Numeric {
		d.date = text[match.Start:match.End] // the file's other dates settle its order
	}
	return d, true
}

// line returns the date as a line under a release's heading states it.
func (d datedText) line() string {
	return compose.Text(strings.TrimSpace("Released "+d.date+" "+d.time) + d.after)
}

// dateLine returns the Markdown of a line that starts by saying when the release was made, or "".
func dateLine(l line) string {
	if len(l.Text) > longestTitle || markerOf(l) != "" {
		return ""
	}
	if d, found := cutDate(strings.Join(strings.Fields(l.Text), " ")); found && d.before == "" {
		return d.line()
	}
	return ""
}
