// Package diag holds diagnostics as values: what is wrong, where, and what to do about it.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Severity says whether a diagnostic stops the work, fails it under --strict, or only informs.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Info    Severity = "note"
)

// Diagnostic is one finding.
type Diagnostic struct {
	Code     string   `json:"code"`
	Severity Severity `json:"severity"`
	// File is the path as the user gave it, so that an editor can open it.
	File    string `json:"file,omitempty"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
}

// Error gives the form that terminals show: `file:line: warning: message [code]`, then the fix.
func (d Diagnostic) Error() string {
	place := d.File
	if place != "" && d.Line > 0 {
		place += ":" + strconv.Itoa(d.Line)
	}
	text := Printable(fmt.Sprintf("%s: %s: %s [%s]", cmp.Or(place, "annals"), d.Severity, d.Message, d.Code))
	if d.Fix != "" {
		text += "\n  " + Printable(d.Fix)
	}
	return text
}

// WithFix adds what the user should do.
func (d Diagnostic) WithFix(format string, args ...any) Diagnostic {
	d.Fix = fmt.Sprintf(format, args...)
	return d
}

// List is several diagnostics. As an error it stands for all of them.
type List []Diagnostic

func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Sorted returns the list by file and line, without repeats.
func (l List) Sorted() List {
	return slices.Compact(slices.SortedStableFunc(slices.Values(l), func(a, b Diagnostic) int {
		byPlace := cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
		return cmp.Or(byPlace, cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	}))
}

// Only returns the diagnostics of one severity.
func (l List) Only(severity Severity) List {
	return slices.DeleteFunc(slices.Clone(l), func(d Diagnostic) bool { return d.Severity != severity })
}

// Without drops the diagnostics that have one of the codes. Errors stay.
func (l List) Without(codes []string) List {
	return slices.DeleteFunc(slices.Clone(l), func(d Diagnostic) bool { return d.Severity != Error && slices.Contains(codes, d.Code) })
}

// Err returns the errors of the list, or nil if it has none.
func (l List) Err() error {
	if errs := l.Only(Error); len(errs) > 0 {
		return errs
	}
	return nil
}
