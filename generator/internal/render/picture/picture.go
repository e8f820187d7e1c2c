// Package picture draws small inline SVGs. Across, they are measured in percent, so that they fit any width
// while their text keeps its size. The page says the same in words beside each.
package picture

import (
	"fmt"
	"html"
	"strings"
)

// Bar is the number of changes in one series.
type Bar struct {
	Label string
	Value int
}

// Branch is a series, and how far along it a change arrived, from 0 to 1.
type Branch struct {
	Series, Release string
	At              float64
	// Until is where a revert takes it away again, or 0.
	Until float64
}

// Step is a stage and the release that reached it.
type Step struct{ Class, Label, Release string }

type svg struct{ strings.Builder }

func open(class, description string, height int) *svg {
	s := &svg{}
	fmt.Fprintf(s, `<svg class="picture %s" role="img" aria-label="%s" width="100%%" height="%d">`,
		class, html.EscapeString(description), height)
	return s
}

func (s *svg) text(class string, x float64, y int, text string) {
	fmt.Fprintf(s, `<text class="%s" x="%.1f%%" y="%d">%s</text>`, class, x, y, html.EscapeString(text))
}

func (s *svg) line(class string, from, to float64, y int) {
	fmt.Fprintf(s, `<line class="%s" x1="%.1f%%" x2="%.1f%%" y1="%d" y2="%d"/>`, class, from, to, y, y)
}

func (s *svg) dot(class string, x float64, y int) {
	fmt.Fprintf(s, `<circle class="%s" cx="%.1f%%" cy="%d" r="6"/>`, class, x, y)
}

func (s *svg) close() string { return s.String() + "</svg>" }

// Activity draws a bar for each series, oldest first.
func Activity(description string, bars []Bar) string {
	const top, floor, minSlots, labelsOnPhone = 18, 104, 8, 7
	s := open("activity", description, floor+22)
	highest := 1
	for _, bar := range bars {
		highest = max(highest, bar.Value)
	}
	slot := 100 / float64(max(len(bars), minSlots))
	every := (len(bars)-1)/labelsOnPhone + 1
	valueClass := "middle"
	if every > 1 {
		valueClass = "middle minor" // on a phone a number would run into the next bar
	}
	s.line("axis", 0, slot*float64(len(bars)), floor)
	for i, bar := range bars {
		x, class := slot*float64(i), "middle"
		if (len(bars)-1-i)%every != every/2 {
			class = "middle minor"
		}
		if bar.Value > 0 {
			height := max(2, bar.Value*(floor-top)/highest)
			fmt.Fprintf(s, `<rect x="%.1f%%" y="%d" width="%.1f%%" height="%d" rx="2"/>`, x+slot*0.15, floor-height, slot*0.7, height)
			s.text(valueClass, x+slot/2, floor-height-5, fmt.Sprint(bar.Value))
		}
		s.text(class, x+slot/2, floor+16, bar.Label)
	}
	return s.close()
}

// Branches draws a line for each series, coloured from the release that has a change.
func Branches(description string, branches []Branch) string {
	const row, left, span = 40, 16.0, 66.0
	s := open("branches", description, row*len(branches)+4)
	for i, branch := range branches {
		x, y := left+6+span*branch.At, row*i+28
		s.text("name", 0, y+4, branch.Series)
		end := 99.0
		if branch.Until > 0 {
			end = left + 6 + span*branch.Until
			s.line("axis", end, 99, y)
		}
		s.line("axis", left, x, y)
		s.line("reached", x, end, y)
		s.dot("reached", x, y)
		s.text("middle", x, y-12, branch.Release)
	}
	return s.close()
}

// Stages draws the steps of a feature gate in a row.
func Stages(description string, steps []Step) string {
	const y = 36
	s := open("stages", description, 70)
	slot := 100 / float64(len(steps))
	s.line("axis", slot/2, 100-slot/2, y)
	for i, step := range steps {
		x := slot * (float64(i) + 0.5)
		s.dot(step.Class, x, y)
		s.text("middle name", x, y-16, step.Label)
		s.text("middle", x, y+26, step.Release)
	}
	return s.close()
}
