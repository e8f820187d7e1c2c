package merge

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/krel"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

var unusedMap = diag.Define("map-unknown-pr", diag.Warning)

// securitySection is where krel puts advisories.
var securitySection = []string{"Important Security Information"}

// corrections holds the maps of each PR, in the order in which they apply.
type corrections map[int][]krel.Map

// mapFilesOf returns the files of maps, in the order in which they apply.
func mapFilesOf(documents []*format.Document) (list []*format.Document) {
	for _, doc := range documents {
		if len(doc.Maps) > 0 {
			list = append(list, doc)
		}
	}
	slices.SortFunc(list, func(a, b *format.Document) int {
		return strings.Compare(filepath.ToSlash(a.Path), filepath.ToSlash(b.Path))
	})
	return list
}

func correctionsOf(documents []*format.Document) corrections {
	c := corrections{}
	for _, doc := range documents {
		for _, m := range doc.Maps {
			c[m.PR] = append(c[m.PR], m)
		}
	}
	return c
}

// apply corrects list, a copy of the part's notes, and reports which of them are hidden. Maps skip a note that has several
// PRs.
func (c corrections) apply(list []*notes.Note, from product.Part) []bool {
	hidden := make([]bool, len(list))
	for i, note := range list {
		hidden[i] = from.Doc.Hidden[from.Notes[i]]
		if len(note.PRs) == 1 {
			hidden[i] = krel.Apply(c[note.PRs[0]], note, from.Repository, hidden[i])
		}
	}
	return hidden
}

// addAdvisories adds the CVE data of the release's PRs. What the release already says of a CVE stays.
func (c corrections) addAdvisories(d *draft, parts []product.Part) {
	if len(c) == 0 {
		return
	}
	for _, pr := range prsOf(parts) {
		for _, m := range slices.Backward(c[pr]) {
			if m.Advisory != nil {
				addAdvisory(d, *m.Advisory)
			}
		}
	}
}

func addAdvisory(d *draft, mapped notes.Advisory) {
	at := slices.IndexFunc(d.release.Advisories, func(known notes.Advisory) bool { return strings.EqualFold(known.ID, mapped.ID) })
	if at < 0 {
		mapped.Section = d.section(securitySection).Path
		d.release.Advisories = append(d.release.Advisories, mapped)
		return
	}
	a := &d.release.Advisories[at]
	a.Title, a.Text, a.URL = cmp.Or(a.Title, mapped.Title), cmp.Or(a.Text, mapped.Text), cmp.Or(a.URL, mapped.URL)
	a.Rating, a.Score, a.Vector = cmp.Or(a.Rating, mapped.Rating), cmp.Or(a.Score, mapped.Score), cmp.Or(a.Vector, mapped.Vector)
	a.PRs = lists.Union(a.PRs, mapped.PRs)
}

func prsOf(parts []product.Part) (prs []int) {
	for _, p := range parts {
		for _, note := range p.Notes {
			prs = append(prs, note.PRs...)
		}
	}
	return prs
}

func (c corrections) unused(listings [][]product.Part, paths map[string]string) (warnings diag.List) {
	if len(c) == 0 {
		return nil
	}
	known := map[int]bool{}
	for _, pr := range prsOf(slices.Concat(listings...)) {
		known[pr] = true
	}
	for pr, maps := range c {
		for _, m := range maps {
			if !known[pr] {
				warnings = append(warnings, unusedMap.At(paths[m.Source.File], m.Source.Line,
					"no note has the PR %d, so this map does nothing", pr).
					WithFix("Correct the number, or remove the map: a map cannot create a note."))
			}
		}
	}
	return warnings
}
