package subject

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/kinds"
)

var cveID = regexp.MustCompile(`\bcve-\d{4}-\d{4,}`)

func (r *reader) findCVEs() {
	for i, word := range r.tokens {
		if len(word.Lower) >= len("cve-2000-0000") && strings.Contains(word.Lower, "cve-") {
			for _, id := range cveID.FindAllString(word.Lower, -1) {
				r.add(CVE, strings.ToUpper(id), i, sure)
			}
		}
	}
}

// firstFixed returns the first release of each series with a fix, by the notes and the advisories. An x.y.0 that repeats
// the fix of its pre-release is preferred.
func firstFixed(c *catalog.Catalog, cve *Subject) []*catalog.Release {
	var fixing []*catalog.Release
	for _, product := range c.Products {
		v := c.Vulnerability(product, cve.Name)
		var own []*catalog.Release
		if v != nil {
			for _, fix := range v.Fixes {
				own = append(own, fix.Release)
			}
		}
		for _, event := range cve.Events {
			isFix := event.Entry != nil && event.Release.Owner == product && !kinds.DeniesFix(event.Entry.Note)
			if isFix && (v == nil || v.Presumed() || c.Exposure(v, event.Release) != catalog.Affected) {
				own = append(own, event.Release)
			}
		}
		own = slices.DeleteFunc(own, func(r *catalog.Release) bool { return r == nil || r.Series == nil || r.Upcoming })
		slices.SortFunc(own, func(a, b *catalog.Release) int { return b.Index - a.Index })
		fixing = append(fixing, own...)
	}
	var first []*catalog.Release
	for _, release := range fixing {
		if last := len(first) - 1; last < 0 || first[last].Series != release.Series {
			first = append(first, release)
		} else if completes(release, first[last]) {
			first[last] = release
		}
	}
	return first
}
