package format

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/notes"
)

// resolution is a changelog as it reads in one repository.
type resolution struct {
	repository forge.Repository
	doc        *Document
}

// resolveAll decides the repositories, now that all is read, and returns the documents with their references resolved.
// It takes from the last load those that have not changed.
func (c *Cache) resolveAll(documents []*Document) []*Document {
	resolutions := make([]resolution, len(documents))
	pooled := poolEvidence(documents)
	parallel.Each(len(documents), parallel.Cores(), func(i int) {
		doc := documents[i]
		repository := doc.repository(pooled[doc.series()])
		if last := c.resolutions[doc]; last.doc != nil && last.repository == repository {
			resolutions[i] = last
		} else {
			resolutions[i] = resolution{repository, doc.resolvedIn(repository)}
		}
	})
	c.resolutions = make(map[*Document]resolution, len(documents))
	resolved := make([]*Document, len(documents))
	for i, doc := range documents {
		c.resolutions[doc], resolved[i] = resolutions[i], resolutions[i].doc
	}
	return resolved
}

// fileSeries is the same for the files of a folder whose names differ only by their versions.
type fileSeries struct{ folder, label string }

func (d *Document) series() fileSeries {
	return fileSeries{filepath.Dir(d.Path), discover.Label(discover.Stem(d.Path))}
}

func poolEvidence(documents []*Document) map[fileSeries]*credit.Evidence {
	pooled := map[fileSeries]*credit.Evidence{}
	for _, doc := range documents {
		pooled[doc.series()] = cmp.Or(pooled[doc.series()], &credit.Evidence{})
		pooled[doc.series()].Add(doc.Evidence)
	}
	return pooled
}

// repository returns the repository that a changelog's numbers belong to. Its own links decide if it has several releases.
// The few links of a file such as CHANGELOG-1.2.md may all be about other projects, so there the links of its whole series count.
func (d *Document) repository(pooled *credit.Evidence) forge.Repository {
	in := d.Input(nil)
	if own := in.FindRepository(d.Evidence); own.URL != "" && len(d.Drafts) > 1 {
		return own
	}
	return in.FindRepository(*pooled)
}

func (d *Document) resolvedIn(repository forge.Repository) *Document {
	if len(d.Drafts) == 0 {
		return d
	}
	resolved := *d
	releases, warnings := d.resolveAcrossMove(repository)
	if releases == nil {
		releases, warnings = changelog.Resolve(d.Drafts, repository)
	}
	resolved.Releases, resolved.Diagnostics = releases, slices.Concat(d.Diagnostics, warnings)
	resolved.Complete()
	return &resolved
}

// ResolveDraft returns one of the document's releases as it reads in another repository.
func (d *Document) ResolveDraft(draft *changelog.Draft, repository forge.Repository) *notes.Release {
	release, _ := draft.Resolve(repository)
	d.nameRelease(release)
	d.placeFiles(release)
	return release
}
