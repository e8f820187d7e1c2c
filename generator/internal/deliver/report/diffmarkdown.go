package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/plan"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/markup"
)

// Markdown is a checklist, to paste into the ticket of an upgrade.
func (d *Diff) Markdown() string {
	var out lines
	out.add("# %s", d.title())
	out.blank()
	for _, line := range d.summary() {
		out.add("%s", line)
	}
	heading := func(title string) {
		out.blank()
		out.add("## %s", title)
		out.blank()
	}
	for _, p := range d.parts() {
		heading(p.title)
		if p.remark != "" {
			out.add("%s", p.remark)
			out.blank()
		}
		for _, item := range p.advisories {
			out.task(markup.Portable(advisoryLine(item.Advisory)), d.advisoryEvidence(item))
		}
		for _, e := range p.entries {
			out.task(portableText(e), d.linkedEvidence(e), useLines(e.Uses, codeSpan)...)
		}
		for _, f := range p.findings {
			if f.Entry != nil {
				out.task(portableText(f.Entry), d.linkedEvidence(f.Entry), d.details(f, codeSpan)...)
			} else {
				out.task(d.findingText(f), "", d.details(f, codeSpan)...)
			}
		}
	}
	d.subjectsBySort(func(title string, changed []plan.Named) {
		heading(title)
		for _, s := range changed {
			out.add("- %s%s", codeSpan(s.Name), stageOf(s))
		}
	})
	if len(d.Dependencies) > 0 {
		heading("Dependencies")
	}
	for _, dependency := range d.Dependencies {
		out.add("- %s: %s", codeSpan(dependency.Name), markup.Portable(dependencyChange(dependency)))
	}
	if line := d.leftOut(); line != "" {
		out.blank()
		out.add("%s", line)
	}
	return out.String()
}

func (d *Diff) linkedEvidence(e *plan.Entry) string {
	return d.evidence(e, func(number int) string { return linkedPR(e.Entry, number) })
}

// task writes a checkbox, and some details under it.
func (l *lines) task(text, evidence string, details ...string) {
	if strings.Contains(text, "\n") {
		l.longTask(text, evidence)
	} else {
		l.add("- [ ] %s%s", text, inParentheses(evidence))
	}
	for _, line := range details {
		l.add("  - %s", line)
	}
}

// longTask puts the evidence first, since the note may end in a code block.
func (l *lines) longTask(text, evidence string) {
	first, _, _ := strings.Cut(text, "\n")
	rest := strings.Split(text, "\n")
	if startsParagraph(first) {
		l.add("- [ ] (%s) %s", evidence, first)
		rest = rest[1:]
	} else {
		l.add("- [ ] (%s)", evidence)
		l.blank()
	}
	for _, line := range rest {
		l.add("  %s", strings.ReplaceAll(line, "\t", "    "))
	}
}

func startsParagraph(line string) bool {
	return strings.IndexFunc(line, unicode.IsLetter) == 0 || strings.HasPrefix(line, "**") ||
		strings.HasPrefix(line, "[") || strings.HasPrefix(line, "`") && !strings.HasPrefix(line, "```")
}

// portableText is the Markdown of all notes of an entry.
func portableText(e *plan.Entry) string {
	all := texts(e)
	for i, text := range all {
		all[i] = markup.Portable(text)
	}
	return strings.Join(all, "\n\n")
}

// linkedPR links the number: pasted into another repository's ticket, a bare one would lead to the wrong place.
func linkedPR(e *catalog.Entry, number int) string {
	url := markup.SafeURL(forge.Of(e.Release.Release).PullRequest(strconv.Itoa(number)))
	if url == "" {
		return plainPR(number)
	}
	return fmt.Sprintf("[#%d](%s)", number, url)
}

func codeSpan(text string) string {
	if !strings.Contains(text, "`") {
		return "`" + text + "`"
	}
	fence := strings.Repeat("`", strings.Count(text, "`")+1)
	return fence + " " + text + " " + fence
}
