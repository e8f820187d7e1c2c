package publish

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/rogpeppe/go-internal/lockedfile"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
)

// Inputs lists the files and folders that a site is made from. They need not exist.
func Inputs(cfg *config.Config) []string {
	inputs := slices.Concat(cfg.AllSources(), cfg.PinFiles(), []string{cfg.File, cfg.Archive.Dir}, cfg.OwnFolders(), cfg.Docs.NavFiles())
	return slices.DeleteFunc(inputs, func(name string) bool { return name == "" })
}

// checkPlace refuses an output folder that holds what the site is made from, that the next build would read,
// or that is git's.
func (o *Output) checkPlace(cfg *config.Config) error {
	const fix = "Choose a folder of its own, such as -o public."
	if repository := gitDirAround(o.files, o.dir); repository != "" {
		return codeOutput.At(o.name, 0, "the output folder is or lies in %s, where git keeps its own data", repository).WithFix(fix)
	}
	for _, input := range Inputs(cfg) {
		if contains(o.files, o.dir, realPath(o.files, input)) {
			return codeOutput.At(o.name, 0, "the output folder holds %s, which the site is made from", input).WithFix(fix)
		}
	}
	for _, folder := range cfg.OwnFolders() {
		if contains(o.files, realPath(o.files, folder), o.dir) {
			return codeOutput.At(o.name, 0, "the output folder lies in %s, which the site is made from", folder).WithFix(fix)
		}
	}
	return nil
}

// gitDirAround returns the name of the .git folder or bare repository that is dir or holds it, or "".
func gitDirAround(files afero.Fs, dir string) string {
	has := func(name string) bool {
		_, err := files.Stat(filepath.Join(dir, name))
		return err == nil
	}
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		isBare := has("HEAD") && has("objects") && has("refs")
		if name := filepath.Base(dir); isBare || limits.IsGitFolder(name) {
			return name
		}
	}
	return ""
}

// contains reports whether inner is outer or lies in it. Both are real paths.
func contains(files afero.Fs, outer, inner string) bool {
	outerInfo, outerErr := files.Stat(outer)
	for ; inner != outer; inner = filepath.Dir(inner) {
		// Two names can mean one folder: by letter case, or through a bind mount.
		if info, err := files.Stat(inner); err == nil && outerErr == nil && os.SameFile(outerInfo, info) {
			return true
		}
		if inner == filepath.Dir(inner) {
			return false
		}
	}
	return true
}

// realPath makes a path on disk absolute and follows its links, even those to a folder that is yet to be made.
func realPath(files afero.Fs, name string) string {
	name = filepath.Clean(name)
	if !onDisk(files) {
		return name
	}
	if working, err := os.Getwd(); err == nil && !filepath.IsAbs(name) {
		name = filepath.Join(followLinks(working, 0), name)
	}
	return followLinks(name, 0)
}

func followLinks(name string, followed int) string {
	const maxLinks = 40
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if name == filepath.Dir(name) {
		return name
	}
	parent := followLinks(filepath.Dir(name), followed)
	target, err := os.Readlink(name)
	if err != nil || followed == maxLinks {
		return filepath.Join(parent, filepath.Base(name))
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(parent, target)
	}
	return followLinks(target, followed+1)
}

func onDisk(files afero.Fs) bool {
	_, ok := files.(*afero.OsFs)
	return ok
}

// lock makes builds into one folder take turns. The system frees the lock of a killed build.
// Where no lock can be had, the build goes on without one.
func lock(files afero.Fs, dir string) (unlock func()) {
	locks := filepath.Join(os.TempDir(), fmt.Sprintf("annals-locks-%d", os.Getuid()))
	if onDisk(files) && os.MkdirAll(locks, 0o700) == nil {
		name := fmt.Sprintf("%.8x", sha256.Sum256([]byte(dir)))
		if unlock, err := lockedfile.MutexAt(filepath.Join(locks, name)).Lock(); err == nil {
			return unlock
		}
	}
	return func() {}
}
