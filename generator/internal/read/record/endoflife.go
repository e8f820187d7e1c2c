package record

import (
	"fmt"
	"strings"
	"time"

	"github.com/annals/annals/generator/internal/read/jsonfile"
	"github.com/annals/annals/generator/internal/read/krel"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

const endOfLifeFix = "Save https://endoflife.date/api/v1/products/NAME/ again."

// cycle is a series as endoflife.date has it.
type cycle struct {
	Name        string `json:"name"`
	ReleaseDate string `json:"releaseDate"`
	IsEOL       *bool  `json:"isEol"`
	EOLFrom     string `json:"eolFrom"`
	Latest      struct {
		Name string `json:"name"`
		Date string `json:"date"`
	} `json:"latest"`
}

// ReadEndOfLife reads what version 1 of endoflife.date's API says of one product.
func ReadEndOfLife(f File) (krel.Schedule, error) {
	schedule := krel.Schedule{Dates: map[string]string{}, EndOfLife: map[string]string{}, Support: map[string]string{}}
	r := jsonfile.NewReader(f.Path, f.Text)
	refuse := func(line int, cause string) error {
		return malformed.At(f.Path, line, "cannot read these dates: %s", cause).WithFix(endOfLifeFix)
	}
	readCycle := func() error {
		var c cycle
		line := r.Line()
		if err := r.Decode(&c); err != nil {
			return err
		}
		if fault := c.fault(); fault != "" {
			return refuse(line, fault)
		}
		c.addTo(schedule)
		return nil
	}
	if r.Peek() != '{' {
		return schedule, refuse(r.Line(), "they are from the API before version 1")
	}
	err := r.Members(func(key string) error {
		switch line := r.Line(); {
		case key == "schema_version":
			var schema string
			if err := r.Decode(&schema); err != nil || strings.HasPrefix(schema, "1.") {
				return err
			}
			return refuse(line, fmt.Sprintf("the schema is %q, and annals reads version 1", schema))
		case key != "result":
			return r.Skip()
		case r.Peek() != '{':
			return refuse(line, "they are not those of one product")
		}
		return r.Members(func(key string) error {
			if key == "releases" {
				return r.Elements(readCycle)
			}
			return r.Skip()
		})
	})
	if err == nil && len(schedule.Support) == 0 {
		err = refuse(1, `they have no list of "releases" that are named by version`)
	}
	if err != nil {
		return schedule, err
	}
	return schedule, r.End()
}

func (c cycle) fault() string {
	if c.Name == "" || c.IsEOL == nil {
		return `this release lacks "name" or "isEol"`
	}
	for _, date := range []string{c.ReleaseDate, c.EOLFrom, c.Latest.Date} {
		if _, err := time.Parse(time.DateOnly, date); err != nil && date != "" {
			return fmt.Sprintf("%q is not a date like 2024-03-01", date)
		}
	}
	return ""
}

// addTo leaves out a cycle such as "rolling", which no release can belong to.
func (c cycle) addTo(s krel.Schedule) {
	if _, ok := version.Parse(c.Name); !ok {
		return
	}
	s.Dates[c.Name], s.EndOfLife[c.Name], s.Support[c.Name] = c.ReleaseDate, c.EOLFrom, notes.SupportOngoing
	if *c.IsEOL {
		s.Support[c.Name] = notes.SupportEnded
	}
	if _, ok := version.Parse(c.Latest.Name); ok && c.Latest.Date != "" {
		s.Dates[c.Latest.Name] = c.Latest.Date
	}
}
