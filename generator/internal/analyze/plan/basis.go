package plan

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/lists"
)

// Basis is what a plan rests on.
type Basis struct {
	// Releases counts those that only one of the two ends contains.
	Releases int
	// Records are the files of the product's recorded stages.
	Records []string
	// HasAdvisories is set if the notes or a database have any, and HasDatabase for the latter.
	HasAdvisories, HasDatabase bool
	// ComparedSource is set if the code at the two tags was compared. SourceError says why git could not provide it.
	ComparedSource bool
	SourceError    error
}

func (k *Checker) basis(u *catalog.Upgrade) Basis {
	b := Basis{Records: k.RecordFiles(), HasAdvisories: k.catalog.HasAdvisoryData(k.product)}
	_, b.HasDatabase = k.catalog.RecordedAdvisories(k.product)
	for _, r := range k.product.Releases {
		if k.catalog.Contains(u.From, r) != k.catalog.Contains(u.To, r) {
			b.Releases++
		}
	}
	return b
}

// RecordFiles returns the files of the product's recorded stages.
func (k *Checker) RecordFiles() (files []string) {
	for _, e := range k.records {
		files = lists.Union(files, []string{e.Recorded.Record.Source.File})
	}
	return files
}
