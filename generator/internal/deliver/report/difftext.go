package report

import (
	"fmt"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/markup"
)

// lines builds output whose every line is safe for a terminal.
type lines struct{ strings.Builder }

func (l *lines) add(format string, args ...any) {
	l.WriteString(strings.TrimRight(diag.Printable(fmt.Sprintf(format, args...)), " "))
	l.WriteByte('\n')
}

func (l *lines) blank() { l.WriteByte('\n') }

// item writes the notes of one entry, each on a line, and then some details.
func (l *lines) item(notes []string, evidence string, details []string) {
	l.add("  - %s%s", markup.Plain(notes[0]), inParentheses(evidence))
	for _, text := range notes[1:] {
		l.add("    %s", markup.Plain(text))
	}
	for _, line := range details {
		l.add("    %s", line)
	}
}

func inParentheses(remark string) string {
	if remark == "" {
		return ""
	}
	return " (" + remark + ")"
}

func unquoted(name string) string { return name }

// Text is the form for a terminal. Each note is one line, so that grep finds it whole.
func (d *Diff) Text() string {
	var out lines
	out.add("%s", d.title())
	for _, line := range d.summary() {
		out.add("%s", line)
	}
	heading := func(title string, count int) {
		out.blank()
		out.add("%s (%d)", title, count)
	}
	for _, p := range d.parts() {
		heading(p.title, p.size())
		if p.remark != "" {
			out.add("  %s", p.remark)
		}
		for _, item := range p.advisories {
			out.add("  - %s (%s)", markup.Plain(advisoryLine(item.Advisory)), d.advisoryEvidence(item))
		}
		for _, e := range p.entries {
			out.item(texts(e), d.evidence(e, plainPR), useLines(e.Uses, unquoted))
		}
		for _, f := range p.findings {
			if f.Entry != nil {
				out.item(texts(f.Entry), d.evidence(f.Entry, plainPR), d.details(f, unquoted))
			} else {
				out.item([]string{d.findingText(f)}, "", d.details(f, unquoted))
			}
		}
	}
	d.subjectsBySort(func(title string, changed []plan.Named) {
		heading(title, len(changed))
		for _, s := range changed {
			out.add("  %s%s", s.Name, stageOf(s))
		}
	})
	if len(d.Dependencies) > 0 {
		heading("Dependencies", len(d.Dependencies))
	}
	for _, dependency := range d.Dependencies {
		out.add("  %s: %s", dependency.Name, dependencyChange(dependency))
	}
	if line := d.leftOut(); line != "" {
		out.blank()
		out.add("%s", line)
	}
	return out.String()
}
