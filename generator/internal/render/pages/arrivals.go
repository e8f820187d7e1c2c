package pages

import (
	"html"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/picture"
	"github.com/annals/annals/generator/internal/render/view"
)

// Arrival is a row for the first release of a series that has a change.
func (c Context) Arrival(r *catalog.Release) view.Arrival {
	arrival := view.Arrival{Release: c.ReleaseLink(r), Date: c.Date(r.Date)}
	if r.Series != nil {
		arrival.Series = c.Link(r.Series.Name, r.Series.Path())
	}
	return arrival
}

// DrawArrivals writes the HTML of rows, each of which is that of one of reached. Several rows also show how far along
// its series each release is.
func DrawArrivals(rows []view.Arrival, reached []*catalog.Release, reverts ...catalog.Revert) {
	// The scale comes from these releases alone, so that a new patch does not change the page.
	length := 0
	for _, r := range reached {
		length = max(length, finalsBefore(r))
	}
	for _, revert := range reverts {
		length = max(length, finalsBefore(revert.Release))
	}
	position := func(r *catalog.Release) float64 { return float64(finalsBefore(r)) / float64(length+2) }
	for i, r := range reached {
		branch := ""
		if len(rows) > 1 {
			until := 1.0
			if at := slices.IndexFunc(reverts, func(v catalog.Revert) bool { return v.Release.Series == r.Series && !v.Partial }); at >= 0 {
				until = max(position(r), position(reverts[at].Release))
			}
			branch = picture.Branch(position(r), until)
		}
		rows[i].HTML = arrivalHTML(rows[i], branch)
	}
}

// finalsBefore counts the lower releases of a series that are no pre-releases.
func finalsBefore(r *catalog.Release) (count int) {
	if r.Series == nil {
		return 0
	}
	for _, release := range r.Series.Releases {
		if !release.Prerelease && release.Index > r.Index {
			count++
		}
	}
	return count
}

func arrivalHTML(row view.Arrival, branch string) string {
	var out, details notehtml.Builder
	details.Link("", row.PR)
	for _, remark := range []view.Link{{Text: row.Remark}, row.Proof} {
		if remark.Text != "" {
			details.Raw(" <em>")
			details.Link("", remark)
			details.Raw("</em>")
		}
	}
	if row.Date.ISO != "" {
		details.Raw(` <time datetime="`, html.EscapeString(row.Date.ISO), `">`, html.EscapeString(row.Date.Text), "</time>")
	}
	out.Raw("<li>")
	out.Link("", row.Release)
	if details.Len() > 0 {
		out.Raw(" <span>", details.String(), "</span>")
	}
	out.Raw(branch)
	return out.String()
}
