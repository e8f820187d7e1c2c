package pages

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/render/picture"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// Timeline is the picture of a product's newest series: when each began, its patches, and its end of life.
// It is nil if it would show only one dot for each of them.
func (c Context) Timeline(product *catalog.Product, limit int) *view.Timeline {
	all := slices.DeleteFunc(slices.Clone(product.Series), func(s *catalog.Series) bool { return len(drawn(s)) == 0 })
	all = all[:min(len(all), limit)]
	if len(all) < 2 || !slices.ContainsFunc(all, hasLife) || planner.HasPosts(product) {
		return nil
	}
	scale := scaleOf(all)
	ticks := scale.ticks(c.Site)
	timeline := &view.Timeline{Legend: c.legend(all, scale)}
	if scale.isDated() {
		timeline.AxisHTML = picture.Axis(ticks)
	}
	for _, series := range all {
		newest := planner.Newest(series.Latest, series.Releases)
		card := view.SeriesCard{Text: series.Name, URL: c.Base.Link(series.Path()), Newest: c.ReleaseRow(newest), Support: c.Support(newest)}
		card.PictureHTML = picture.Timeline(c.life(series, scale), ticks)
		timeline.Series = append(timeline.Series, card)
	}
	return timeline
}

// legend explains only what the picture has.
func (c Context) legend(all []*catalog.Series, scale timeScale) string {
	legend := c.Words.Text("timeline_by_order")
	if scale.isDated() {
		legend = c.Words.Text("timeline_by_date")
	}
	if slices.ContainsFunc(all, func(s *catalog.Series) bool { return slices.ContainsFunc(drawn(s), (*catalog.Release).FixesSecurity) }) {
		legend += " " + c.Words.Text("timeline_security")
	}
	if scale.isDated() && slices.ContainsFunc(all, func(s *catalog.Series) bool { return endOfLife(s) != "" }) {
		legend += " " + c.Words.Text("timeline_support")
	}
	return legend
}

func hasLife(series *catalog.Series) bool { return len(drawn(series)) > 1 || endOfLife(series) != "" }

func endOfLife(series *catalog.Series) string {
	return planner.Newest(series.Latest, series.Releases).EndOfLife
}

// drawn returns the releases that get a dot, oldest first: the final ones, or the pre-releases while there is none.
func drawn(series *catalog.Series) []*catalog.Release {
	releases := slices.DeleteFunc(slices.Clone(series.Releases), func(r *catalog.Release) bool {
		return r.Upcoming || r.Prerelease && series.Latest != nil
	})
	slices.Reverse(releases)
	return releases
}

func (c Context) life(series *catalog.Series, scale timeScale) (life picture.Life) {
	for i, r := range drawn(series) {
		mark := picture.Mark{At: float64(i) / float64(scale.steps), Text: r.Version}
		if scale.isDated() {
			day, known := parseDay(r.Date)
			if !known {
				continue
			}
			mark.At, mark.Text = scale.position(day), r.Version+" · "+c.Date(r.Date).Text
		}
		if i == 0 {
			mark.Class = "first"
		}
		if r.FixesSecurity() {
			mark.Class = strings.TrimSpace(mark.Class + " security")
		}
		life.Releases = append(life.Releases, mark)
	}
	if end, known := parseDay(endOfLife(series)); known && scale.isDated() {
		life.End = scale.position(end)
	}
	return life
}

// timeScale places releases by their dates or, if some series has none, by their order.
type timeScale struct {
	from, to time.Time
	steps    int
}

func scaleOf(all []*catalog.Series) timeScale {
	const minSteps = 8
	scale, everySeriesIsDated := timeScale{steps: minSteps}, true
	var days []time.Time
	for _, series := range all {
		releases, before := drawn(series), len(days)
		scale.steps = max(scale.steps, len(releases)-1)
		for _, r := range releases {
			if day, known := parseDay(r.Date); known {
				days = append(days, day)
			}
		}
		everySeriesIsDated = everySeriesIsDated && (len(days) > before || series.Latest == nil)
		if end, known := parseDay(endOfLife(series)); known {
			days = append(days, end)
		}
	}
	if everySeriesIsDated && len(days) > 0 {
		scale.from, scale.to = slices.MinFunc(days, time.Time.Compare), slices.MaxFunc(days, time.Time.Compare)
	}
	return scale
}

func (s timeScale) isDated() bool { return s.to.After(s.from) }

func (s timeScale) position(day time.Time) float64 {
	return float64(day.Unix()-s.from.Unix()) / float64(s.to.Unix()-s.from.Unix())
}

// ticks marks a few starts of months, or of years if the scale spans several.
func (s timeScale) ticks(site *planner.Site) (ticks []picture.Mark) {
	const maxTicks = 4 // what fits on a phone
	if !s.isDated() {
		return nil
	}
	first, last := monthNumber(s.from)+1, monthNumber(s.to)
	every := 1
	for i := 0; (last-first)/every >= maxTicks; i++ {
		every *= []int{3, 2, 2, 2}[min(i, 3)] // 3 months, 6, a year, two, four
	}
	for month := (first + every - 1) / every * every; month <= last; month += every {
		day := time.Date(month/12, time.Month(month%12+1), 1, 0, 0, 0, 0, time.UTC)
		tick := picture.Mark{At: s.position(day), Text: strconv.Itoa(day.Year())}
		if every < 12 {
			tick.Text = site.Date(day.Format("2006-01")).Text
		}
		ticks = append(ticks, tick)
	}
	return ticks
}

func monthNumber(day time.Time) int { return day.Year()*12 + int(day.Month()) - 1 }

// parseDay reads a day, or a month as its middle.
func parseDay(date string) (time.Time, bool) {
	if len(date) == len("2006-01") {
		date += "-15"
	}
	day, err := time.Parse(time.DateOnly, date)
	return day, err == nil
}
