package generator

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/notes"
)

// checkReplaceable fails unless the file at path is missing, empty, or an earlier export that the new one fully covers.
func (p *Project) checkReplaceable(ctx context.Context, path string, export []byte) error {
	target, err := p.options.Files.Stat(path)
	if err != nil || !target.Mode().IsRegular() {
		return nil //nolint:nilerr // there is no file to lose, and the writing reports a bad path
	}
	for _, source := range append(slices.Collect(maps.Values(p.read.Paths)), p.config.File) {
		if read, err := p.options.Files.Stat(source); source == path || err == nil && os.SameFile(read, target) {
			return badExport.At(path, 0, "the export would replace a file that it is made from").
				WithFix("Give -o another name, outside the sources.")
		}
	}
	old, err := limits.ReadFile(p.options.Files, path)
	if err != nil {
		return err
	}
	if len(bytes.TrimSpace(old)) == 0 || bytes.Equal(old, export) {
		return nil
	}
	const fix = "Give -o another name, or delete the file first."
	earlier, isChangelog := readExport(ctx, old)
	if earlier == nil {
		return badExport.At(path, 0, "annals export did not write this file, or not all of it, and so does not replace it").WithFix(fix)
	}
	if lost := lostFrom(earlier, p.History(), isChangelog); len(lost) > 0 {
		return badExport.At(path, 0, "the new export lacks what this file has: %s", firstFew(lost)).WithFix(fix)
	}
	return nil
}

// readExport returns the history in a JSON or Markdown export, or nil if the text is something else.
// A Markdown export marks each release with a comment, which a release that was added by hand lacks.
func readExport(ctx context.Context, text []byte) (history *notes.History, isChangelog bool) {
	marks := bytes.Count(text, []byte("\n"+annotation.Start+annotation.Release))
	name := "CHANGELOG.md"
	if marks == 0 {
		name = "export.json"
		if !bytes.Contains(text[:min(len(text), 64)], []byte(`"format"`)) {
			return nil, false
		}
	}
	files := afero.NewMemMapFs()
	if afero.WriteFile(files, name, text, 0o644) != nil {
		return nil, false
	}
	project, err := Load(ctx, Options{Files: files, Sources: []string{name}})
	if err != nil || marks > 0 && marks < len(project.History().Releases) {
		return nil, false
	}
	return project.History(), marks > 0
}

// lostFrom names the releases of earlier that now lacks. With byNote it also names those that have fewer notes now,
// since people add notes to a changelog by hand. Unreleased notes may have moved to a new release.
func lostFrom(earlier, now *notes.History, byNote bool) (lost []string) {
	counts := map[string]int{}
	for _, release := range now.Releases {
		counts[config.Qualified(release.Product, release.Version)] = len(release.Notes)
	}
	unreleased := 0
	for _, release := range earlier.Releases {
		name := config.Qualified(release.Product, release.Version)
		switch count, found := counts[name]; {
		case release.Version == notes.Unreleased:
			unreleased += len(release.Notes)
			continue
		case !found:
			lost = append(lost, name)
		case byNote && count < len(release.Notes):
			lost = append(lost, fmt.Sprintf("%d of the notes of %s", len(release.Notes)-count, name))
		}
		delete(counts, name)
	}
	for _, count := range counts {
		unreleased -= count
	}
	if byNote && unreleased > 0 {
		lost = append(lost, fmt.Sprintf("%d of the unreleased notes", unreleased))
	}
	return lost
}
