package discover

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/repo"
)

// ChartFile is the manifest of a Helm chart.
const ChartFile = "Chart.yaml"

// IsChart reports whether a folder is a Helm chart.
func IsChart(files afero.Fs, dir string) bool {
	info, err := files.Stat(filepath.Join(dir, ChartFile))
	return err == nil && info.Mode().IsRegular()
}

// Charts returns the folders of a checkout's charts, without those of tests and those inside other charts.
func Charts(ctx context.Context, files afero.Fs, root string) (dirs []string) {
	names, _, _ := repo.NewFiles(files, root).List(ctx) // without git there are no tags to read charts at
	for _, name := range names {
		isOthers := func(folder string) bool { return config.IsForeignFolder(folder) || isAside(folder) }
		if path.Base(name) != ChartFile || slices.ContainsFunc(strings.Split(name, "/"), isOthers) {
			continue
		}
		dir := filepath.Join(root, filepath.FromSlash(path.Dir(name)))
		if parent := filepath.Dir(dir); filepath.Base(parent) != "charts" || !IsChart(files, filepath.Dir(parent)) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// NotesOfChart returns a chart's changelog, or else its manifest. Its other files are no notes.
func NotesOfChart(files afero.Fs, dir string) []string {
	if found := (&finder{files: files, dir: dir}).usualPlaces(); len(found) > 0 {
		return found
	}
	return []string{filepath.Join(dir, ChartFile)}
}

// hasOnlyAnnotations reports whether a folder is a chart that lists its changes in its manifest, and has no changelog.
func hasOnlyAnnotations(files afero.Fs, dir string) bool {
	if !IsChart(files, dir) {
		return false
	}
	listsChanges, _ := afero.FileContainsBytes(files, filepath.Join(dir, ChartFile), []byte("artifacthub.io/changes"))
	return listsChanges && filepath.Base(NotesOfChart(files, dir)[0]) == ChartFile
}

// annotatedCharts returns the manifests that list their changes, of the charts that have no changelog.
// Beside a program's manifest they are not the project's notes, which its tags are.
func (t *tree) annotatedCharts(ctx context.Context) (sources []string) {
	if t.manifests.In(t.dir).IsPublished() && !IsChart(t.files, t.dir) {
		return nil
	}
	for _, dir := range Charts(ctx, t.files, t.dir) {
		if hasOnlyAnnotations(t.files, dir) {
			sources = append(sources, filepath.Join(dir, ChartFile))
		}
	}
	return sources
}

// HasReleases reports whether a source that was found seems to hold releases, and does not only say where they are.
func HasReleases(files afero.Fs, source string) bool {
	return filepath.Base(source) == ChartFile || isImport(files, source) || countReleases(files, source) > 0
}
