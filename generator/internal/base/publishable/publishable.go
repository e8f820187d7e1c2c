// Package publishable decides which files of the working tree may reach a site, a preview, a snapshot or an export:
// none that git ignores, unless publish_ignored names it, and no hidden one that git does not track.
package publishable

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/publishable/gitignore"
	"github.com/annals/annals/generator/internal/base/repo"
)

var (
	leftOut   = diag.Define("files-left-out", diag.Info)
	undecided = diag.Define("ignored-unknown", diag.Error)
)

// The reasons why Check refuses a file.
var (
	ErrIgnored = errors.New("git ignores it, and publish_ignored does not name it")
	ErrHidden  = errors.New("it is hidden, and git does not track it")
)

// Rule is the rule for one project, as its files are now. It is safe for concurrent use.
type Rule struct {
	files afero.Fs
	git   *repo.Files
	// base is the absolute path of the project's folder, where the patterns of publish_ignored start.
	base      string
	generated gitignore.Patterns
}

// New returns the rule. It runs git only when it is first asked about a file.
func New(files afero.Fs, cfg *config.Config) *Rule {
	dir := cmp.Or(cfg.Dir, ".")
	base, _ := filepath.Abs(dir)
	generated, _ := gitignore.Compile(cfg.PublishIgnored) // loading the configuration has checked them
	return &Rule{files: files, git: repo.NewFiles(files, dir), base: base, generated: generated}
}

// Check returns nil if a file may be included in something that is published. Otherwise it returns ErrIgnored,
// ErrHidden, or the *repo.Gap that keeps git from answering.
func (r *Rule) Check(ctx context.Context, file string) error {
	status, err := r.git.Status(ctx, file)
	if err != nil {
		return err
	}
	return r.judge(file, r.nameOf(file), status)
}

// judge takes name as the part of the path in which a hidden folder counts.
func (r *Rule) judge(file, name string, status repo.Status) error {
	switch {
	case status == repo.Ignored && !r.generated.Match(r.nameOf(file)):
		return ErrIgnored
	case status != repo.Tracked && IsHidden(name):
		return ErrHidden
	}
	return nil
}

// nameOf returns a slash-separated path from the project's folder, without any leading "../".
func (r *Rule) nameOf(file string) string {
	file, _ = filepath.Abs(file)
	name, _ := limits.Below(r.base, file)
	return path.Clean("/" + filepath.ToSlash(name))[1:]
}

// Walk is folder.WalkInfo for the files that may be published. It returns the paths of the others.
// It follows no link in what is left out, so that a virtual environment or node_modules causes no error.
func (r *Rule) Walk(ctx context.Context, fence limits.Fence, dir string, visit folder.Visitor) (left []string, _ error) {
	ignoredFolders := map[string]bool{}
	admit := func(name, file string, info fs.FileInfo) (bool, error) {
		status, err := repo.Ignored, error(nil)
		if !ignoredFolders[path.Dir(name)] {
			status, err = r.git.Status(ctx, file)
		}
		switch {
		case err != nil:
			return false, Undecided(dir, err)
		case info.IsDir() && status == repo.Ignored && len(r.generated) > 0:
			ignoredFolders[name] = true // publish_ignored may name something in it
			return true, nil
		case r.judge(file, name, status) == nil:
			return true, nil
		case info.Mode()&fs.ModeSymlink != 0 && r.leadsIntoGit(file):
			return false, fence.Check(file)
		}
		left = append(left, r.filesAt(file)...)
		return false, nil
	}
	return left, folder.WalkIf(r.files, fence, dir, admit, visit)
}

// leadsIntoGit finds the links that are a mistake or a trap, and so deserve an error and not just a note.
func (r *Rule) leadsIntoGit(link string) bool {
	return slices.ContainsFunc(strings.Split(limits.RealPath(r.files, link), string(filepath.Separator)), limits.IsGitFolder)
}

// filesAt lists a file, or all in a folder that can be read.
func (r *Rule) filesAt(root string) (paths []string) {
	_ = afero.Walk(r.files, root, func(file string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			paths = append(paths, file)
		}
		return nil
	})
	return paths
}

// backupEndings are those of the copies that editors and merge tools leave beside a file.
var backupEndings = []string{"~", "#", ".bak", ".orig", ".rej", ".swp"}

// IsHidden reports whether a slash-separated name is that of a backup, or has a part other than .well-known that starts with a dot.
func IsHidden(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if strings.HasPrefix(part, ".") && part != ".well-known" {
			return true
		}
	}
	return slices.ContainsFunc(backupEndings, func(ending string) bool { return strings.HasSuffix(name, ending) })
}

// Undecided is the error for a folder of which git cannot say what it ignores.
func Undecided(dir string, cause error) diag.Diagnostic {
	return repo.Explain(undecided.At(dir, 0, "cannot tell which of these files git ignores"), cause)
}

// Report is the one line about the files that walks have left out. It is empty if there are none.
func Report(paths []string) diag.List {
	if len(paths) == 0 {
		return nil
	}
	return diag.List{leftOut.At(slices.Min(paths), 0, "%s left out, as ignored by git, or hidden and untracked", ThisAndMore(len(paths))).
		WithFix("To publish generated files that git ignores, name them in publish_ignored.")}
}

// ThisAndMore starts a diagnostic about some files that stands at the first of them.
func ThisAndMore(count int) string {
	if count == 1 {
		return "this file is"
	}
	return fmt.Sprintf("this file and %d more are", count-1)
}
