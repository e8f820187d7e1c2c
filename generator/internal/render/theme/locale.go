package theme

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bep/golocales"
	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"
)

// languageKey holds the site's language among the strings, for whatever chooses a plural.
const languageKey = "language"

func (s Strings) set(key, text string) { s[prefix+key] = map[string]string{"other": text} }

var formNames = map[plural.Form]string{plural.Zero: "zero", plural.One: "one", plural.Two: "two", plural.Few: "few", plural.Many: "many"}

// pluralForm follows the rules of the site's language. A form for one that has no place for the number, like the
// English "1 note" in a Russian site, is not for 21.
func (s Strings) pluralForm(key string, n int) string {
	forms := s[prefix+key]
	if n == 1 {
		return cmp.Or(forms["one"], forms["other"])
	}
	name := formNames[plural.Cardinal.MatchPlural(language.Make(s.Text(languageKey)), n, 0, 0, 0, 0)]
	if name == "one" && !strings.Contains(forms[name], ".Count") {
		return forms["other"]
	}
	return cmp.Or(forms[name], forms["other"])
}

// addLocale takes the forms of dates and numbers from the Unicode's data on a language, by asking it for samples.
func (s Strings) addLocale(tag string) {
	base, _, _ := strings.Cut(tag, "-")
	locale := cmp.Or(golocales.New(strings.ReplaceAll(tag, "-", "_")), golocales.New(base))
	if locale == nil {
		return
	}
	if grouped := locale.FormatNumber(111222333, 0); strings.HasPrefix(grouped, "111") {
		separator, _, _ := strings.Cut(grouped[len("111"):], "222")
		s.set("thousands", separator)
	}

	sample := time.Date(2033, time.November, 25, 0, 0, 0, 0, time.UTC)
	day, months := locale.FormatDateLong(sample), locale.MonthsWide()
	if !strings.Contains(day, months[sample.Month()-1]) { // it has the month as a number
		months = nil
		for month := range 12 {
			months = append(months, strconv.Itoa(month+1))
		}
	}
	day = strings.NewReplacer("2033", "{{ .Year }}", "25", "{{ .Day }}", months[sample.Month()-1], "{{ .Month }}").Replace(day)
	if strings.Count(day, "{{") != 3 { // it has other digits, or another calendar
		return
	}
	s.set("months", strings.Join(months, ","))
	s.set("date_day", day)
	s.set("date_month", withoutDay(day))
	if slices.Contains(inflecting, base) {
		s.set("date_month", "{{ .MonthNumber }}.{{ .Year }}")
	}
}

// inflecting are the languages whose months, as the data has them, are right only after a day.
var inflecting = strings.Fields("be ca cs el fi hr hy lt pl ru sk uk")

// withoutDay takes the day out of the form of a date, with what belongs to it: the ". " of German, the 日 of Chinese.
func withoutDay(form string) string {
	before, after, _ := strings.Cut(form, "{{ .Day }}")
	if next := strings.Index(after, "{{"); next >= 0 {
		return before + after[next:]
	}
	return strings.TrimSpace(before)
}
