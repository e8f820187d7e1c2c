package changelog

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/read/changelog/heading"
	"github.com/annals/annals/generator/version"
)

// Sighting is a line that looks like the heading of a release, but was not read as one.
type Sighting struct {
	Version string
	Line    int
	// Dated says that the line has a date too, which a mere mention of a version seldom has.
	Dated bool
}

// sight looks at the text itself, so that it also sees what the parser has misread.
func (r *reader) sight() (sightings []Sighting) {
	const longestLine = 100
	known := map[string]bool{}
	for _, d := range r.result.Drafts {
		for _, name := range append([]string{d.Release.Version}, d.Release.Aliases...) {
			known[keyOf(name)] = true
		}
	}
	foundNone := r.isExcerpt && r.in.Version == ""
	number, inComment := 0, false
	for line := range bytes.Lines(r.in.Text) {
		number++
		isHidden := inComment || bytes.HasPrefix(line, []byte("<!--"))
		inComment = isHidden && !bytes.Contains(line, []byte("-->"))
		if isHidden || len(line) > longestLine || !mayBeTitle(line) {
			continue
		}
		h := parseLine(strings.Trim(string(line), "#=*_ \n"))
		if h == nil || h.ByDate || h.IsUnreleased() || h.Wordy && !foundNone {
			continue
		}
		if known[keyOf(h.Version())] || known[keyOf(heading.FinalOf(h.Version()))] {
			continue
		}
		// "Go 1.21 (2023-08-08)" is a subject, unless the releases have that name too, or none was found.
		isOwnName := h.Project == "" || foundNone || strings.EqualFold(h.Project, r.project)
		if h.IsSure() || h.IsDated() && isOwnName {
			known[keyOf(h.Version())] = true
			sightings = append(sightings, Sighting{Version: h.Version(), Line: number, Dated: h.IsDated()})
		}
	}
	return sightings
}

var dottedNumber = regexp.MustCompile(`\d\.\d`)

// mayBeTitle reports whether a line at the margin has a dotted number, and is no bullet, row, field, quotation or reference link.
func mayBeTitle(line []byte) bool {
	isBullet := len(line) > 1 && line[1] == ' ' && bytes.IndexByte([]byte("-*+"), line[0]) >= 0
	namesLink := bytes.Contains(line, []byte("]: ")) || line[0] != '#' && bytes.Contains(line, []byte("]["))
	return !isBullet && !namesLink && bytes.IndexByte([]byte(" \t\n|>:"), line[0]) < 0 && dottedNumber.Match(line)
}

func keyOf(name string) string {
	v, _ := version.Parse(name)
	return v.Key()
}
