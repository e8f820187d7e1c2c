package report

import (
	"encoding/json"
	"io"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/notes"
)

// jsonFormat is raised when a field changes its meaning.
const jsonFormat = 1

type diffJSON struct {
	Format              int                `json:"format"`
	Product             string             `json:"product,omitempty"`
	From                string             `json:"from"`
	To                  string             `json:"to"`
	Assumed             []Assumption       `json:"assumed,omitempty"`
	Downgrade           bool               `json:"downgrade"`
	Passed              []string           `json:"passed,omitempty"`
	SafeTarget          string             `json:"safe_target,omitempty"`
	Backported          int                `json:"backported,omitempty"`
	BackportedInferred  int                `json:"backported_inferred,omitempty"`
	BackportedConfirmed int                `json:"backported_confirmed,omitempty"`
	LeftOut             int                `json:"left_out,omitempty"`
	RestsOn             string             `json:"rests_on"`
	EndOfLife           string             `json:"end_of_life,omitempty"`
	PastEndOfLife       bool               `json:"past_end_of_life,omitempty"`
	Gained              []entryJSON        `json:"gained"`
	Lost                []entryJSON        `json:"lost"`
	Unknown             []entryJSON        `json:"unknown"`
	Unchecked           []entryJSON        `json:"unchecked"`
	Gone                []goneJSON         `json:"gone"`
	Confirmed           []entryJSON        `json:"confirmed,omitempty"`
	Advisories          []advisoryJSON     `json:"advisories"`
	OpenAdvisories      []advisoryJSON     `json:"open_advisories"`
	Dependencies        []notes.Dependency `json:"dependencies"`
	Subjects            []subjectJSON      `json:"subjects,omitempty"`
	// App is the plan of the program that a Helm chart installs.
	App *diffJSON `json:"app,omitempty"`
}

type entryJSON struct {
	PRs            []int  `json:"prs"`
	Text           string `json:"text"`
	ActionRequired bool   `json:"action_required"`
	BackIn         string `json:"back_in,omitempty"`
	Group          string `json:"group"`
	Effect         string `json:"effect,omitempty"`
	Version        string `json:"version"`
	// One of Note, Advisory and Record is the id of what the entry rests on.
	Note           string `json:"note,omitempty"`
	Advisory       string `json:"advisory,omitempty"`
	Record         string `json:"record,omitempty"`
	Inferred       bool   `json:"inferred,omitempty"`
	Commit         string `json:"commit,omitempty"`
	PrereleaseOnly bool   `json:"prerelease_only,omitempty"`
	RevertedIn     string `json:"reverted_in,omitempty"`
	Undone         bool   `json:"undone,omitempty"`
	Bypassed       bool   `json:"bypassed,omitempty"`

	Kinds     []string      `json:"kinds"`
	SIGs      []string      `json:"sigs"`
	Component string        `json:"component"`
	Subjects  []subjectJSON `json:"subjects"`
	Uses      []useJSON     `json:"uses,omitempty"`
	// ID and Reason are set for what could not be checked.
	ID     string `json:"id,omitempty"`
	Reason string `json:"reason,omitempty"`
}

type goneJSON struct {
	ID    string    `json:"id"`
	Name  string    `json:"name"`
	Uses  []useJSON `json:"uses"`
	WasIn string    `json:"was_in"`
}

type useJSON struct {
	Name   string `json:"name"`
	File   string `json:"file"`
	Line   int    `json:"line"`
	Breaks bool   `json:"breaks,omitempty"`
}

type advisoryJSON struct {
	ID       string `json:"id"`
	Title    string `json:"title"`
	Version  string `json:"version"`
	Rating   string `json:"rating,omitempty"`
	FixedIn  string `json:"fixed_in,omitempty"`
	Presumed bool   `json:"presumed,omitempty"`
}

type subjectJSON struct {
	Sort     string   `json:"sort"`
	Name     string   `json:"name"`
	Stage    string   `json:"stage,omitempty"`
	Programs []string `json:"programs,omitempty"`
	Kinds    []string `json:"kinds,omitempty"`
	Recorded bool     `json:"recorded,omitempty"`
}

// WriteJSON writes the form for programs. Its lists are never null.
func (d *Diff) WriteJSON(w io.Writer) error { return WriteJSON(w, d.asJSON()) }

// WriteChartJSON writes the plan of a Helm chart, with that of its app under "app".
func WriteChartJSON(w io.Writer, chart, app *Diff) error {
	out := chart.asJSON()
	out.App = app.asJSON()
	return WriteJSON(w, out)
}

