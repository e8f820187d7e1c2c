package krel

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/diag"
)

var (
	unreadableDate = diag.Define("schedule-date", diag.Warning)

	clock = regexp.MustCompile(`[T ]\d\d:\d\d.*`)
)

// Schedule is what a schedule.yaml or an eol.yaml says.
type Schedule struct {
	// Dates is keyed by version, EndOfLife by series.
	Dates, EndOfLife map[string]string
	// Support is keyed by series, and holds the values of notes.Release.Support.
	Support map[string]string
}

// scalar is a value as it was typed: read as a number, the series 1.30 would be 1.3.
type scalar struct {
	text string
	line int
}

// UnmarshalYAML implements yaml.Unmarshaler.
func (s *scalar) UnmarshalYAML(node *yaml.Node) error {
	s.text, s.line = strings.TrimSpace(node.Value), node.Line
	return nil
}

type branch struct {
	Release     scalar `yaml:"release"`
	ReleaseDate scalar `yaml:"releaseDate"`
	Maintenance scalar `yaml:"maintenanceModeStartDate"`
	EndOfLife   scalar `yaml:"endOfLifeDate"`
	FinalPatch  scalar `yaml:"finalPatchRelease"`
	Patches     []struct {
		Release scalar `yaml:"release"`
		Date    scalar `yaml:"targetDate"`
	} `yaml:"previousPatches"`
}

// scheduleReader gathers the dates of one file.
type scheduleReader struct {
	path     string
	schedule Schedule
	timeline timeline
	warnings diag.List
}

// ReadSchedule reads the dates of releases that are out, and the ends of their support.
func ReadSchedule(path string, text []byte) (Schedule, diag.List, error) {
	bodies, err := parseYAML(path, text)
	if err != nil {
		return Schedule{}, nil, err
	}
	r := scheduleReader{path: path, schedule: Schedule{Dates: map[string]string{}, EndOfLife: map[string]string{}}}
	for _, body := range bodies {
		var doc struct {
			Schedules []branch `yaml:"schedules"`
			Branches  []branch `yaml:"branches"`
		}
		if err := body.Decode(&doc); err != nil {
			return Schedule{}, nil, yamlError(path, err)
		}
		for _, b := range append(doc.Schedules, doc.Branches...) {
			r.readBranch(b)
		}
	}
	return r.schedule, append(r.warnings, r.timeline.contradictions(path)...), nil
}

func (r *scheduleReader) readBranch(b branch) {
	series := b.Release.text
	r.add(event{stage: released, version: series}, b.ReleaseDate)
	r.add(event{stage: maintenance, version: series}, b.Maintenance)
	r.add(event{stage: endOfLife, version: series, finalPatch: b.FinalPatch.text}, b.EndOfLife)
	for _, patch := range b.Patches {
		r.add(event{stage: released, version: patch.Release.text}, patch.Date)
	}
}

// add keeps the later of two dates for one event: support is sometimes extended.
func (r *scheduleReader) add(e event, stated scalar) {
	day := clock.ReplaceAllString(stated.text, "")
	date, ok := dates.Parse(day)
	if !ok {
		if day != "" && !strings.EqualFold(day, "TBD") && !strings.EqualFold(day, "TBC") {
			code := unreadableDate
			if e.stage == endOfLife {
				code = malformedYAML // without it, the series would pass for supported
			}
			r.warnings = append(r.warnings, code.At(r.path, stated.line, "%q is not a date", stated.text).WithFix("Write it like 2024-03-01."))
		}
		return
	}
	e.date, e.line = date, stated.line
	r.timeline = append(r.timeline, e)
	switch e.stage {
	case released:
		r.schedule.Dates[e.version] = max(r.schedule.Dates[e.version], date)
	case endOfLife:
		r.schedule.EndOfLife[e.version] = max(r.schedule.EndOfLife[e.version], date)
	}
}
