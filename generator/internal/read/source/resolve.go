package source

import (
	"cmp"
	"path/filepath"
	"slices"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
)

// resolution is a changelog as it reads in one repository.
type resolution struct {
	repository forge.Repository
	doc        *document
}

// resolveAll settles the repositories, now that all is read, and returns the documents with their references resolved.
// It takes from the last load those that have not changed.
func (l *Loader) resolveAll(documents []*document) []*document {
	resolutions := make([]resolution, len(documents))
	pooled := poolEvidence(documents)
	parallel.Each(len(documents), parallel.Cores(), func(i int) {
		doc := documents[i]
		repository := doc.settle(pooled[doc.series()])
		if last := l.resolutions[doc]; last.doc != nil && last.repository == repository {
			resolutions[i] = last
		} else {
			resolutions[i] = resolution{repository, doc.resolvedIn(repository)}
		}
	})
	l.resolutions = make(map[*document]resolution, len(documents))
	resolved := make([]*document, len(documents))
	for i, doc := range documents {
		l.resolutions[doc], resolved[i] = resolutions[i], resolutions[i].doc
	}
	return resolved
}

// fileSeries is the same for the files of a folder whose names differ only by their versions.
type fileSeries struct{ folder, label string }

func (d *document) series() fileSeries { return fileSeries{filepath.Dir(d.path), label(stem(d.path))} }

func poolEvidence(documents []*document) map[fileSeries]*credit.Evidence {
	pooled := map[fileSeries]*credit.Evidence{}
	for _, doc := range documents {
		pooled[doc.series()] = cmp.Or(pooled[doc.series()], &credit.Evidence{})
		pooled[doc.series()].Add(doc.evidence)
	}
	return pooled
}

// settle lets the files like this one decide where it has one release, since its few links may all be in passing,
// or where its own decide nothing.
func (d *document) settle(pooled *credit.Evidence) forge.Repository {
	in := d.input(nil)
	if own := in.Settle(d.evidence); own.Address != "" && len(d.drafts) > 1 {
		return own
	}
	return in.Settle(*pooled)
}

func (d *document) resolvedIn(repository forge.Repository) *document {
	if len(d.drafts) == 0 {
		return d
	}
	resolved := *d
	releases, warnings := d.resolveAcrossMove(repository)
	if releases == nil {
		releases, warnings = changelog.Resolve(d.drafts, repository)
	}
	resolved.releases, resolved.diagnostics = releases, slices.Concat(d.diagnostics, warnings)
	resolved.complete()
	return &resolved
}

// resolveAlone leads from parts of changelogs to each as it reads if only these parts say which the repository is.
func resolveAlone(parts []part) map[part]part {
	links := map[*document]*credit.Evidence{}
	drafts := map[part]*changelog.Draft{}
	for _, p := range parts {
		if len(p.doc.drafts) == 0 {
			continue
		}
		drafts[p] = p.doc.drafts[slices.Index(p.doc.releases, p.Release)]
		links[p.doc] = cmp.Or(links[p.doc], &credit.Evidence{})
		links[p.doc].Add(drafts[p].Evidence)
	}
	replacements := map[part]part{}
	for p, draft := range drafts {
		repository := p.doc.input(nil).Settle(*links[p.doc])
		if repository != forge.Of(p.Release) {
			release, _ := draft.Resolve(repository)
			p.doc.nameRelease(release)
			p.doc.placeFiles(release)
			replacements[p] = part{release, p.doc}
		}
	}
	return replacements
}