func (d *Diff) asJSON() *diffJSON {
	u := d.Whole
	out := &diffJSON{
		Format: jsonFormat, Product: u.From.Product, From: u.From.Version, To: u.To.Version, Assumed: d.Assumed, Downgrade: u.Downgrade,
		Passed: d.passed(), SafeTarget: versionOf(u.SafeTarget), Backported: u.Backported, BackportedInferred: u.BackportedInferred,
		LeftOut:   d.Totals.Sum() - d.Count().Sum(),
		Gained:    entriesJSON(nil, slices.Concat(d.Touching, d.Gained)),
		Lost:      entriesJSON(d.LostAdvisories, d.Lost),
		Unknown:   entriesJSON(d.UnknownAdvisories, d.Unknown),
		Confirmed: entriesJSON(nil, d.Confirmed), BackportedConfirmed: u.BackportedConfirmed,
		Advisories: advisoriesJSON(d.Advisories), OpenAdvisories: advisoriesJSON(d.OpenAdvisories),
		Dependencies: append([]notes.Dependency{}, d.Dependencies...), Subjects: subjectsJSON(d.Subjects()),
		RestsOn: d.basis(), EndOfLife: u.To.EndOfLife, PastEndOfLife: d.PastEndOfLife, Unchecked: d.uncheckedJSON(), Gone: []goneJSON{},
	}
	for _, name := range d.Gone {
		out.Gone = append(out.Gone, goneJSON{name.ID(), name.Text, usesJSON(name.Uses), name.WasIn})
	}
	for _, entry := range entriesJSON(nil, d.Bypassed) {
		entry.Bypassed = true
		out.Unknown = append(out.Unknown, entry)
	}
	return out
}

func entriesJSON(advisories []catalog.AdvisoryItem, entries []*plan.Entry) []entryJSON {
	all := []entryJSON{}
	for _, a := range advisories {
		all = append(all, entryJSON{
			PRs: append([]int{}, a.PRs...), Text: advisoryLine(a.Advisory), BackIn: versionOf(a.BackIn),
			Group: catalog.GroupSecurity, Version: a.Release.Version, Advisory: a.ID,
			Kinds: []string{notes.KindSecurity}, SIGs: []string{}, Subjects: []subjectJSON{},
		})
	}
	for _, e := range entries {
		all = append(all, entryAsJSON(e))
	}
	return all
}

func entryAsJSON(e *plan.Entry) entryJSON {
	entry := entryJSON{
		PRs: []int{}, Text: strings.Join(texts(e), "\n\n"), ActionRequired: e.ActionRequired, BackIn: versionOf(e.BackIn),
		Group: e.Group, Effect: e.Effect.String(), Version: e.Release.Version,
		Inferred: e.Inferred && e.Commit == "", Commit: e.Commit, PrereleaseOnly: e.PrereleaseOnly, Undone: !e.Holds(),
		Kinds: e.Kinds(), SIGs: e.SIGs(), Component: e.Component(), Subjects: subjectsJSON(e.Subjects),
	}
	if e.Recorded != nil {
		entry.Record = e.ID
	} else {
		entry.Note, entry.PRs = e.Entry.ID, append(entry.PRs, e.Change.PRs()...)
	}
	if e.Revert.Entry != nil {
		entry.RevertedIn = e.Revert.Release.Version
	}
	entry.Uses = usesJSON(e.Uses)
	return entry
}

func usesJSON(uses []plan.Use) (all []useJSON) {
	for _, use := range uses {
		all = append(all, useJSON{use.Text, use.File, use.Line, use.Harm == plan.Broken})
	}
	return all
}

func (d *Diff) uncheckedJSON() []entryJSON {
	all := []entryJSON{}
	for _, f := range d.unchecked() {
		entry := entryJSON{
			PRs: []int{}, Text: d.findingText(f), Group: catalog.GroupOther, Version: f.Version,
			Kinds: []string{}, SIGs: []string{}, Subjects: []subjectJSON{},
		}
		if f.Entry != nil {
			entry = entryAsJSON(f.Entry)
		} else if f.Advisory != nil {
			entry = entriesJSON([]catalog.AdvisoryItem{*f.Advisory}, nil)[0]
		}
		entry.ID, entry.Reason, entry.Uses = f.ID, d.reason(f), usesJSON(f.Uses())
		all = append(all, entry)
	}
	return all
}

func advisoriesJSON(items []catalog.AdvisoryItem) []advisoryJSON {
	all := []advisoryJSON{}
	for _, a := range items {
		advisory := advisoryJSON{ID: a.ID, Title: a.Title, Version: a.Release.Version, Rating: a.Rating}
		if a.FixedIn.Version != "" {
			advisory.Version, advisory.FixedIn, advisory.Presumed = a.FixedIn.Version, a.FixedIn.Version, a.Presumed
		}
		all = append(all, advisory)
	}
	return all
}

func subjectsJSON(subjects []plan.Named) []subjectJSON {
	all := []subjectJSON{}
	for _, s := range subjects {
		item := subjectJSON{Sort: s.Sort.Slug, Name: s.Name, Stage: s.Stage, Recorded: s.Recorded}
		if s.Sort.Slug == subject.Flag {
			item.Programs = s.Scopes
		} else {
			item.Kinds = s.Scopes
		}
		all = append(all, item)
	}
	return all
}

func versionOf(r *catalog.Release) string {
	if r == nil {
		return ""
	}
	return r.Version
}

// WriteJSON writes a value as every command does: indented, and with <, > and & as they are.
func WriteJSON(w io.Writer, value any) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
