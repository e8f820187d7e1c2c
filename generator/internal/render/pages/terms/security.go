package terms

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/view"
)

// fixedVulnerabilities returns those that some release of the site fixes.
func (b builder) fixedVulnerabilities() (fixed []*catalog.Vulnerability) {
	for _, product := range b.Catalog.Products {
		for _, v := range b.Catalog.Vulnerabilities(product) {
			if slices.ContainsFunc(v.Fixes, func(fix catalog.Fix) bool { return fix.Release != nil }) {
				fixed = append(fixed, v)
			}
		}
	}
	return fixed
}

// advisories shows each vulnerability once, with the releases that fix it.
func (b builder) advisories(vulnerabilities []*catalog.Vulnerability) (list []view.Advisory) {
	for _, v := range vulnerabilities {
		var advisory view.Advisory
		for _, fix := range slices.Backward(v.Fixes) {
			if fix.Release == nil {
				continue
			}
			if advisory.Releases == nil {
				advisory = b.Notes.Advisory(catalog.AdvisoryItem{Advisory: v.Advisory, Release: fix.Release})
			}
			advisory.Releases = append(advisory.Releases, b.ReleaseLink(fix.Release))
		}
		list = append(list, advisory)
	}
	return list
}
