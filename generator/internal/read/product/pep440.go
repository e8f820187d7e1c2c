package product

import (
	"slices"

	pep440 "github.com/aquasecurity/go-pep440-version"

	"github.com/annals/annals/generator/version"
)

// UsePEP440 gives the versions of a Python package their normal form, where other ecosystems would read them differently:
// 1.0b becomes the pre-release 1.0b0, and 1.0-1 becomes 1.0.post1. The version as typed stays as an alias.
func (p *Product) UsePEP440() {
	changed := false
	for _, parts := range p.Listings {
		for i, part := range parts {
			normal, differs := normalForm(part.Version)
			if !differs {
				continue
			}
			// Loads share the part and its document, so both are copied.
			release, doc := *part.Release, *part.Doc
			release.Version, release.Prerelease = normal.String(), normal.IsPrerelease()
			release.Aliases = append(slices.Clip(release.Aliases), part.Version)
			doc.Drafts = nil
			parts[i], changed = Part{Release: &release, Doc: &doc}, true
		}
	}
	if changed {
		all := slices.Concat(p.Listings...)
		p.Listings = nil
		p.Add(all...)
	}
}

func normalForm(name string) (normal version.Version, differs bool) {
	typed, ok := version.Parse(name)
	if !ok {
		return typed, false
	}
	python, err := pep440.Parse(name)
	if err != nil {
		return typed, false
	}
	normal, ok = version.Parse(python.String())
	return normal, ok && normal.IsPrerelease() != typed.IsPrerelease()
}
