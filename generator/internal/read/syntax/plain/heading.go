package plain

import (
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/version"
)

// blocks returns the heading in the form that a Markdown changelog would give it, and what stands aside.
// project is the file's main one.
func (t *title) blocks(project string) blocks {
	parts := []string{t.release()}
	if t.isPlainRange() && (t.project == "" || t.project == project) {
		parts[0] = "Changes between " + t.project + " " + t.previous + " and " + t.version
	} else if t.previous != "" {
		parts = append(parts, "since "+t.previous)
	}
	for _, part := range []string{t.date, t.rest} {
		if part != "" {
			parts = append(parts, part)
		}
	}
	heading := t.at.Heading(releaseLevel, compose.Text(strings.Join(parts, " - ")))
	return append(blocks{heading}, t.at.Paragraph(strings.Join(t.asides, "\n"))...)
}

// isPlainRange reports whether the title says no more than "Changes between Widget 1.0 and 1.1" can.
func (t *title) isPlainRange() bool {
	_, isExact := version.Parse(t.previous)
	isOneWord := strings.TrimFunc(t.project, unicode.IsLetter) == ""
	return isExact && isOneWord && strings.Contains(t.previous, ".") && strings.Contains(t.version, ".")
}

// release returns the project and the version so that they read as such: "curl and libcurl" would be a sentence, and "252" a number.
func (t *title) release() string {
	number := t.version
	if scan.HasDigit(number) && !strings.Contains(number, ".") {
		number = "v" + number
	}
	return strings.TrimSpace(strings.ReplaceAll(t.project, " and ", " & ") + " " + number)
}

// mainProject returns the name in the first title that has a number.
func mainProject(titles []*title) string {
	if at := slices.IndexFunc(titles, func(t *title) bool { return scan.HasDigit(t.version) }); at >= 0 {
		return titles[at].project
	}
	return ""
}

// spellAlike gives a project one name, since two would be two products. With "Widget" elsewhere, "widget Pro 2.0" is titled Pro.
func spellAlike(titles []*title) {
	spellings, isBare := map[string]string{}, mainProject(titles) == ""
	for _, t := range slices.Backward(titles) {
		spellings[strings.ToLower(t.project)] = t.project
	}
	for _, t := range titles {
		if first, others, _ := strings.Cut(t.project, " "); spellings[strings.ToLower(first)] != "" {
			t.project, t.rest = first, strings.TrimSpace(others+" "+t.rest)
		}
		if t.project = spellings[strings.ToLower(t.project)]; isBare {
			// Below a bare version, a name and a version would read as a section about a library.
			t.project, t.rest = "", strings.TrimSpace(t.project+" "+t.rest)
		}
	}
}
