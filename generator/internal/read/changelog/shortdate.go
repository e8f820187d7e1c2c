package changelog

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

type shortDated struct {
	release  *notes.Release
	at       place
	readings dates.Readings
}

// otherLanguageDate matches "3. Maerz 2024", whatever the word is.
var otherLanguageDate = regexp.MustCompile(`^\d\d?\.? \pL{3,}\.? (19|20)\d\d$`)

// assignShortDates reads the titles that are dates such as 12/03/19, in the order of numbers that suits them all.
// It also reports those with the name of a month that it does not know.
func (r *reader) assignShortDates() {
	var all []shortDated
	for _, draft := range r.titled {
		release := &draft.Release
		if readings, ok := dates.Short(release.Title); ok {
			all = append(all, shortDated{release, draft.at, readings})
		} else if otherLanguageDate.MatchString(release.Title) {
			r.report(codeUnreadDate, draft.at, isoFix, "%s looks like a date, but the name of its month is not known", release.Title)
		}
	}
	orders := likelyOrders(all)
	for _, d := range all {
		date := d.readings[orders[0]]
		if date == "" || slices.ContainsFunc(orders, func(order int) bool { return d.readings[order] != date }) {
			r.report(codeAmbiguousDate, d.at, isoFix,
				"%s has a year of two digits, and the file's other dates do not settle which number is which", d.release.Title)
			continue
		}
		d.release.Date, d.release.Title = date, ""
	}
}

// likelyOrders returns the readings that the file does not rule out. An impossible day rules one out. Dates that run
// against the versions are weaker evidence, since a backport does that too.
func likelyOrders(all []shortDated) []int {
	const impossible, against = 3, 1
	var faults [len(dates.Readings{})]int
	for i, d := range all {
		last := all[max(0, i-1)]
		a, _ := version.Parse(last.release.Version)
		b, _ := version.Parse(d.release.Version)
		for order, date := range d.readings {
			if date == "" {
				faults[order] += impossible
			} else if last.readings[order] != "" && cmp.Compare(last.readings[order], date)*version.Compare(a, b) < 0 {
				faults[order] += against
			}
		}
	}
	var orders []int
	for order, count := range faults {
		if count <= slices.Min(faults[:])+against {
			orders = append(orders, order)
		}
	}
	return orders
}
