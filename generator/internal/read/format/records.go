package format

import (
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/notes"
)

// readRecords returns the reader of a format that holds stages.
func readRecords(read func(record.File) (record.Set, diag.List, error)) func(*Document, changelog.Input) error {
	return func(d *Document, in changelog.Input) (err error) {
		d.Records, d.Diagnostics, err = read(record.File{Path: in.Path, Name: in.Name, Text: in.Text})
		return err
	}
}

// takeRecords keeps those of an export, by their product.
func (d *Document) takeRecords(records []notes.Record) error {
	d.Records = record.Set{}
	for i, r := range records {
		if fault := record.Fault(r); fault != "" {
			return invalidExport.At(d.Path, 0, "record number %d %s", i+1, fault).WithFix("Correct it, or export again.")
		}
		d.Records[r.Product] = append(d.Records[r.Product], r)
	}
	return nil
}
