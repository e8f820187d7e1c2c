// Package upgrades plans the pages that compare two releases, and the data of their script.
package upgrades

import (
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/upgradedata"
	"github.com/annals/annals/generator/internal/render/view"
)

type builder struct{ pages.Context }

// Add plans the upgrade pages of every product.
func Add(c pages.Context) {
	b := builder{c}
	for _, product := range c.Catalog.Products {
		c.AddPart(urls.Upgrade(product.Slug), func(p *planner.Plan) { b.planUpgrades(p, product) })
		c.AddPart(upgradedata.Folder(product), func(p *planner.Plan) { b.planUpgradeData(p, product) }).ScriptData = true
	}
}

func (b builder) planUpgradeData(into *planner.Plan, product *catalog.Product) {
	into.AddFiles(upgradedata.Files(upgradedata.Input{
		Catalog: b.Catalog, Index: b.Index, Subjects: b.Subjects(), TermName: b.TermName,
		HTML: func(e *catalog.Entry) string { return b.Notes.Rebase(b.Notes.Text(e).HTML, "~/") },
	}, product))
}

func (b builder) planUpgrades(into *planner.Plan, product *catalog.Product) {
	if !planner.CanUpgrade(product) {
		return
	}
	checker := sync.OnceValue(func() *plan.Checker { return plan.NewChecker(b.Catalog, b.Subjects(), product) })
	var neighbours []view.Link
	crumbs := append(b.ProductCrumbs(product), b.Link(b.Words.Text("upgrade"), urls.Upgrade(product.Slug)))
	for i, from := range product.Series[1:] {
		to := product.Series[i]
		if !planner.AreComparable(from, to) {
			continue
		}
		link := b.SeriesUpgradeLink(from, to)
		neighbours = append(neighbours, view.Link{Text: from.Name + " → " + to.Name, URL: link.URL})
		b.AddPage(into, urls.SeriesUpgrade(product.Slug, from.Name, to.Name), "series-upgrade", func(page *view.Page) {
			page.Title, page.Area, page.Crumbs = link.Text, "upgrade", crumbs
			page.Body = b.upgrade(checker(), b.Catalog.Upgrade(from.Latest, to.Latest))
		})
	}
	b.AddPage(into, urls.Upgrade(product.Slug), "upgrade", func(page *view.Page) {
		page.Title, page.Area, page.Crumbs = b.Words.Text("plan_upgrade"), "upgrade", b.ProductCrumbs(product)
		page.Body = &view.UpgradeIndex{
			Picker: b.Picker(product), Neighbours: neighbours, OwnNotes: b.hasOwnNotes(), Manuals: b.Manual.UpgradeJSON(product),
		}
	})
	if b.hasOwnNotes() {
		b.planOwnNotes(into, product)
	}
}

// hasOwnNotes is false in an export, where each page is a folder and so cannot be a script.
func (b builder) hasOwnNotes() bool {
	return !b.Embedded && !b.Theme.Files["layouts/_partials/annals/note.html"].BuiltIn
}

// planOwnNotes has Hugo print every note with the user's template, for the script of the upgrade page.
func (b builder) planOwnNotes(into *planner.Plan, product *catalog.Product) {
	for _, releases := range upgradedata.Runs(product) {
		b.AddPage(into, upgradedata.OwnNotesFile(releases), "upgrade-notes", func(page *view.Page) {
			body := &view.NoteGroup{}
			for _, release := range releases {
				for _, entry := range release.Entries {
					body.Notes = append(body.Notes, b.Notes.Whole(entry))
				}
			}
			page.Body = body
		})
	}
}
