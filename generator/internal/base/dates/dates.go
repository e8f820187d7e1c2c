// Package dates reads calendar days and months as people write them. It knows no clock and no time zone.
package dates

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Order says how to read a date such as 03/04/2024.
type Order int

// The orders.
const (
	Unknown Order = iota
	DayFirst
	MonthFirst
)

// Match is a date found in a text, at the bytes from Start to End.
type Match struct {
	Start, End int
	// Numeric marks a date of numbers with the year last, whose day and month could be swapped.
	Numeric bool
	// For a Numeric date, month is the first number and day the second. A whole month has the day -1.
	year, month, day int
}

const (
	monthName = `(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|` +
		`sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?`
	dayNumber = `(\d\d?)(?:st|nd|rd|th|\.)?`
	fourDigit = `((?:19|2\d)\d\d)`
	weekday   = `(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? +)?`
	// clock matches what may follow a day: "T12:00:00Z", ", at 9:30 pm UTC".
	clock = `(?:(?:T|,? +(?:at +)?)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]\.?m)?(?:\.?` + zone + `){0,2})?`
	// zone matches "Z", "+01:00", "CET" and "Europe/Berlin".
	zone = `(?-i: ?(?:Z|[-+]\d\d:?\d\d)| UTC| [A-Z]{1,3}T\b| [A-Z]\w+/\w+)`
)

// forms are tried in order. Each letter of fields names a group: year, month, day, or n for a number that may be either.
var forms = []struct {
	fields  string
	pattern *regexp.Regexp
}{
	{"ymd", form(weekday + fourDigit + `-(\d\d?)-(\d\d?)` + clock + `\b`)},
	{"ymd", form(fourDigit + `[/_](\d\d?)[/_](\d\d?)` + clock + `\b`)},
	{"ymd", form(fourDigit + `\. ?(\d\d?)\. ?(\d\d?)\b`)},
	{"ymd", form(fourDigit + ` ?[年년] ?(\d\d?) ?[月월](?: ?(\d\d?) ?[日일号])?`)},
	{"ymd", form(fourDigit + `[- /]` + monthName + `[- /]` + dayNumber + `\b`)},
	{"mdy", form(weekday + monthName + `[- ]+` + dayNumber + clock + `(?:, *|[- ]+)` + fourDigit + clock + `\b`)},
	{"dmy", form(weekday + dayNumber + `(?: of)?[- /]+` + monthName + `,?[- /]+` + fourDigit + clock + `\b`)},
	{"dmy", form(`(\d\d?)(?:er|º|\.)?(?: de)? +` + otherMonthName + `(?: del?)? +` + fourDigit + `\b(?: (?:года|г\.?))?`)},
	{"ndy", form(`(\d\d?)[-/.](\d\d?)[-/.]` + fourDigit + `\b`)},
	{"my", form(monthName + `,? +` + fourDigit + `\b`)},
	{"ym", form(fourDigit + `[-/](\d\d)\b`)},
}

func form(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b` + pattern) }

// Parse reads a text that is one date and nothing else, and returns it as 2006-01-02 or 2006-01.
func Parse(text string) (string, bool) {
	text = strings.TrimSpace(text)
	match, found := Find(text)
	if !found || match.Start > 0 || match.End < len(text) {
		return "", false
	}
	return match.Date(Unknown)
}

// Find returns what has the form of a date in text, preferring a day to a month. It may be an impossible one.
func Find(text string) (Match, bool) {
	if !hasYear(text) {
		return findShortYear(text)
	}
	for _, form := range forms {
		if at := form.pattern.FindStringSubmatchIndex(text); at != nil {
			return newMatch(text, form.fields, at), true
		}
	}
	return Match{}, false
}

// shortYear matches "(3 May 96)". Without the brackets the year could be any number.
var shortYear = regexp.MustCompile(`(?i)\((\d\d?) ` + monthName + ` (\d\d)\)`)

// fullYear takes a year of two digits to lie between 1970 and 2069.
func fullYear(short int) int { return 1970 + (short+30)%100 }

func findShortYear(text string) (Match, bool) {
	if !strings.Contains(text, ")") {
		return Match{}, false
	}
	at := shortYear.FindStringSubmatchIndex(text)
	if at == nil {
		return Match{}, false
	}
	match := newMatch(text, "dmy", at)
	match.Start, match.End, match.year = match.Start+1, match.End-1, fullYear(match.year)
	return match, true
}

func hasYear(text string) bool {
	run := 0
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			run = 0
		} else if run++; run == 4 {
			return true
		}
	}
	return false
}

func newMatch(text, fields string, at []int) Match {
	match := Match{Start: at[0], End: at[1], day: -1}
	for i, field := range fields {
		start, end := at[2*i+2], at[2*i+3]
		if start < 0 {
			continue
		}
		switch value := number(text[start:end]); field {
		case 'y':
			match.year = value
		case 'd':
			match.day = value
		default:
			match.month, match.Numeric = value, field == 'n'
		}
	}
	return match
}

// number reads digits or the name of a month.
func number(text string) int {
	if value, err := strconv.Atoi(text); err == nil {
		return value
	}
	return monthNumber(text)
}

// Order returns the order that a Numeric date proves, as 25/12/2024 does.
func (m Match) Order() Order {
	switch {
	case m.Numeric && m.month > 12 && m.day <= 12:
		return DayFirst
	case m.Numeric && m.day > 12 && m.month <= 12:
		return MonthFirst
	}
	return Unknown
}

// Ambiguous reports whether the date names two different days, depending on the order.
func (m Match) Ambiguous() bool {
	return m.Numeric && m.month != m.day && max(m.month, m.day) <= 12 && min(m.month, m.day) > 0
}

// Date returns 2006-01-02 or 2006-01. It fails if there is no such day, or if it is ambiguous and order is Unknown.
func (m Match) Date(order Order) (string, bool) {
	if !m.Ambiguous() {
		order = m.Order()
	} else if order == Unknown {
		return "", false
	}
	month, day := m.month, m.day
	if order == DayFirst {
		month, day = day, month
	}
	date, layout := fmt.Sprintf("%04d-%02d-%02d", m.year, month, day), time.DateOnly
	if day < 0 {
		date, layout = date[:7], "2006-01"
	}
	if _, err := time.Parse(layout, date); err != nil {
		return "", false
	}
	return date, true
}
