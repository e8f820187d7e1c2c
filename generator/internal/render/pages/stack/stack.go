// Package stack plans the page of the products that a team runs.
package stack

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/stack"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// Path is the place of the page.
const Path urls.Path = "stack/"

// Area names its folder, and its entry in the menu.
const Area = "stack"

const shownAdvisories = 3

type builder struct{ pages.Context }

// Add plans the page, if the site has one.
func Add(c pages.Context) {
	c.AddPart(Path, func(plan *planner.Plan) {
		if Exists(c.Site) {
			c.AddPage(plan, Path, "stack", builder{c}.fill)
		}
	})
}

// Exists reports whether a site has the page.
func Exists(site *planner.Site) bool { return isWanted(site) && takenBy(site) == "" }

// Check warns if a site lacks the page only because its path is taken.
func Check(site *planner.Site) diag.List {
	if !isWanted(site) || Exists(site) {
		return nil
	}
	report := planner.TakenPath.At(site.Catalog.Config.File, 0, "the page of running versions is left out, since %s has /%s", takenBy(site), Path)
	report.Severity = diag.Warning
	return diag.List{report.WithFix("Rename that, or switch this warning off under [check].")}
}

func isWanted(site *planner.Site) bool {
	return site.Snapshot == nil && len(site.Catalog.Config.Stack()) > 0
}

// takenBy describes what has the page's path, or returns "".
func takenBy(site *planner.Site) string {
	if site.IsUsersPage(Path) {
		return "a page of yours"
	}
	return site.FolderOwner(Area)
}

func (b builder) fill(page *view.Page) {
	var rows []view.StackRow
	for _, position := range stack.Positions(b.Catalog, b.Today) {
		rows = append(rows, b.row(position))
	}
	page.Title, page.Description, page.Area, page.Body = b.Words.Text("stack"), b.Words.Text("stack_lead"), Area, rows
}

func (b builder) row(p stack.Position) view.StackRow {
	if p.Problem != nil {
		// The diagnostic names files of the machine that builds, so only the build prints it.
		return view.StackRow{Product: view.Link{Text: p.Product}, Problem: b.Words.Text("stack_unknown")}
	}
	link := func(r *catalog.Release) view.Link { return b.Link(r.Version, r.Path()) }
	row := view.StackRow{
		Product: b.Link(p.Product, urls.Product(p.Running.Owner.Slug)), Running: link(p.Running),
		Behind: b.behind(p), Support: b.Support(p.Running),
	}
	if p.Chart != "" {
		row.Chart = b.Words.Text("stack_app_of", "Chart", p.Chart)
	}
	if p.Patch != p.Running && p.Patch != p.Latest {
		row.Patch = link(p.Patch)
	}
	if p.Latest != p.Running {
		row.Latest, row.Plan = link(p.Latest), view.Link{Text: b.Words.Text("stack_plan"), URL: b.UpgradeURL(p.Running, p.Latest)}
	}
	if p.Action > 0 {
		row.Action = b.Words.Count("stack_action", p.Action)
	}
	if p.Removals > 0 {
		row.Removals = b.Words.Count("stack_removals", p.Removals)
	}
	b.addAdvisories(&row, p)
	return row
}

func (b builder) behind(p stack.Position) string {
	switch {
	case p.Releases == 0:
		return b.Words.Text("stack_current")
	case p.Series == 0:
		return b.Words.Count("stack_behind", p.Releases)
	}
	return b.Words.Count("stack_behind", p.Releases) + ", " + b.Words.Count("stack_series", p.Series)
}

func (b builder) addAdvisories(row *view.StackRow, p stack.Position) {
	for _, v := range p.Open[:min(len(p.Open), shownAdvisories)] {
		row.Advisories = append(row.Advisories, view.Link{Text: v.ID, URL: b.SubjectURL(subject.CVE, v.ID)})
	}
	switch {
	case len(p.Open) > shownAdvisories:
		row.OtherAdvisories = b.Words.Count("stack_more", len(p.Open)-shownAdvisories)
	case !b.Catalog.HasAdvisoryData(p.Running.Owner):
		row.OtherAdvisories = b.Words.Text("stack_no_data")
	case len(p.Open) == 0:
		row.OtherAdvisories = b.Words.Text("stack_none")
	}
}
