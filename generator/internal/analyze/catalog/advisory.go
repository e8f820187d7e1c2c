package catalog

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// AdvisoryItem is an advisory in a release that fixes it.
type AdvisoryItem struct {
	*notes.Advisory
	Release *Release
	// BackIn is, for a lost fix, the release of the target's series that has it.
	BackIn *Release
	// FixedIn is, for an advisory that affects the target, the lowest version above it that fixes it.
	FixedIn Fix
	// Outgrown is set if the target does not contain Release, and is safe because it is not an affected version.
	Outgrown bool
	// Presumed is set if the advisory names no affected versions, so that all before a fix count as affected.
	Presumed bool
	// Unfixed is set if no release of the sources has a fix. Release is then the one that the upgrade starts from.
	Unfixed bool
}

// AdvisoryItems returns the release's advisories.
func (r *Release) AdvisoryItems() []AdvisoryItem {
	items := make([]AdvisoryItem, len(r.Advisories))
	for i := range r.Advisories {
		items[i] = AdvisoryItem{Advisory: &r.Advisories[i], Release: r}
	}
	return items
}

// Vulnerability is what all of a product's advisories of one id say.
type Vulnerability struct {
	// Advisory is that of the highest release.
	*notes.Advisory
	// Fixes are the releases that list the advisory and the versions that it names as fixed, lowest first.
	Fixes []Fix

	affected []versionRange
	recorded *recordedVersions
}

// Fix is a version that fixes a vulnerability. Release is nil if the sources do not have it.
type Fix struct {
	Version string
	Release *Release

	parsed version.Version
}

// Exposure says whether a vulnerability affects a release.
type Exposure string

// The exposures.
const (
	Fixed    Exposure = "fixed"
	Affected Exposure = "affected"
	// Unaffected releases are outside the affected versions, without being known to contain a fix.
	Unaffected Exposure = "unaffected"
	// Unstated is for the releases of which the advisory says nothing.
	Unstated Exposure = "unstated"
)

// Presumed reports whether the advisory names no affected versions.
func (v *Vulnerability) Presumed() bool {
	if v.recorded != nil {
		return v.recorded.isEmpty()
	}
	return len(v.affected) == 0
}

// Vulnerabilities returns those of a product, the one of the highest release first.
func (c *Catalog) Vulnerabilities(p *Product) []*Vulnerability { return c.derived.advisories()[p] }

// Vulnerability returns nil for an id that none of the product's advisories has.
func (c *Catalog) Vulnerability(p *Product, id string) *Vulnerability {
	return c.derived.byName()[vulnerabilityName{p, strings.ToUpper(id)}]
}

func (c *Catalog) indexAdvisories() map[*Product][]*Vulnerability {
	index := map[*Product][]*Vulnerability{}
	for _, product := range c.Products {
		byName := map[string]*Vulnerability{}
		for _, release := range product.Releases {
			for _, item := range release.AdvisoryItems() {
				name := strings.ToUpper(cmp.Or(item.ID, item.Title))
				if byName[name] == nil {
					byName[name] = &Vulnerability{Advisory: item.Advisory}
					index[product] = append(index[product], byName[name])
				}
				c.addListing(byName[name], item)
			}
		}
		index[product] = c.withRecords(product, index[product])
		for _, v := range index[product] {
			slices.SortStableFunc(v.Fixes, compareFixes)
			v.Fixes = slices.CompactFunc(v.Fixes, func(a, b Fix) bool { return a.Version == b.Version })
		}
	}
	return index
}

func (c *Catalog) addListing(v *Vulnerability, item AdvisoryItem) {
	v.Fixes = append(v.Fixes, fixOf(item.Release))
	for _, line := range item.Affected {
		v.affected = append(v.affected, readRanges(line)...)
	}
	for _, line := range item.Fixed {
		for _, named := range versionsIn(line) {
			fix := Fix{Version: named.String(), parsed: named}
			if release := c.lookUp(item.Release.Owner, fix.Version); release != nil {
				fix = fixOf(release)
			}
			v.Fixes = append(v.Fixes, fix)
		}
	}
}

func fixOf(r *Release) Fix { return Fix{r.Version, r, r.Parsed} }

func compareFixes(a, b Fix) int {
	if a.Release != nil && b.Release != nil {
		return b.Release.Index - a.Release.Index
	}
	if a.Version == notes.Unreleased || b.Version == notes.Unreleased {
		return version.Compare(b.parsed, a.parsed) // the unreleased notes have the zero version, and are the highest
	}
	return version.Compare(a.parsed, b.parsed)
}

// Above reports whether the fix is a higher version than r.
func (f Fix) Above(r *Release) bool { return compareFixes(f, fixOf(r)) > 0 }

func (f Fix) inSeriesOf(r *Release) bool {
	return f.Release == r || r.Series != nil && f.Version != notes.Unreleased && sameVersion(f.parsed.Series(), r.Series.Name)
}

// Exposure judges a release. What the advisory says of it beats what its lineage suggests.
func (c *Catalog) Exposure(v *Vulnerability, r *Release) Exposure {
	anyFix := func(holds func(Fix) bool) bool { return slices.ContainsFunc(v.Fixes, holds) }
	anyRange := func(holds func(versionRange) bool) bool {
		return r.Series != nil && slices.ContainsFunc(v.affected, holds)
	}
	switch {
	case v.recorded != nil:
		return v.recordedExposure(r)
	case anyFix(func(f Fix) bool { return f.inSeriesOf(r) && !f.Above(r) }):
		return Fixed
	case anyRange(func(affected versionRange) bool { return affected.hasEnd() && affected.covers(r.Parsed) }):
		return Affected
	case anyFix(func(f Fix) bool { return f.Release != nil && c.Contains(r, f.Release) }):
		return Fixed
	// "1.2 and later" ends with the fix, so it counts only here.
	case anyRange(func(affected versionRange) bool { return affected.covers(r.Parsed) }):
		return Affected
	case v.Presumed() && anyFix(func(f Fix) bool { return f.inSeriesOf(r) || f.Release != nil && c.Contains(f.Release, r) }):
		return Affected
	case v.Presumed(), c.mayPredateFix(v, r):
		return Unstated
	}
	return Unaffected
}

// mayPredateFix reports whether r is a pre-release of a series that starts from an affected release. Advisories do not
// name pre-releases.
func (c *Catalog) mayPredateFix(v *Vulnerability, r *Release) bool {
	if !r.Prerelease || r.Series == nil {
		return false
	}
	start := c.Start(r.Series).From
	return start != nil && c.Exposure(v, start) == Affected
}
