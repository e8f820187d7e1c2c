package source

import (
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/notes"
)

// readRecords returns the reader of a format that holds stages.
func readRecords(read func(record.File) (record.Set, diag.List, error)) func(*document, changelog.Input) error {
	return func(d *document, in changelog.Input) (err error) {
		d.records, d.diagnostics, err = read(record.File{Path: in.Path, Name: in.Name, Text: in.Text})
		return err
	}
}

// takeRecords keeps those of an export, by their product.
func (d *document) takeRecords(records []notes.Record) error {
	d.records = record.Set{}
	for i, r := range records {
		if fault := record.Fault(r); fault != "" {
			return invalidExport.At(d.path, 0, "record number %d %s", i+1, fault).WithFix("Correct it, or export again.")
		}
		d.records[r.Product] = append(d.records[r.Product], r)
	}
	return nil
}

// records returns what the product's documents record of it, each thing once.
func (p *product) records(releases []*notes.Release) (records []notes.Record, problems diag.List) {
	seen := map[notes.Record]bool{}
	for _, doc := range p.documents {
		set := doc.records
		if doc.role == wholeCopy && doc.product == "" {
			set = record.Set{"": set[p.name]}
		}
		own, found := set.For(p.name, releases, doc.path)
		problems = append(problems, found...)
		for _, r := range own {
			same := r
			if same.Source = (notes.Position{}); !seen[same] {
				seen[same], records = true, append(records, r)
			}
		}
	}
	return records, problems
}
