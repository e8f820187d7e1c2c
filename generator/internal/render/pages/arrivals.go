package pages

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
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

// BranchPicture is empty for a change of one series, which a line of text says as well.
func (c Context) BranchPicture(reached []*catalog.Release, reverts ...catalog.Revert) string {
	reached = slices.DeleteFunc(slices.Clone(reached), func(r *catalog.Release) bool { return r.Series == nil })
	if len(reached) < 2 {
		return ""
	}
	branches := make([]picture.Branch, len(reached))
	for i, r := range reached {
		branches[i] = picture.Branch{Series: r.Series.Name, Release: r.Version, At: placeInSeries(r)}
		for _, revert := range reverts {
			if revert.Release.Series == r.Series && !revert.Partial {
				branches[i].Until = placeInSeries(revert.Release)
			}
		}
	}
	return picture.Branches(c.Words.Text("picture_branches"), branches)
}

// placeInSeries goes from 0 for the first final release of a series to 1 for its last.
func placeInSeries(r *catalog.Release) float64 {
	lower, finals := 0, 0
	for _, release := range r.Series.Releases {
		if release.Prerelease {
			continue
		}
		if finals++; release.Index > r.Index {
			lower++
		}
	}
	return min(1, float64(lower)/float64(max(1, finals-1)))
}
