package report

import (
	"fmt"
	"strings"

	"github.com/annals/annals/generator/internal/diag"
	"github.com/annals/annals/generator/internal/markup"
	"github.com/annals/annals/generator/internal/upgradedata"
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
			out.add("  - %s (%s)", markup.Plain(advisoryLine(item.Advisory)), advisoryEvidence(item))
		}
		for _, item := range p.items {
			out.add("  - %s (%s)", markup.Plain(item.Entry.Text), evidence(item, plainPR))
			for _, entry := range item.More {
				out.add("    %s", markup.Plain(entry.Text))
			}
		}
	}
	d.subjectsBySort(func(title string, changed []upgradedata.Changed) {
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
	return out.String()
}
