// Package picture draws small inline SVGs. Across, they are measured in percent, so that they fit any width while
// their text keeps its size. A style attribute could do the same, but the site's content security policy forbids it.
package picture

import (
	"html"
	"strconv"
	"strings"
)

type svg struct{ strings.Builder }

// newSVG starts a picture that only repeats the text beside it, so screen readers skip it.
func newSVG(class string) *svg {
	s := &svg{}
	s.WriteString(`<svg class="` + class + `" aria-hidden="true">`)
	return s
}

// shape writes an element's name and class, and then attributes from pairs of a name and a value.
func (s *svg) shape(name, class string, attributes ...string) {
	s.WriteString("<" + name)
	if class != "" {
		attributes = append([]string{"class", class}, attributes...)
	}
	for i := 0; i < len(attributes); i += 2 {
		s.WriteString(" " + attributes[i] + `="` + attributes[i+1] + `"`)
	}
}

func (s *svg) text(class string, x float64, y int, text string) {
	s.shape("text", class, "x", percent(x), "y", strconv.Itoa(y))
	s.WriteString(">" + html.EscapeString(text) + "</text>")
}

// span draws a band. The style sheet gives it its height.
func (s *svg) span(class string, from, to float64) {
	s.shape("rect", class, "x", percent(from), "width", percent(to-from))
	s.WriteString("/>")
}

// dot draws a circle in the middle of the picture's height. Its title, if it has one, shows on hover.
func (s *svg) dot(class string, x float64, title string) {
	s.shape("circle", class, "cx", percent(x), "cy", "50%", "r", "5")
	if title == "" {
		s.WriteString("/>")
		return
	}
	s.WriteString("><title>" + html.EscapeString(title) + "</title></circle>")
}

func (s *svg) close() string { return s.String() + "</svg>" }

// percent writes a share from 0 to 1.
func percent(share float64) string {
	return strings.TrimSuffix(strconv.FormatFloat(100*share, 'f', 1, 64), ".0") + "%"
}

// Bar draws a column that fills a share of its height.
func Bar(share float64) string {
	s := newSVG("share")
	s.shape("rect", "", "y", percent(1-share), "height", percent(share), "width", "100%", "rx", "3")
	s.WriteString("/>")
	return s.close()
}

// Branch draws a series that has a change from one share of its length to another. It ends before 1 with a revert.
func Branch(from, to float64) string {
	s := newSVG("branch")
	s.span("", from, to)
	s.dot("", from, "")
	return s.close()
}

// Step is a stage and the release that reached it.
type Step struct{ Class, Label, Release string }

// Stages draws the steps of a feature gate in a row.
func Stages(steps []Step) string {
	s, slot := newSVG("picture stages"), 1/float64(len(steps))
	s.span("axis", slot/2, 1-slot/2)
	for i, step := range steps {
		x := slot * (float64(i) + 0.5)
		s.dot(step.Class, x, "")
		s.text("name", x, 20, step.Label)
		s.text("", x, 62, step.Release)
	}
	return s.close()
}

// Life is the life of a series. Its positions are shares of the picture's width.
type Life struct {
	// Releases are oldest first.
	Releases []Mark
	// End is the end of its support, or 0 if that is not known.
	End float64
}

// Mark is a release on a Life, or a label on an axis.
type Mark struct {
	At          float64
	Class, Text string
}

// Timeline draws a series, over a line for each tick of the axis.
func Timeline(life Life, ticks []Mark) string {
	s := newSVG("life")
	for _, tick := range ticks {
		s.shape("rect", "grid", "x", percent(tick.At), "width", "1")
		s.WriteString("/>")
	}
	if len(life.Releases) == 0 {
		return s.close()
	}
	first, last := life.Releases[0].At, life.Releases[len(life.Releases)-1].At
	if life.End > first {
		s.span("supported", first, life.End)
	}
	s.span("active", first, last)
	for _, release := range life.Releases {
		s.dot(release.Class, release.At, release.Text)
	}
	return s.close()
}

// Axis draws the labels above some timelines.
func Axis(ticks []Mark) string {
	s := newSVG("axis")
	for _, tick := range ticks {
		s.text(tick.Class, tick.At, 12, tick.Text)
	}
	return s.close()
}
