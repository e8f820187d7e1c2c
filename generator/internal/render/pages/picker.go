package pages

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// Picker offers the step from the series before to the latest release.
func (c Context) Picker(product *catalog.Product) *view.Picker {
	if !planner.CanUpgrade(product) {
		return nil
	}
	to, path := planner.Newest(product.Latest, product.Releases), urls.Upgrade(product.Slug)
	from := cmp.Or(c.Neighbour(to, 1), to)
	if i := slices.IndexFunc(product.Series, func(s *catalog.Series) bool { return s.Latest != nil && s.Latest.Index > to.Index }); i >= 0 {
		from = product.Series[i].Latest
	}
	picker := &view.Picker{URL: c.Base.Link(path), Path: path.Escaped(), From: from.Version, To: to.Version}
	if first := product.Releases[0]; first.Series == nil {
		picker.Series = append(picker.Series, view.PickerSeries{Name: c.VersionText(first), Versions: []string{first.Version}})
	}
	for _, series := range product.Series {
		group := view.PickerSeries{Name: series.Name}
		for _, release := range series.Releases {
			group.Versions = append(group.Versions, release.Version)
		}
		picker.Series = append(picker.Series, group)
	}
	return picker
}
