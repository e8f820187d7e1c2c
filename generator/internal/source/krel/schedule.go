package krel

import (
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/ast"

	"github.com/annals/annals/generator/internal/dates"
	"github.com/annals/annals/generator/internal/diag"
)

var (
	unreadableDate = diag.Define("schedule-date", diag.Warning)

	clock = regexp.MustCompile(`[T ]\d\d:\d\d.*`)
)

// Schedule is what a schedule.yaml or an eol.yaml says.
type Schedule struct {
	// Dates is keyed by version, EndOfLife by series.
	Dates, EndOfLife map[string]string
}

// scalar is a value as it was typed: read as a number, the series 1.30 would be 1.3.
type scalar struct {
	text string
	line int
}

// UnmarshalYAML implements yaml.NodeUnmarshaler.
func (s *scalar) UnmarshalYAML(node ast.Node) error {
	if node.Type() != ast.NullType {
		s.text, s.line = strings.TrimSpace(node.GetToken().Value), lineOf(node)
	}
	return nil
}

type branch struct {
	Release     scalar `yaml:"release"`
	ReleaseDate scalar `yaml:"releaseDate"`
	EndOfLife   scalar `yaml:"endOfLifeDate"`
	Patches     []struct {
		Release scalar `yaml:"release"`
		Date    scalar `yaml:"targetDate"`
	} `yaml:"previousPatches"`
}

// ReadSchedule reads the dates of releases that are out, and the ends of their support.
func ReadSchedule(path string, text []byte) (schedule Schedule, warnings diag.List, err error) {
	bodies, err := parseYAML(path, text)
	if err != nil {
		return Schedule{}, nil, err
	}
	schedule = Schedule{Dates: map[string]string{}, EndOfLife: map[string]string{}}
	// Of two dates for one branch the later holds: support is sometimes extended.
	add := func(to map[string]string, release, stated scalar) {
		day := clock.ReplaceAllString(stated.text, "")
		if date, ok := dates.Parse(day); ok {
			to[release.text] = max(to[release.text], date)
		} else if day != "" && !strings.EqualFold(day, "TBD") && !strings.EqualFold(day, "TBC") {
			warnings = append(warnings, unreadableDate.At(path, stated.line, "%q is not a date", stated.text).WithFix("Write it like 2024-03-01."))
		}
	}
	for _, body := range bodies {
		var doc struct {
			Schedules []branch `yaml:"schedules"`
			Branches  []branch `yaml:"branches"`
		}
		if err := decodeYAML(path, body, &doc); err != nil {
			return Schedule{}, nil, err
		}
		for _, b := range append(doc.Schedules, doc.Branches...) {
			add(schedule.Dates, b.Release, b.ReleaseDate)
			add(schedule.EndOfLife, b.Release, b.EndOfLife)
			for _, patch := range b.Patches {
				add(schedule.Dates, patch.Release, patch.Date)
			}
		}
	}
	return schedule, warnings, nil
}
