package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/jsonfile"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/notes"
)

var (
	partialReply = diag.Define("osv-partial", diag.Error)

	// advisoryID is a database's prefix and its own id, as in GHSA-2x4p-8c3q-m7vw or RHSA-2031:0412.
	advisoryID = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9_]*-[A-Za-z0-9][-.:\w]{0,80}$`)

	ratings = []string{"Low", "Moderate", "Medium", "High", "Critical"}
)

// OSV is one record in the format of https://ossf.github.io/osv-schema/.
type OSV struct {
	ID        string     `json:"id"`
	Withdrawn string     `json:"withdrawn"`
	Aliases   []string   `json:"aliases"`
	Summary   string     `json:"summary"`
	Details   string     `json:"details"`
	Severity  []severity `json:"severity"`
	Affected  []affected `json:"affected"`
	Links     []struct {
		Type string `json:"type"`
		URL  string `json:"url"`
	} `json:"references"`
	// Specific is whatever the record's database chooses. GitHub's has a rating in it.
	Specific map[string]any `json:"database_specific"`

	path   string
	source notes.Position
}

type severity struct {
	Score string `json:"score"`
}

// osvFile gathers the records of a file.
type osvFile struct {
	records []*OSV
	// nextPage is set on a reply that does not hold all records.
	nextPage string
}

// ReadOSV reads a record, a list of them, or a query's reply. Several of those may follow each other.
// The result is not nil even if there is no record.
func ReadOSV(f File) ([]*OSV, error) {
	r, all := jsonfile.NewReader(f.Path, f.Text), osvFile{records: []*OSV{}}
	line := 1
	for r.Peek() != 0 {
		line, all.nextPage = r.Line(), ""
		if err := all.read(f, r); err != nil {
			return nil, err
		}
	}
	if all.nextPage != "" {
		return nil, partialReply.At(f.Path, line, "this reply is only one page of the records").
			WithFix(`Repeat the query with its next_page_token as "page_token", and append the reply to this file.`)
	}
	return all.records, nil
}

func (v *osvFile) read(f File, r *jsonfile.Reader) error {
	if r.Peek() == '[' {
		return r.Elements(func() error { return v.readRecord(f, r, 0) })
	}
	line := r.Line()
	var raw json.RawMessage
	if err := r.Decode(&raw); err != nil {
		return err
	}
	// Only an object's keys show whether it is a reply, so it is read again.
	again := jsonfile.NewReader(f.Path, raw)
	var err error
	if isReply(raw) {
		err = v.readReply(f, again, line-1)
	} else {
		err = v.readRecord(f, again, line-1)
	}
	if problem, ok := errors.AsType[diag.Diagnostic](err); ok {
		problem.Line += line - 1
		return problem
	}
	return err
}

func isReply(object []byte) bool {
	var keys map[string]json.RawMessage
	return json.Unmarshal(object, &keys) == nil && keys != nil &&
		(len(keys) == 0 || keys["vulns"] != nil || keys["next_page_token"] != nil)
}

func (v *osvFile) readReply(f File, r *jsonfile.Reader, linesAbove int) error {
	return r.Members(func(key string) error {
		switch key {
		case "vulns":
			return r.Elements(func() error { return v.readRecord(f, r, linesAbove) })
		case "next_page_token":
			return r.Decode(&v.nextPage)
		}
		return r.Skip()
	})
}

// readRecord takes the next value of r, whose text starts after linesAbove lines of the file.
func (v *osvFile) readRecord(f File, r *jsonfile.Reader, linesAbove int) error {
	line := r.Line()
	record := &OSV{path: f.Path, source: notes.Position{File: f.Name, Line: linesAbove + line}}
	if err := r.Decode(record); err != nil {
		return err
	}
	if fault := record.fault(); fault != "" {
		return unusable.At(f.Path, line, "this OSV record %s", fault).
			WithFix("Save it again, whole, from https://api.osv.dev/v1/query or /v1/vulns/ID.")
	}
	v.records = append(v.records, record)
	return nil
}

func (o *OSV) fault() string {
	switch {
	case o.ID == "":
		return "has no id"
	case !advisoryID.MatchString(o.ID):
		return "has an id that is not like CVE-2024-1234"
	case o.Withdrawn != "":
		return ""
	case len(o.Affected) == 0 && o.Summary+o.Details == "":
		return "has nothing but its id"
	}
	for _, a := range o.Affected {
		for _, r := range slices.Concat(a.Ranges, a.customRanges()) {
			if fault := r.fault(); fault != "" {
				return "has a range " + fault
			}
		}
	}
	return ""
}

// names returns the id and the aliases.
func (o *OSV) names() []string {
	isOdd := func(alias string) bool { return !advisoryID.MatchString(alias) }
	return append([]string{o.ID}, slices.DeleteFunc(slices.Clone(o.Aliases), isOdd)...)
}

// describe fills in what the advisory still lacks.
func (o *OSV) describe(a *notes.Advisory) {
	const longestTitle = 120
	details := strings.TrimSpace(markup.WithoutComments(strings.ReplaceAll(o.Details, "\r\n", "\n")))
	summary := cmp.Or(o.Summary, markup.Shorten(markup.Plain(details), longestTitle))
	a.Title, a.Text = cmp.Or(a.Title, compose.Text(strings.Join(strings.Fields(summary), " "))), cmp.Or(a.Text, details)
	stated, _ := o.Specific["severity"].(string)
	if at := slices.IndexFunc(ratings, func(rating string) bool { return strings.EqualFold(rating, strings.Trim(stated, " .")) }); at >= 0 {
		a.Rating = cmp.Or(a.Rating, ratings[at])
	}
	scores := o.Severity
	for _, one := range o.Affected {
		scores = slices.Concat(scores, one.Severity)
	}
	if at := slices.IndexFunc(scores, func(s severity) bool { return strings.HasPrefix(s.Score, "CVSS:") }); at >= 0 {
		a.Vector = cmp.Or(a.Vector, scores[at].Score)
	}
	for _, link := range o.Links {
		if link.Type == "ADVISORY" {
			a.URL = cmp.Or(a.URL, link.URL)
		}
	}
	a.Source = cmp.Or(a.Source, o.source)
}
