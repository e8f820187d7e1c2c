package generator

import "github.com/annals/annals/generator/internal/analyze/catalog"

// builtDocsOf returns the folder of built docs that a release's snapshot gets, or "". A release that the user has
// named gets it. Of all releases only the latest does, since one build cannot be the manual of each.
func (f *freezer) builtDocsOf(release *catalog.Release) string {
	if f.config.Docs.Built == "" || !f.allowsUntagged || release == release.Owner.Latest {
		return f.config.Docs.Built
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.unbuilt = append(f.unbuilt, release)
	return ""
}

func (f *freezer) reportUnbuilt() Diagnostics {
	if len(f.unbuilt) == 0 {
		return nil
	}
	return Diagnostics{todaysDocs.At(f.config.File, 0,
		"the built docs are not those of these releases, so their snapshots have no manual: %s", firstFew(namesOf(f.unbuilt))).
		WithFix("Build the docs at a release's tag, and run `annals snapshot VERSION --docs DIR --force`.")}
}
