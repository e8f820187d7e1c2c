package discover

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/manifest"
)

var leftOut = diag.Define("changelog-left-out", diag.Info)

// tree is the files of a project, as git lists them or else as the disk has them.
// A "name" here is a slash-separated path from the project's folder.
type tree struct {
	files     afero.Fs
	dir       string
	git       *repo.Files
	rule      *publishable.Rule
	manifests *manifest.Reader
	workspace manifest.Workspace

	// changelogs are the names of the text files that have a usual name or lie directly in a usual folder.
	changelogs []string
	// holdsPackages is true of folders such as packages/, by their paths.
	holdsPackages map[string]bool
	inGit         bool
	// gitError is why git could not list the files of the checkout.
	gitError error
	// reasons say why a folder's changelogs were left out, and are keyed by its name.
	reasons  map[string]string
	problems diag.List
}

func newTree(ctx context.Context, files afero.Fs, cfg *config.Config) *tree {
	dir := cmp.Or(cfg.Dir, ".")
	t := &tree{
		files: files, dir: dir, git: repo.NewFiles(files, dir), rule: publishable.New(files, cfg),
		manifests: manifest.NewReader(files), reasons: map[string]string{},
	}
	t.workspace = t.manifests.Workspace(dir)
	if t.changelogs, t.inGit, t.gitError = t.git.List(ctx); !t.inGit {
		t.changelogs = ListFiles(files, dir)
	}
	t.changelogs = slices.DeleteFunc(slices.Clone(t.changelogs), func(name string) bool {
		base := path.Base(name)
		isUsual := IsUsualFile(base) || IsUsualFolder(path.Base(path.Dir(name))) || isSeriesFile(base)
		return !isUsual || !isTextName(base) || publishable.IsHidden(name)
	})
	t.holdsPackages = parentsOfPackages(t.changelogs, ".")
	return t
}

func (t *tree) path(name string) string { return filepath.Join(t.dir, filepath.FromSlash(name)) }

// ListFiles stands in for git's list. It goes by breadth, so that its bound cuts off only what lies deepest.
func ListFiles(files afero.Fs, root string) (names []string) {
	for queue, opened := []string{"."}, 0; len(queue) > 0 && opened < maxSearched; queue, opened = queue[1:], opened+1 {
		entries, _ := afero.ReadDir(files, filepath.Join(root, queue[0]))
		isOthers := func(entry fs.FileInfo) bool { return entry.Name() == config.RecordName || entry.Name() == ".git" }
		if opened > 0 && slices.ContainsFunc(entries, isOthers) {
			continue
		}
		for _, entry := range entries {
			if name := path.Join(queue[0], entry.Name()); !entry.IsDir() {
				names = append(names, name)
			} else if !config.IsForeignFolder(entry.Name()) {
				queue = append(queue, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// withoutIgnored drops what git ignores, with a warning, since the site then lacks notes that the user can see.
func (t *tree) withoutIgnored(ctx context.Context, paths []string) []string {
	return slices.DeleteFunc(paths, func(path string) bool {
		if status, _ := t.git.Status(ctx, path); status != repo.Ignored || !errors.Is(t.rule.Check(ctx, path), publishable.ErrIgnored) {
			return false
		}
		if info, err := t.files.Stat(path); err != nil || limits.Irregular(info) != nil && !info.IsDir() {
			return false // git lists no pipe, and reading it gives the better message
		}
		if limits.NewFence(t.files, t.dir).Check(path) != nil {
			return false
		}
		problem := leftOut.At(path, 0, "this changelog is left out, since git ignores it").
			WithFix("If it is generated and meant to be published, name it in `sources` or `publish_ignored`.")
		problem.Severity = diag.Warning
		t.problems = append(t.problems, problem)
		return true
	})
}

// reportLeftOut names the first few changelogs that are not among the sources, and counts the rest.
func (t *tree) reportLeftOut(sources []string) (notes diag.List) {
	const shown = 5
	taken, count := map[string]bool{}, 0
	for _, source := range sources {
		taken[limits.RealPath(t.files, source)] = true
	}
	for _, name := range t.changelogs {
		file := t.path(name)
		if IsUsualFolder(path.Base(path.Dir(name))) && !IsUsualFile(path.Base(name)) {
			file = filepath.Dir(file)
		}
		resolved := limits.RealPath(t.files, file)
		if taken[resolved] || isBelowAny(taken, resolved) {
			continue
		}
		if taken[resolved] = true; limits.NewFence(t.files, t.dir).Check(file) != nil || !t.isWorthReporting(file) {
			continue
		}
		if count++; count <= shown {
			reason := cmp.Or(t.reasons[t.ownerOf(name)], "its project has other notes")
			notes = append(notes, leftOut.At(file, 0, "this changelog is left out, since %s", reason))
		}
	}
	if count > shown {
		notes = append(notes, leftOut.At("", 0, "%d more changelogs are left out", count-shown))
	}
	if count > 0 {
		notes[0].Fix = "To choose the changelogs yourself, set `sources` in annals.toml."
	}
	return notes
}

func isBelowAny(dirs map[string]bool, file string) bool {
	for dir := filepath.Dir(file); dir != file; dir, file = filepath.Dir(dir), dir {
		if dirs[dir] {
			return true
		}
	}
	return false
}

// hasNotes reports whether a file has a release or lists changes, or a folder has a file for each of several releases.
func (t *tree) hasNotes(file string) bool {
	if isDir, _ := afero.IsDir(t.files, file); isDir {
		return hasFilePerRelease(t.files, file)
	}
	text, _ := glance(t.files, file)
	return hasTitle(text) || strings.HasPrefix(plain(filepath.Base(file)), "change") && plainBullet.Match(text)
}

// isWorthReporting is also true of a changelog with a list whose headings annals does not understand.
func (t *tree) isWorthReporting(file string) bool {
	text, _ := glance(t.files, file)
	return t.hasNotes(file) || plain(withoutType(filepath.Base(file))) == "changelog" && bytes.Contains(text, []byte("\n- "))
}

// ownerOf returns the folder of the project or package that a changelog would be about.
func (t *tree) ownerOf(name string) string {
	dir := path.Dir(name)
	for _, isPart := range []func(string) bool{IsUsualFolder, isPlainDocs} {
		if isPart(path.Base(dir)) && !t.manifests.In(t.path(dir)).Exists() && !t.hasSiblingPackage(dir) {
			dir = path.Dir(dir)
		}
	}
	return dir
}

func isPlainDocs(name string) bool { return strings.EqualFold(strings.TrimRight(name, "sS"), "doc") }
