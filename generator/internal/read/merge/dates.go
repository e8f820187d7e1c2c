package merge

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var unusedDate = diag.Define("date-unknown-release", diag.Warning)

// calendar holds dates by the key of a version. A series has a key of its own.
type calendar map[string]string

// add keeps an earlier entry. With bySeries, 1.4 stands for its series and 1 for all of 1.x.
func (c calendar) add(name, date string, bySeries bool) {
	key := calendarKey(name, bySeries)
	c[key] = cmp.Or(c[key], date)
}

func calendarKey(name string, bySeries bool) string {
	parsed, _ := version.Parse(name)
	if bySeries && parsed.String() == parsed.Series() {
		return "series " + parsed.Series()
	}
	return parsed.Key()
}

// keysOf lists the keys under which a release may have a date, the most exact first.
func keysOf(release *notes.Release) []string {
	parsed, ok := version.Parse(release.Version)
	if !ok {
		return nil
	}
	keys := []string{parsed.Key()}
	for _, alias := range release.Aliases {
		keys = append(keys, product.VersionKey(alias))
	}
	major, _, _ := strings.Cut(parsed.Series(), ".")
	return append(keys, calendarKey(parsed.Series(), true), calendarKey(major, true))
}

func (c calendar) find(keys []string) string {
	for _, key := range keys {
		if c[key] != "" {
			return c[key]
		}
	}
	return ""
}

// AddDates fills in the dates that the releases do not state: from the configuration, else a schedule, else git's tags.
func AddDates(p *product.Product, cfg *config.Config, releases []*notes.Release, tags []repo.Tag) {
	dates, ends := configuredDates(p, cfg.Dates, false), configuredDates(p, cfg.EndOfLife, true)
	support := calendar{}
	for _, doc := range p.Documents {
		for _, name := range slices.Sorted(maps.Keys(doc.Schedule.Support)) {
			support.add(name, doc.Schedule.Support[name], true)
		}
		for _, name := range slices.Sorted(maps.Keys(doc.Schedule.Dates)) {
			dates.add(name, doc.Schedule.Dates[name], false)
		}
		for _, name := range slices.Sorted(maps.Keys(doc.Schedule.EndOfLife)) {
			ends.add(name, doc.Schedule.EndOfLife[name], true)
		}
	}
	tagged := calendarOf(tags)
	for i, release := range releases {
		if release.Date != "" && len(ends) == 0 {
			continue
		}
		keys := keysOf(release)
		release.Date, release.EndOfLife = cmp.Or(release.Date, dates.find(keys)), cmp.Or(release.EndOfLife, ends.find(keys))
		if release.EndOfLife == "" {
			release.Support = cmp.Or(support.find(keys), release.Support)
		}
		if release.Date != "" || keys == nil || release.Upcoming || product.LeadingRole(p.Listings[i]) == format.WholeCopy {
			continue
		}
		release.Date = tagged.find(keys)
	}
}

// configuredDates returns the configured dates of a product. An entry that names the product beats one that names none.
func configuredDates(p *product.Product, entries map[string]config.Date, bySeries bool) calendar {
	c := calendar{}
	for _, wanted := range []string{p.Name, ""} {
		for _, entry := range slices.Sorted(maps.Keys(entries)) {
			if product, name := config.SplitProduct(entry); strings.EqualFold(product, wanted) {
				c.add(name, string(entries[entry]), bySeries)
			}
		}
	}
	return c
}

// checkDateKeys reports the configured dates that match no release.
func checkDateKeys(cfg *config.Config, history *notes.History) (warnings diag.List) {
	if len(cfg.Dates)+len(cfg.EndOfLife) == 0 {
		return nil
	}
	type dated struct{ product, key string }
	known := map[dated]bool{}
	for _, release := range history.Releases {
		for _, key := range keysOf(release) {
			known[dated{"", key}], known[dated{strings.ToLower(release.Product), key}] = true, true
		}
	}
	for table, entries := range map[string]map[string]config.Date{"dates": cfg.Dates, "end_of_life": cfg.EndOfLife} {
		for entry := range entries {
			product, name := config.SplitProduct(entry)
			if !known[dated{strings.ToLower(product), calendarKey(name, table == "end_of_life")}] {
				warnings = append(warnings, unusedDate.At(cfg.File, 0, "[%s] names %q, which the sources do not have", table, entry).
					WithFix("Correct the version, or remove the line."))
			}
		}
	}
	return warnings
}

func calendarOf(tags []repo.Tag) calendar {
	dates := calendar{}
	for _, tag := range tags {
		dates.add(tag.Version.String(), tag.Date, false)
	}
	return dates
}
