package dates

import (
	"regexp"
	"strconv"
)

// Readings are the days that a date with a year of two digits can mean: as day, month, year; as month, day, year;
// and as year, month, day. One that is no day of the calendar is empty.
type Readings [3]string

// shortForm matches "3/4/24", "03.04.24", "3 May 24" and "May 3, '24", each with three groups.
// With dots each number needs two digits, or it is more likely a version.
var shortForm = regexp.MustCompile(`(?i)^(?:(\d\d?)[-/](\d\d?)[-/](\d\d?)|(\d\d)\.(\d\d)\.(\d\d)|` +
	dayNumber + `[- /]` + monthName + `,?[- /]['’]?(\d\d)|` + monthName + ` ` + dayNumber + `,? ['’]?(\d\d))$`)

// Short reads a text that is one date with a year of two digits, which is taken to lie between 1970 and 2069.
func Short(text string) (Readings, bool) {
	groups := shortForm.FindStringSubmatch(text)
	if groups == nil {
		return Readings{}, false
	}
	first := 1
	for groups[first] == "" {
		first += 3
	}
	a, b, c := groups[first], groups[first+1], groups[first+2]
	readings := Readings{shortDay(c, b, a), shortDay(c, a, b), shortDay(a, b, c)}
	// The name of a month leaves no doubt about which number it is.
	if _, err := strconv.Atoi(a); err != nil {
		readings = Readings{readings[1], readings[1], readings[1]}
	} else if _, err := strconv.Atoi(b); err != nil {
		readings[1] = readings[0]
	}
	return readings, readings != Readings{}
}

func shortDay(year, month, day string) string {
	short, err := strconv.Atoi(year)
	if err != nil || len(year) != 2 {
		return ""
	}
	date, _ := Match{year: fullYear(short), month: number(month), day: number(day)}.Date(Unknown)
	return date
}
