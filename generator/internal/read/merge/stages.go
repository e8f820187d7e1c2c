package merge

import (
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/notes"
)

// RecordsOf returns the recorded stages of a product, without duplicates.
func RecordsOf(p *product.Product, releases []*notes.Release) (records []notes.Record, problems diag.List) {
	seen := map[notes.Record]bool{}
	for _, doc := range p.Documents {
		set := doc.Records
		if doc.Role == format.WholeCopy && doc.Product == "" {
			set = record.Set{"": set[p.Name]}
		}
		own, found := set.For(p.Name, releases, doc.Path)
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
