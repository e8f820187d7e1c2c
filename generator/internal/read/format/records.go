package format

import (
	"bytes"
	"regexp"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/read/record"
)

// keySet holds the keys of a JSON object.
type keySet map[string]bool

// shape recognizes the files of OSV and endoflife.date, also those that their readers refuse with a reason.
func (has keySet) shape() jsonShape {
	switch {
	case has["vulns"], has["next_page_token"], has["id"] && (has["modified"] || has["affected"]), has["affected"] && has["modified"]:
		return withVulnerabilities
	case has["schema_version"] && has["result"], has["cycle"] && has["eol"]:
		return withCycles
	}
	return notJSON
}

var (
	advisoryFile = regexp.MustCompile(`(?i)osv|vuln|advisor`)
	// osvContent tells OSV's records from other things with an id and a time of change.
	osvContent = regexp.MustCompile(`"(vulns|affected|next_page_token)"\s*:|"id"\s*:\s*"[A-Z]+-`)
)

// isOSV also takes {}, the reply to a query that finds nothing, if the file's name says what it is.
func isOSV(s sample) bool {
	if s.json == withVulnerabilities {
		return osvContent.Match(s.Text)
	}
	return advisoryFile.MatchString(s.Name) && bytes.Equal(bytes.TrimSpace(s.Text), []byte("{}"))
}

func recordFile(in changelog.Input) record.File {
	return record.File{Path: in.Path, Name: in.Name, Text: in.Text}
}

func readOSV(d *Document, in changelog.Input) (err error) {
	d.OSV, err = record.ReadOSV(recordFile(in))
	return err
}

func readEndOfLife(d *Document, in changelog.Input) (err error) {
	d.Schedule, err = record.ReadEndOfLife(recordFile(in))
	return err
}

// readRecords returns the reader of a format that holds stages.
func readRecords(read func(record.File) (record.Set, diag.List, error)) func(*Document, changelog.Input) error {
	return func(d *Document, in changelog.Input) (err error) {
		d.Records, d.Diagnostics, err = read(recordFile(in))
		return err
	}
}
