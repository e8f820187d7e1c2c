package source

import (
	"errors"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/notes"
)

var shownPlain = diag.Define("shown-as-typed", diag.Warning)

// checkLimits reports what is past a limit in a document that has just been read, whatever its format.
func (d *document) checkLimits() {
	for _, release := range d.releases {
		if len(release.Version) > limits.LongestVersion {
			d.diagnostics = append(d.diagnostics, limits.Exceeded.At(d.path, d.lineOf(release.Source),
				"a version may have %d characters, and %.20s… has %d", limits.LongestVersion, release.Version, len(release.Version)).
				WithFix("Shorten it: it becomes the name of a folder."))
		}
		for _, note := range release.Notes {
			d.checkText(note.Text, note.Source)
		}
		for _, section := range release.Sections {
			for _, prose := range section.Prose {
				d.checkText(prose.Text, prose.Source)
			}
		}
		for _, advisory := range release.Advisories {
			d.checkText(advisory.Text, advisory.Source)
		}
	}
	for _, preface := range d.prefaces {
		d.checkText(preface.Text, preface.Source)
	}
	for _, m := range d.maps {
		for _, text := range m.Texts() {
			d.checkText(text, m.Source)
		}
	}
}

// checkText only warns: the pages show such a text as it was typed, so one note need not cost the whole history.
func (d *document) checkText(text string, at notes.Position) {
	if refusal, refused := errors.AsType[diag.Diagnostic](limits.Markdown(d.path, 0, text)); refused {
		d.diagnostics = append(d.diagnostics, shownPlain.At(d.path, d.lineOf(at), "this is shown as it was typed: %s", refusal.Message).
			WithFix("%s", refusal.Fix))
	}
}

// lineOf is 0 for a position in another file, as those of an export are.
func (d *document) lineOf(at notes.Position) int {
	if at.File != d.name {
		return 0
	}
	return at.Line
}
