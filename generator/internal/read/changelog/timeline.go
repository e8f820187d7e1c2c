package changelog

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/version"
)

// A timeline is one list of releases and changes, newest first, as Sphinx's extension "releases" keeps it.
// A fix belongs to the next patch of each series, and a feature to the next series.

// maxSeries bounds the releases that one fix is listed in.
const maxSeries = 8

var timelineSections = []struct{ category, title string }{{"feature", "Features"}, {"bug", "Bug fixes"}, {"support", "Support"}}

type timelineRelease struct {
	// opening is its heading, and any text under that.
	opening []*syntax.Block
	version version.Version
	// changes are oldest first.
	changes []*timelineChange
}

type timelineChange struct {
	category string
	// keywords are "major", "backported", or the series in brackets.
	keywords string
	item     *syntax.Block
	released bool
}

// expandTimelines replaces each timeline by a heading for each of its releases, with the changes that it has.
func expandTimelines(blocks []*syntax.Block) []*syntax.Block {
	expanded := make([]*syntax.Block, 0, len(blocks))
	for _, b := range blocks {
		if b.Fact == syntax.IsTimeline {
			expanded = append(expanded, expandTimeline(b)...)
		} else {
			expanded = append(expanded, b)
		}
	}
	return expanded
}

func expandTimeline(list *syntax.Block) (out []*syntax.Block) {
	history := backlog{patches: map[string][]*timelineChange{}}
	var releases []*timelineRelease
	for _, item := range slices.Backward(list.Children) {
		if item.Fact != syntax.StartsRelease {
			category, keywords, _ := strings.Cut(item.Value, " ")
			history.add(&timelineChange{category: category, keywords: keywords, item: item})
			continue
		}
		number, _ := version.Parse(item.Value)
		releases = append(releases, &timelineRelease{opening: item.Children, version: number})
		history.release(releases[len(releases)-1])
	}
	if waiting := slices.DeleteFunc(history.all, func(c *timelineChange) bool { return c.released }); len(waiting) > 0 {
		releases = append(releases, &timelineRelease{opening: []*syntax.Block{newHeading("Unreleased", list.Level, list)}, changes: waiting})
	}
	for _, r := range slices.Backward(releases) {
		out = append(out, r.blocks()...)
	}
	return out
}

func (r *timelineRelease) blocks() []*syntax.Block {
	out, title := slices.Clone(r.opening), r.opening[0]
	for _, section := range timelineSections {
		list := &syntax.Block{Kind: syntax.List, Gap: true, File: title.File, Line: title.Line}
		for _, c := range slices.Backward(r.changes) {
			if c.category == section.category {
				list.Children = append(list.Children, c.item.Clone())
			}
		}
		if len(list.Children) > 0 {
			out = append(out, newHeading(section.title, title.Level+1, title), list)
		}
	}
	return out
}

// backlog holds the changes that wait for a release, while the list is read from its oldest item on.
type backlog struct {
	all []*timelineChange
	// sinceSeries waits for the first release of a series, and patches for the next of each that there is.
	sinceSeries []*timelineChange
	patches     map[string][]*timelineChange
	// series holds the first release of each, in their order.
	series []version.Version
}

func (b *backlog) add(c *timelineChange) {
	b.all, b.sinceSeries = append(b.all, c), append(b.sinceSeries, c)
	if !c.isForPatches() {
		return
	}
	for _, first := range b.series[max(0, len(b.series)-maxSeries):] {
		if c.reaches(first, b.series[len(b.series)-1]) {
			b.patches[first.Series()] = append(b.patches[first.Series()], c)
		}
	}
}

func (b *backlog) release(r *timelineRelease) {
	waiting, isPatch := b.patches[r.version.Series()]
	if !isPatch {
		// A fix that a patch has brought is not news in the next series. One that none has brought is.
		waiting = slices.DeleteFunc(b.sinceSeries, func(c *timelineChange) bool { return c.released && c.category == "bug" })
		b.sinceSeries, b.series = nil, append(b.series, r.version)
	}
	r.changes, b.patches[r.version.Series()] = waiting, nil
	for _, c := range waiting {
		c.released = true
	}
}

func (c *timelineChange) isForPatches() bool {
	return c.category == "bug" && !strings.Contains(c.keywords, "major") || strings.Contains(c.keywords, "backported")
}

// seriesBound matches ">=1.2", "1.2+" and "1.2".
var seriesBound = regexp.MustCompile(`(>=|<=|==|!=|<|>)?(\d+(?:\.\d+)*)(\+)?`)

// reaches reports whether a change goes to a series: to those that it names, or else to all of the newest major version.
func (c *timelineChange) reaches(series, newest version.Version) bool {
	bounds := seriesBound.FindAllStringSubmatch(c.keywords, -1)
	if bounds == nil {
		return major(series) == major(newest)
	}
	first, _ := version.Parse(series.Series())
	for _, bound := range bounds {
		limit, _ := version.Parse(bound[2])
		if !scan.Satisfies(version.Compare(first, limit), bound[1]+strings.Replace(bound[3], "+", ">=", 1)) {
			return false
		}
	}
	return true
}

func major(v version.Version) string {
	number, _, _ := strings.Cut(v.Series(), ".")
	return number
}
