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
			all := texts(e)
			out.add("  - %s (%s)", markup.Plain(all[0]), d.evidence(e, plainPR))
			for _, text := range all[1:] {
				out.add("    %s", markup.Plain(text))
			}
			for _, line := range useLines(e, func(name string) string { return name }) {
				out.add("    %s", line)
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
		out.add("  %s: %s", dependency.Name, move(dependency))
	}
	if line := d.leftOut(); line != "" {
		out.blank()
		out.add("%s", line)
	}
	return out.String()
}
