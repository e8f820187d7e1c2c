package tree

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/subject"
	"github.com/annals/annals/generator/internal/upgradedata"
	"github.com/annals/annals/generator/internal/urls"
	"github.com/annals/annals/generator/internal/view"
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
		page.Body = &view.UpgradeIndex{Picker: t.picker(product), Neighbours: neighbours}
	})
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

func (t *Tree) upgrade(u *catalog.Upgrade) *view.Upgrade {
	body := &view.Upgrade{
		From: t.releaseLink(u.From), To: t.releaseLink(u.To), SafeTarget: t.releaseLink(u.SafeTarget),
		Interactive: t.upgradeURL(u.From, u.To), Dependencies: t.dependencies(u.Dependencies), Subjects: t.changedSubjects(u),
	}
	add := func(key string, items []catalog.Item, advisories []catalog.AdvisoryItem) {
		if len(items)+len(advisories) > 0 {
			body.Groups = append(body.Groups, t.upgradeGroup(key, items, advisories))
			body.Contents = append(body.Contents, view.Heading{Text: t.words.Text("group_" + key), ID: key})
		}
	}
	add("lost", u.Lost, u.LostAdvisories)
	gained := 0
	for _, key := range catalog.GroupKeys {
		var items []catalog.Item
		if i := slices.IndexFunc(u.Gained, func(g catalog.Group) bool { return g.Key == key }); i >= 0 {
			items = u.Gained[i].Items
		}
		if gained += len(items); key == catalog.GroupSecurity {
			add(key, items, u.Advisories)
		} else {
			add(key, items, nil)
		}
	}
	add("unknown", u.Unknown, u.UnknownAdvisories)
	body.Size = t.words.Count("changes", gained)
	return body
}

func (t *Tree) upgradeGroup(key string, items []catalog.Item, advisories []catalog.AdvisoryItem) view.UpgradeGroup {
	group := view.UpgradeGroup{
		Key: key, Title: t.words.Text("group_" + key), Explanation: t.words.Text("group_" + key + "_explained"),
		Count: t.words.Number(len(items) + len(advisories)),
	}
	for _, item := range advisories {
		advisory := t.advisory(item)
		advisory.Releases = append([]view.Link{t.releaseLink(item.Release)}, t.backIn(item.BackIn)...)
		group.Advisories = append(group.Advisories, advisory)
	}
	for _, item := range items {
		row := view.UpgradeItem{Notes: []*view.Note{t.note(item.Entry)}, Remarks: t.backIn(item.BackIn)}
		for _, entry := range item.More {
			row.Notes = append(row.Notes, t.note(entry))
		}
		if item.PrereleaseOnly {
			row.Remarks = append(row.Remarks, view.Link{Text: t.words.Text("prerelease_only")})
		}
		if item.Inferred {
			row.Remarks = append(row.Remarks, view.Link{Text: t.words.Text("inferred")})
		}
		group.Items = append(group.Items, row)
	}
	return group
}

func (t *Tree) backIn(r *catalog.Release) []view.Link {
	if r == nil {
		return nil
	}
	return []view.Link{t.link(t.words.Text("back_in", "Version", r.Version), r.Path())}
}

// changedSubjects lists the gates, flags and metrics that the gained notes name, a gate with the stage that it reached.
func (t *Tree) changedSubjects(u *catalog.Upgrade) []view.SubjectList {
	var lists []view.SubjectList
	var sort *subject.Sort
	for _, changed := range upgradedata.ChangedSubjects(u, t.subjects()) {
		if changed.Sort != sort {
			sort, lists = changed.Sort, append(lists, view.SubjectList{Title: t.sortTitle(changed.Sort)})
		}
		last := &lists[len(lists)-1]
		last.Subjects = append(last.Subjects, view.Tally{Text: changed.Name, URL: t.Base.Link(changed.Path()), Count: t.words.Text("stage_" + changed.Stage)})
	}
	return lists
}
