package tree

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/upgradedata"
	"github.com/annals/annals/generator/internal/render/view"
)

func canUpgrade(product *catalog.Product) bool {
	return len(product.Releases) > 1 && len(product.Series) > 0
}

// areComparable reports whether two neighbouring series get a static page: both need a stable release.
func areComparable(from, to *catalog.Series) bool { return from.Latest != nil && to.Latest != nil }

func (t *Tree) seriesUpgradeLink(from, to *catalog.Series) view.Link {
	return t.link(t.words.Text("upgrade_between", "From", from.Name, "To", to.Name), urls.SeriesUpgrade(to.Product.Slug, from.Name, to.Name))
}

func (t *Tree) planUpgrades(plan *Plan, product *catalog.Product) {
	if !canUpgrade(product) {
		return
	}
	var neighbours []view.Link
	crumbs := append(t.productCrumbs(product), t.link(t.words.Text("upgrade"), urls.Upgrade(product.Slug)))
	for i, from := range product.Series[1:] {
		to := product.Series[i]
		if !areComparable(from, to) {
			continue
		}
		link := t.seriesUpgradeLink(from, to)
		neighbours = append(neighbours, view.Link{Text: from.Name + " → " + to.Name, URL: link.URL})
		t.addPage(plan, urls.SeriesUpgrade(product.Slug, from.Name, to.Name), "series-upgrade", func(page *view.Page) {
			page.Title, page.Area, page.Crumbs, page.Body = link.Text, "upgrade", crumbs, t.upgrade(t.Catalog.Upgrade(from.Latest, to.Latest))
		})
	}
	t.addPage(plan, urls.Upgrade(product.Slug), "upgrade", func(page *view.Page) {
		page.Title, page.Area, page.Crumbs = t.words.Text("plan_upgrade"), "upgrade", t.productCrumbs(product)
		page.Body = &view.UpgradeIndex{
			Picker: t.picker(product), Neighbours: neighbours, OwnNotes: t.hasOwnNotes(), Manuals: t.manualsJSON(product),
		}
	})
	if t.hasOwnNotes() {
		t.planOwnNotes(plan, product)
	}
}

// hasOwnNotes is false in an export, where each page is a folder and so cannot be a script.
func (t *Tree) hasOwnNotes() bool {
	return !t.Embedded && !t.Theme.Files["layouts/_partials/annals/note.html"].BuiltIn
}

// planOwnNotes has Hugo print every note with the user's template, for the script of the upgrade page.
func (t *Tree) planOwnNotes(plan *Plan, product *catalog.Product) {
	for _, releases := range upgradedata.Runs(product) {
		t.addPage(plan, upgradedata.OwnNotesFile(releases), "upgrade-notes", func(page *view.Page) {
			body := &view.NoteGroup{}
			for _, release := range releases {
				for _, entry := range release.Entries {
					body.Notes = append(body.Notes, t.wholeNote(entry))
				}
			}
			page.Body = body
		})
	}
}

// picker offers the step from the series before to the latest release.
func (t *Tree) picker(product *catalog.Product) *view.Picker {
	if !canUpgrade(product) {
		return nil
	}
	to, path := newest(product.Latest, product.Releases), urls.Upgrade(product.Slug)
	from := cmp.Or(t.neighbour(to, 1), to)
	if i := slices.IndexFunc(product.Series, func(s *catalog.Series) bool { return s.Latest != nil && s.Latest.Index > to.Index }); i >= 0 {
		from = product.Series[i].Latest
	}
	picker := &view.Picker{URL: t.Base.Link(path), Path: path.Escaped(), From: from.Version, To: to.Version}
	if first := product.Releases[0]; first.Series == nil {
		picker.Series = append(picker.Series, view.PickerSeries{Name: t.versionText(first), Versions: []string{first.Version}})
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
