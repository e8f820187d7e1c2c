package subjects

import (
	"slices"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/version"
)

// versionRuns gives a dependency's version in each release: the one it states, or else that of the release it follows.
func (b builder) versionRuns(s *subject.Subject) []view.VersionRun {
	stated, lowest := map[*catalog.Release]*subject.Event{}, -1
	for i, event := range s.Events {
		// Of a removal and an addition in one release, the addition holds.
		// Of two notes on a toolchain, the higher version does.
		known := stated[event.Release]
		isListed := event.Dependency != nil && (known == nil || event.Dependency.To != "")
		if isListed || event.Version != "" && (known == nil || isHigher(event.Version, statedVersion(known))) {
			stated[event.Release], lowest = &s.Events[i], max(lowest, event.Release.Index)
		}
	}
	var runs []view.VersionRun
	var last *subject.Event
	var first, end *catalog.Release
	closeRun := func() {
		if last == nil {
			return
		}
		runs = append(runs, view.VersionRun{
			First: b.ReleaseLink(first), Last: b.endOfRun(first, end), StatedIn: b.ReleaseLink(last.Release), Version: statedVersion(last),
		})
	}
	holds := make([]*subject.Event, lowest+1)
	for _, release := range slices.Backward(b.Catalog.Releases[:lowest+1]) {
		event := stated[release]
		if before := b.follows(release); event == nil && before != nil && before.Index <= lowest {
			event = holds[before.Index]
		}
		holds[release.Index] = event
		if event == nil || last == nil || statedVersion(event) != statedVersion(last) || release.Owner != first.Owner {
			closeRun()
			last, first = event, release
		}
		end = release
	}
	closeRun()
	return runs
}

// endOfRun does not name the newest release of a product or a series, or each patch would change every dependency's page.
func (b builder) endOfRun(first, end *catalog.Release) view.Link {
	switch {
	case end == end.Owner.Releases[0]:
		return b.Link(b.Words.Text("run_to_newest"), urls.Releases(end.Owner.Slug))
	case end.Series != nil && end == end.Series.Releases[0]:
		return b.Link(planner.WithProduct(end.Owner, end.Series.Name+".x"), end.Series.Path())
	case end == first:
		return view.Link{}
	}
	return b.ReleaseLink(end)
}

func statedVersion(event *subject.Event) string {
	if event.Dependency != nil {
		return event.Dependency.To
	}
	return event.Version
}

func isHigher(a, b string) bool {
	x, _ := version.Parse(a)
	y, _ := version.Parse(b)
	return version.Compare(x, y) > 0
}

// follows returns the release that r was made from, or nil.
func (b builder) follows(r *catalog.Release) *catalog.Release {
	if lower := b.Neighbour(r, 1); r.Series == nil || lower != nil && lower.Series == r.Series {
		return lower
	}
	return b.Catalog.Start(r.Series).From
}
