package format

import (
	"errors"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/notes"
)

var (
	shownPlain = diag.Define("shown-as-typed", diag.Warning)
	foreignPRs = diag.Define("other-repository", diag.Warning)
)

// checkLimits reports what is past a limit in a document that has just been read, whatever its format.
func (d *Document) checkLimits() {
	for _, release := range d.Releases {
		if len(release.Version) > limits.MaxVersionLength {
			d.Diagnostics = append(d.Diagnostics, limits.Exceeded.At(d.Path, d.lineOf(release.Source),
				"a version may have %d characters, and %.20s… has %d", limits.MaxVersionLength, release.Version, len(release.Version)).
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
	for _, preface := range d.Prefaces {
		d.checkText(preface.Text, preface.Source)
	}
	for _, m := range d.Maps {
		for _, text := range m.Texts() {
			d.checkText(text, m.Source)
		}
	}
}

// checkText only warns: the pages show such a text as it was typed, so one note need not cost the whole history.
func (d *Document) checkText(text string, at notes.Position) {
	if refusal, refused := errors.AsType[diag.Diagnostic](limits.Markdown(d.Path, 0, text)); refused {
		d.Diagnostics = append(d.Diagnostics, shownPlain.At(d.Path, d.lineOf(at), "this is shown as it was typed: %s", refusal.Message).
			WithFix("%s", refusal.Fix))
	}
}

// lineOf is 0 for a position in another file, as those of an export are.
func (d *Document) lineOf(at notes.Position) int {
	if at.File != d.Name {
		return 0
	}
	return at.Line
}

// checkRepository reports a configured repository that is not the one of the notes' PRs, as after a renaming.
func (d *Document) checkRepository() {
	if d.Repository == "" || d.Role == WholeCopy {
		return
	}
	own, commonest, counts := 0, "", map[string]int{}
	for _, release := range d.Releases {
		for _, note := range release.Notes {
			own += len(note.PRs)
			for _, ref := range note.Refs {
				if ref.Type != notes.RefPR || ref.Repository == "" {
					continue
				}
				if counts[ref.Repository]++; counts[ref.Repository] > counts[commonest] {
					commonest = ref.Repository
				}
			}
		}
	}
	if counts[commonest] > 2+10*own {
		d.Diagnostics = append(d.Diagnostics, foreignPRs.At(d.Path, 0,
			"its PRs are those of %s, so they get no pages: the configured repository is %s", commonest, d.Repository).
			WithFix("Correct or remove `repository` in annals.toml, or give this source a [[product]] with a repository of its own."))
	}
}
