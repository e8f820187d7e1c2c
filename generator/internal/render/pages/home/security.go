package home

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/view"
)

const recentFixes = 5

// fixList gathers the first few vulnerabilities that it meets, each with all the releases that fix it.
type fixList struct {
	rows []view.SecurityRow
	// keys go with rows: an advisory's name, or the change of a note.
	keys []any
}

// add notes where a fix shipped. Only a recent release starts a row.
func (l *fixList) add(key any, recent bool, where view.Link, row func() view.SecurityRow) {
	i := slices.Index(l.keys, key)
	if i < 0 {
		if !recent || len(l.rows) == recentFixes {
			return
		}
		i, l.keys, l.rows = len(l.rows), append(l.keys, key), append(l.rows, row())
	}
	if known := l.rows[i].Releases; len(known) == 0 || known[len(known)-1].Text != where.Text {
		l.rows[i].Releases = append(l.rows[i].Releases, where)
	}
}

// recentFixes are the advisories of a product's newest series, and the security fixes of their newest releases.
// Each names the releases of older series that fix it too.
func (b builder) recentFixes(product *catalog.Product) []view.SecurityRow {
	var list fixList
	for age, series := range product.Series {
		for i, release := range series.Releases {
			if release.Upcoming || release.Prerelease && series.Latest != nil {
				continue
			}
			for _, a := range release.Advisories {
				list.add(cmp.Or(a.ID, a.Title), age < recentSeries, b.ReleaseLink(release), func() view.SecurityRow {
					return view.SecurityRow{Text: a.ID, URL: b.SubjectURL(subject.CVE, a.ID), Summary: markup.Plain(a.Title)}
				})
			}
			for _, entry := range release.Entries {
				if change := b.Catalog.ChangeOf(entry); change.Security && entry.IsSecurityFix() {
					list.add(change, age < recentSeries && i < recentReleases, b.NoteLink(entry), func() view.SecurityRow { return b.fixRow(entry) })
				}
			}
		}
	}
	for i := range list.rows {
		b.addFirstFixed(&list.rows[i], product)
	}
	return list.rows
}

// addFirstFixed adds the releases that fix a row's CVE without having its advisory or its note.
func (b builder) addFirstFixed(row *view.SecurityRow, product *catalog.Product) {
	cve := b.Subjects().Lookup(subject.CVE, row.Text)
	if cve == nil {
		return
	}
	for _, release := range slices.Backward(cve.FirstFixed) {
		link := b.ReleaseLink(release)
		if release.Owner == product && !slices.ContainsFunc(row.Releases, func(known view.Link) bool { return known.Text == link.Text }) {
			row.Releases = append(row.Releases, link)
		}
	}
}

// fixRow is headed by the first CVE that the note names, which its summary may not reach.
func (b builder) fixRow(e *catalog.Entry) view.SecurityRow {
	row := view.SecurityRow{Summary: b.Notes.Excerpt(e)}
	for _, s := range b.Subjects().Of(e) {
		if s.Sort.Slug == subject.CVE {
			row.Text, row.URL = s.Name, b.Base.Link(s.Path())
			break
		}
	}
	return row
}
