package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// RecordedAdvisories returns what a vulnerability database records of a product, and whether one is among its sources.
func (c *Catalog) RecordedAdvisories(p *Product) ([]notes.RecordedAdvisory, bool) {
	for _, list := range c.History.Advisories {
		if list.Product == p.Name {
			return list.Advisories, true
		}
	}
	return nil, false
}

// HasAdvisoryData reports whether annals can say which vulnerabilities affect a product: a database is among its
// sources, or its notes have advisories.
func (c *Catalog) HasAdvisoryData(p *Product) bool {
	_, recorded := c.RecordedAdvisories(p)
	return recorded || len(c.Vulnerabilities(p)) > 0
}

// recordedVersions are the affected versions as a database has them. They beat what the notes say.
type recordedVersions struct {
	ranges []recordedRange
	// listed holds keys of versions.
	listed map[string]bool
}

// recordedRange has the zero version for an open bound.
type recordedRange struct{ introduced, lastAffected, end version.Version }

// withoutBuild drops build metadata, as databases do.
func withoutBuild(text string) version.Version {
	text, _, _ = strings.Cut(text, "+")
	parsed, _ := version.Parse(text)
	return parsed
}

func newRecordedVersions(a *notes.RecordedAdvisory) *recordedVersions {
	recorded := &recordedVersions{listed: map[string]bool{}}
	for _, r := range a.Ranges {
		bounds := recordedRange{withoutBuild(r.Introduced), withoutBuild(r.LastAffected), withoutBuild(cmp.Or(r.Fixed, r.Limit))}
		recorded.ranges = append(recorded.ranges, bounds)
	}
	for _, text := range a.Versions {
		recorded.listed[withoutBuild(text).Key()] = true
	}
	return recorded
}

// affects holds for every release if the record names no version, since nothing then shows that one is safe.
// The unreleased notes are above every version.
func (recorded *recordedVersions) affects(r *Release) bool {
	v := r.Parsed
	if strings.Contains(r.Version, "+") {
		v = withoutBuild(r.Version)
	}
	covers := func(bounds recordedRange) bool {
		hasEnd, hasLast := bounds.end.String() != "", bounds.lastAffected.String() != ""
		switch {
		case r.Series == nil:
			return !hasEnd && !hasLast
		case hasEnd && version.Compare(v, bounds.end) >= 0, hasLast && version.Compare(v, bounds.lastAffected) > 0:
			return false
		}
		return version.Compare(v, bounds.introduced) >= 0
	}
	return recorded.isEmpty() || slices.ContainsFunc(recorded.ranges, covers) || len(recorded.listed) > 0 && recorded.listed[v.Key()]
}

func (recorded *recordedVersions) isEmpty() bool {
	return len(recorded.ranges)+len(recorded.listed) == 0
}

func (v *Vulnerability) recordedExposure(r *Release) Exposure {
	switch {
	case v.recorded.affects(r):
		return Affected
	case slices.ContainsFunc(v.Fixes, func(f Fix) bool { return !f.Above(r) }):
		return Fixed
	}
	return Unaffected
}

// withRecords returns a product's vulnerabilities as its notes have them, corrected and completed by the records.
func (c *Catalog) withRecords(p *Product, all []*Vulnerability) []*Vulnerability {
	records, _ := c.RecordedAdvisories(p)
	places := map[string]int{}
	for i, v := range all {
		places[strings.ToUpper(v.ID)] = i
	}
	for i := range records {
		a := &records[i]
		v := &Vulnerability{Advisory: &a.Advisory, recorded: newRecordedVersions(a)}
		c.addRecordedFixes(p, v)
		var same []int
		for _, name := range append([]string{a.ID}, a.Aliases...) {
			if at, noted := places[strings.ToUpper(name)]; noted && all[at] != nil {
				same = append(same, at)
			}
		}
		if len(same) == 0 {
			all = append(all, v)
		} else if !v.recorded.isEmpty() { // or else the notes say more
			noted := *all[same[0]].Advisory
			noted.ID, noted.Aliases, noted.Rating = a.ID, a.Aliases, cmp.Or(noted.Rating, a.Rating)
			for _, at := range same {
				all[at] = nil
			}
			v.Advisory, all[same[0]] = &noted, v
		}
	}
	return slices.DeleteFunc(all, func(v *Vulnerability) bool { return v == nil })
}

// vulnerabilityName is an id or an alias, in upper case.
type vulnerabilityName struct {
	product *Product
	id      string
}

func (c *Catalog) indexVulnerabilityNames() map[vulnerabilityName]*Vulnerability {
	index := map[vulnerabilityName]*Vulnerability{}
	for product, all := range c.derived.advisories() {
		for _, v := range slices.Backward(all) {
			for _, id := range append([]string{v.ID}, v.Aliases...) {
				index[vulnerabilityName{product, strings.ToUpper(id)}] = v
			}
		}
	}
	return index
}

// addRecordedFixes takes the versions that the record names, and the first stable release after each affected run.
func (c *Catalog) addRecordedFixes(p *Product, v *Vulnerability) {
	for _, text := range v.Fixed {
		fix := Fix{Version: text, parsed: withoutBuild(text)}
		if release := c.lookUp(p, text); release != nil {
			fix = fixOf(release)
		}
		if fix.Release == nil || !v.recorded.affects(fix.Release) {
			v.Fixes = append(v.Fixes, fix)
		}
	}
	wasAffected := false
	for _, release := range slices.Backward(p.Releases) {
		isNamed := slices.ContainsFunc(v.Fixes, func(f Fix) bool { return f.Release == release })
		if !release.Stable() && !isNamed {
			continue
		}
		isAffected := v.recorded.affects(release)
		if wasAffected && !isAffected && !isNamed {
			v.Fixes = append(v.Fixes, fixOf(release))
		}
		wasAffected = isAffected
	}
}
