package format

import (
	"maps"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/notes"
)

// resolveAcrossMove reads a changelog some of whose releases link to the repository under its former owner, so that
// their PRs are the project's own. It returns nil if there are none, or if the numbers show a fork instead.
func (d *Document) resolveAcrossMove(repository forge.Repository) (releases []*notes.Release, warnings diag.List) {
	homes := make([]forge.Repository, len(d.Drafts))
	for i, draft := range d.Drafts {
		homes[i] = d.homeOf(draft, repository)
	}
	if !slices.ContainsFunc(homes, func(home forge.Repository) bool { return home != repository }) {
		return nil, nil
	}
	var here, there []*notes.Release
	for i, draft := range d.Drafts {
		release, found := draft.Resolve(homes[i])
		releases, warnings = append(releases, release), append(warnings, found...)
		if homes[i] == repository {
			here = append(here, release)
		} else {
			there = append(there, release)
		}
		release.Repository, release.Forge = repository.URL, repository.Forge()
	}
	if !shareNumbering(here, there) {
		return nil, nil
	}
	return releases, warnings
}

// homeOf returns the repository of the same name under another owner that a release's own links lead to, if any.
func (d *Document) homeOf(draft *changelog.Draft, repository forge.Repository) forge.Repository {
	in := d.Input(nil)
	in.Remote = repository.URL
	own := in.FindRepository(draft.Evidence)
	if repository.URL == "" || repository.IsNamed(forge.Name(own.URL)) || forge.Differ(own.URL, repository.URL) {
		return repository
	}
	return own
}

// shareNumbering reports whether the later of two runs of releases has the higher PRs. A fork starts again from 1.
func shareNumbering(a, b []*notes.Release) bool {
	versionA, prA := middleOf(a)
	versionB, prB := middleOf(b)
	return prA > 0 && prB > 0 && heading.IsLower(versionA, versionB) == (prA < prB)
}

// middleOf returns the median PR of some releases, and the version that has it.
func middleOf(releases []*notes.Release) (name string, pr int) {
	versions := map[int]string{}
	for _, release := range releases {
		for _, note := range release.Notes {
			for _, number := range note.PRs {
				versions[number] = release.Version
			}
		}
	}
	numbers := slices.Sorted(maps.Keys(versions))
	if len(numbers) == 0 {
		return "", 0
	}
	pr = numbers[len(numbers)/2]
	return versions[pr], pr
}
