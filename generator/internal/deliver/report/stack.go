package report

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/lists"
)

// Stack is the plans of several products, ready to be written.
type Stack struct {
	// Since is the git ref that the plans start from, and Unchanged the products whose version is the same there.
	Since     string
	Unchanged []string
	// Checked says that the plans were checked for conditions.
	Checked bool

	rows []StackRow
}

// StackRow is the plan of one product, and its verdict.
type StackRow struct {
	Product string
	// Chart is the product whose app this is, if any.
	Chart string
	// IsNew says that the product was not running at Since.
	IsNew bool
	// Diff is nil if the plan could not be made. Problems say why, or why it could not be checked.
	Diff                        *Diff
	Problems, Failed, Unchecked diag.List
	Accepted                    int
}

// Add adds rows. One that repeats another's upgrade is dropped, as when a chart's app has its own running version.
func (s *Stack) Add(rows ...StackRow) {
	for _, row := range rows {
		isSame := func(other StackRow) bool {
			return row.Diff != nil && other.Diff != nil && other.Product == row.Product && other.upgrade() == row.upgrade()
		}
		if !slices.ContainsFunc(s.rows, isSame) {
			s.rows = append(s.rows, row)
		}
	}
}

func (r StackRow) name() string {
	if r.Chart != "" {
		return fmt.Sprintf("%s (app of %s)", r.Product, r.Chart)
	}
	return r.Product
}

func (r StackRow) upgrade() string {
	if r.Diff == nil {
		return "unknown"
	}
	switch from, to := r.Diff.Whole.From.Version, r.Diff.Whole.To.Version; {
	case r.IsNew:
		return "new, at " + to
	case from == to:
		return "stays at " + to
	default:
		return from + " → " + to
	}
}

// The verdicts.
const (
	verdictError     = "error"
	verdictFails     = "fails"
	verdictUnchecked = "unchecked"
	verdictPasses    = "passes"
)

// verdict is empty for a plan that was made but not checked.
func (s *Stack) verdict(r StackRow) string {
	switch {
	case len(r.Problems) > 0:
		return verdictError
	case len(r.Failed) > 0:
		return verdictFails
	case len(r.Unchecked) > 0:
		return verdictUnchecked
	case s.Checked:
		return verdictPasses
	}
	return ""
}

func (s *Stack) verdictText(r StackRow) string {
	counts := nonZero([]tally{{len(r.Failed), "to fix"}, {len(r.Unchecked), "unchecked"}, {r.Accepted, "accepted"}})
	switch verdict := s.verdict(r); {
	case verdict == "":
		return "not checked"
	case verdict == verdictUnchecked:
		return verdictFails + ": " + counts
	case counts != "":
		return verdict + ": " + counts
	default:
		return verdict
	}
}

func (r StackRow) changes() string {
	if r.Diff == nil {
		return ""
	}
	d := r.Diff
	isHarmless := func(e *plan.Entry) bool { return !e.ActionRequired || !e.Holds() }
	action := len(slices.DeleteFunc(slices.Concat(d.Touching, d.Gained), isHarmless))
	open := "open advisories"
	if d.Totals.Open == 1 {
		open = "open advisory"
	}
	return nonZero([]tally{
		{d.Totals.Gained, "gained"}, {action, "needing action"}, {len(d.Touching), "touching your files"},
		{d.Totals.Lost, "lost"}, {d.Totals.Open, open},
	})
}

type tally struct {
	count int
	what  string
}

func nonZero(tallies []tally) string {
	var parts []string
	for _, t := range tallies {
		if t.count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", t.count, t.what))
		}
	}
	return strings.Join(parts, ", ")
}

// failures returns the row's errors, each with the product's name.
func (r StackRow) failures() diag.List {
	all := slices.Concat(r.Problems, r.Failed, r.Unchecked)
	for i, failure := range all {
		if !strings.HasPrefix(failure.Message, r.Product+": ") && !strings.HasPrefix(failure.Message, r.Product+" and ") {
			all[i].Message = r.Product + ": " + failure.Message
		}
	}
	return all
}

// Failures returns the errors of all rows.
func (s *Stack) Failures() (all diag.List) {
	for _, row := range s.rows {
		all = append(all, row.failures()...)
	}
	return all
}

func (s *Stack) title() string {
	if s.Since != "" {
		return "Upgrades since " + s.Since
	}
	return "Upgrades to the latest releases"
}

func (s *Stack) unchanged() string {
	const maxNamed = 30
	switch {
	case len(s.rows) == 0:
		return "No running version has changed."
	case len(s.Unchanged) > 0:
		return "Unchanged: " + lists.Some(s.Unchanged, maxNamed) + "."
	}
	return ""
}

// Text is the form for a terminal: a table, and then each plan.
func (s *Stack) Text() string {
	var table, out lines
	columns := tabwriter.NewWriter(&table, 0, 0, 2, ' ', 0)
	for _, r := range s.rows {
		_, _ = fmt.Fprintf(columns, "  %s\t%s\t%s\t%s\n", diag.Printable(r.name()), r.upgrade(), s.verdictText(r), r.changes())
	}
	_ = columns.Flush() // into memory
	out.add("%s", s.title())
	for line := range strings.Lines(table.String()) {
		out.add("%s", strings.TrimSuffix(line, "\n"))
	}
	if line := s.unchanged(); line != "" {
		out.add("%s", line)
	}
	for _, r := range s.rows {
		if r.Diff != nil {
			out.blank()
			out.WriteString(r.Diff.Text())
		}
	}
	return out.String()
}

type verdictJSON struct {
	Chart   string    `json:"app_of,omitempty"`
	New     bool      `json:"new,omitempty"`
	Verdict string    `json:"verdict,omitempty"`
	Errors  diag.List `json:"errors,omitempty"`
}

// WriteJSON writes each plan as `annals diff` does, with its verdict. One that could not be made has only its errors.
func (s *Stack) WriteJSON(w io.Writer) error {
	type planned struct {
		*diffJSON
		verdictJSON
	}
	type unplanned struct {
		Product string `json:"product,omitempty"`
		verdictJSON
	}
	plans := []any{}
	for _, r := range s.rows {
		verdict := verdictJSON{r.Chart, r.IsNew, s.verdict(r), r.failures()}
		if r.Diff == nil {
			plans = append(plans, unplanned{r.Product, verdict})
		} else {
			plans = append(plans, planned{r.Diff.asJSON(), verdict})
		}
	}
	return WriteJSON(w, struct {
		Format    int      `json:"format"`
		Plans     []any    `json:"plans"`
		Unchanged []string `json:"unchanged,omitempty"`
	}{jsonFormat, plans, s.Unchanged})
}
