package merge

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/internal/read/record"
	"github.com/annals/annals/generator/notes"
)

// AddAdvisories gives the history the advisories that databases record, and lists each in the releases that fix it.
func AddAdvisories(history *notes.History, documents []*format.Document, cfg *config.Config) (problems diag.List) {
	var names []string
	releases := map[string][]*notes.Release{}
	for _, release := range history.Releases {
		if releases[release.Product] == nil {
			names = append(names, release.Product)
		}
		releases[release.Product] = append(releases[release.Product], release)
	}
	records, problems := recordsByProduct(documents, slices.Concat(names, cfg.Omitted))
	for _, name := range names {
		list := exportedAdvisories(documents, name)
		if own, has := records[name]; has {
			var faults diag.List
			list, faults = record.Advisories(own, name, forge.Commonest(releases[name]))
			problems = append(problems, faults...)
			listInFixes(list, releases[name])
		}
		if list != nil {
			history.Advisories = append(history.Advisories, notes.AdvisoryList{Product: name, Advisories: list})
		}
	}
	return problems
}

// recordsByProduct has a key for each product with a file of records. A file that is no product's own source serves
// the products that its records name.
func recordsByProduct(documents []*format.Document, names []string) (records map[string][]*record.OSV, problems diag.List) {
	records = map[string][]*record.OSV{}
	for _, doc := range documents {
		if doc.Schedule.Support != nil && doc.Product == "" && len(names) > 1 && !slices.Contains(names, "") {
			problems = append(problems, record.Unclaimed(doc.Path, 0, "this file"))
		}
		if doc.OSV == nil {
			continue
		}
		at := slices.IndexFunc(names, func(name string) bool { return doc.Product != "" && strings.EqualFold(name, doc.Product) })
		if len(names) == 1 && doc.Product == "" {
			at = 0
		}
		if at >= 0 {
			records[names[at]] = append(records[names[at]], doc.OSV...)
			continue
		}
		for _, one := range doc.OSV {
			owners := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !one.IsAbout(name) })
			for _, name := range owners {
				records[name] = append(records[name], one)
			}
			if len(owners) == 0 && len(names) > 0 && one.Withdrawn == "" {
				problems = append(problems, one.Unclaimed())
			}
		}
	}
	return records, problems
}

// exportedAdvisories returns the list of the first export that has one for the product, or nil.
func exportedAdvisories(documents []*format.Document, name string) []notes.RecordedAdvisory {
	for _, doc := range documents {
		for _, list := range doc.Advisories {
			if strings.EqualFold(list.Product, name) || list.Product == "" && strings.EqualFold(doc.Product, name) {
				return append([]notes.RecordedAdvisory{}, list.Advisories...)
			}
		}
	}
	return nil
}

// listInFixes leaves alone a release that has the advisory already, under any of its names.
func listInFixes(advisories []notes.RecordedAdvisory, releases []*notes.Release) {
	byKey := map[string]*notes.Release{}
	for _, release := range releases {
		byKey[product.VersionKey(release.Version)] = release
	}
	for _, a := range advisories {
		isSame := func(known notes.Advisory) bool { return a.IsCalled(known.ID) }
		for _, fixed := range a.Fixed {
			if release := byKey[product.VersionKey(fixed)]; release != nil && !slices.ContainsFunc(release.Advisories, isSame) {
				release.Advisories = append(slices.Clip(release.Advisories), a.Advisory)
			}
		}
	}
}
