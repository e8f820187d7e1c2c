package catalog

import (
	"errors"
	"maps"
	"slices"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/version"
)

var (
	badLineage = diag.Define("bad-lineage", diag.Error)
	badChanges = diag.Define("bad-changes", diag.Error)
	// unusedSetting is not an error, since a command may be given only some of a project's sources.
	unusedSetting = diag.Define("unused-setting", diag.Warning)
)

// Diagnostics reports the settings under [lineage] and [changes] that do not fit the history.
func (c *Catalog) Diagnostics() diag.List {
	_, problems := c.configuredStarts()
	return append(problems, c.checkConfiguredChanges()...)
}

func (c *Catalog) configuredStarts() (map[*Series]Start, diag.List) {
	starts := map[*Series]Start{}
	var problems diag.List
	for _, name := range slices.Sorted(maps.Keys(c.Config.Lineage)) {
		series := c.findSeries(name)
		if series == nil {
			code := badLineage
			if _, number := config.SplitProduct(name); isVersion(number) && !c.hasSeries(number) {
				code = unusedSetting
			}
			problem := code.At(c.Config.File, 0, "[lineage] names %q, which is not one series of the sources", name).
				WithFix(`Write a series as "major.minor", or as "product@major.minor" if there are several products.`)
			problems = append(problems, problem)
		} else if from, problem := c.configuredBase(series, name); problem != nil {
			problems = append(problems, *problem)
		} else {
			starts[series] = Start{From: from, Reason: StartConfigured}
		}
	}
	return starts, problems
}

// configuredBase returns the release that [lineage] has under a name of the series. It is nil for a start from nothing.
func (c *Catalog) configuredBase(series *Series, name string) (*Release, *diag.Diagnostic) {
	from := c.Config.Lineage[name]
	if from == "" {
		return nil, nil
	}
	base, err := c.FindIn(series.Product, from)
	if unknown, ok := errors.AsType[diag.Diagnostic](err); ok {
		code := badLineage
		if lowest := series.Product.Series[len(series.Product.Series)-1]; series == lowest {
			code = unusedSetting // the sources hold nothing that it could start from
		}
		return nil, new(code.At(c.Config.File, 0, "[lineage] starts %s from %q, but %s", name, from, unknown.Message).
			WithFix("%s", unknown.Fix))
	}
	if base.Owner != series.Product || base.Index <= series.lowest().Index {
		return nil, new(badLineage.At(c.Config.File, 0, "[lineage] starts %s from %s, which is not below it", name, from).
			WithFix("Name a release of a lower series of the same product."))
	}
	return base, nil
}

func isVersion(text string) bool {
	_, ok := version.Parse(text)
	return ok
}

// hasSeries reports whether any product has a series of that name.
func (c *Catalog) hasSeries(name string) bool {
	return slices.ContainsFunc(c.Releases, func(r *Release) bool { return r.Series != nil && sameVersion(r.Series.Name, name) })
}

// findSeries returns the one series of that name, or nil.
func (c *Catalog) findSeries(name string) *Series {
	products, wanted, _ := c.productsNamed(name)
	var found []*Series
	for _, product := range products {
		if i := slices.IndexFunc(product.Series, func(s *Series) bool { return sameVersion(s.Name, wanted) }); i >= 0 {
			found = append(found, product.Series[i])
		}
	}
	if len(found) == 1 || len(found) > 1 && found[0].Product.Name == "" {
		return found[0]
	}
	return nil
}

func (c *Catalog) checkConfiguredChanges() diag.List {
	join, part := c.Config.Changes.Join, c.Config.Changes.Part
	if len(join)+len(part) == 0 {
		return nil
	}
	listed := map[int]bool{}
	for _, entry := range c.Entries {
		for _, number := range entry.namedPRs() {
			listed[number] = true
		}
	}
	var problems diag.List
	for _, number := range slices.Concat(slices.Concat(join, part)...) {
		if !listed[number] {
			problems = append(problems, unusedSetting.At(c.Config.File, 0, "[changes] names #%d, which no note has", number).
				WithFix("Correct the number, or take it out."))
		}
	}
	for _, joined := range join {
		for _, parted := range part {
			both := slices.DeleteFunc(slices.Clone(joined), func(number int) bool { return !slices.Contains(parted, number) })
			if len(both) > 1 {
				problem := badChanges.At(c.Config.File, 0, "[changes] both joins and separates #%d and #%d", both[0], both[1])
				problems = append(problems, problem.WithFix("Take them out of one list."))
			}
		}
	}
	return problems
}
