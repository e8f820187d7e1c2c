package discover

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/read/manifest"
)

// Home returns the folder of the project or package that a file is about. For lid/docs/changelog.md that is lid.
func (f File) Home() string {
	if f.home != "" {
		return f.home
	}
	return homeOf(f.Path, func(string) bool { return false })
}

// homeOf goes up from a file, through the folders that have only a generic name, until it reaches a package.
func homeOf(file string, isPackage func(dir string) bool) string {
	dir := filepath.Dir(file)
	for dir != filepath.Dir(dir) && filepath.Base(dir) != ".." && Label(filepath.Base(dir)) == "" && !isPackage(dir) {
		dir = filepath.Dir(dir)
	}
	return dir
}

// findHomes sets the home and the package of each file. It returns the warnings about their manifests.
func findHomes(files afero.Fs, cfg *config.Config, list []File) (warnings diag.List) {
	manifests, root := manifest.NewReader(files), cfg.ProjectDir()
	paths := make([]string, len(list))
	for i, f := range list {
		paths[i] = f.Path
	}
	parents := parentsOfPackages(paths, root)
	isPackage := func(dir string) bool {
		own, parent := manifests.In(dir), filepath.Dir(dir)
		isManual := isPlainDocs(filepath.Base(dir)) && parent == root
		isNextMajor := own.Name != "" && own.Name == manifests.In(parent).Name // the v2/ of a Go module
		return own.Exists() && !isManual && !isNextMajor || parents[parent]
	}
	for i, f := range list {
		list[i].home = homeOf(f.Path, isPackage)
	}
	adoptDocs(list, root, manifests)
	seen := map[string]bool{}
	for i, f := range list {
		if f.IsPipe {
			continue
		}
		list[i].Package = manifests.In(f.home)
		if !seen[f.home] {
			seen[f.home], warnings = true, append(warnings, manifests.Problems(f.home)...)
		}
	}
	return warnings
}

// parentsOfPackages returns the folders such as packages/, which hold a folder with a changelog. root is none of them.
func parentsOfPackages(changelogs []string, root string) map[string]bool {
	parents := map[string]bool{}
	for _, file := range changelogs {
		dir := filepath.Dir(file)
		if name := filepath.Base(dir); IsUsualFile(filepath.Base(file)) && Label(name) != "" && !isAside(name) {
			parents[filepath.Dir(dir)] = true
		}
	}
	delete(parents, root)
	delete(parents, ".")
	return parents
}

// adoptDocs makes the notes in a place such as website/docs/about the project's own, if it has no others.
func adoptDocs(list []File, root string, manifests *manifest.Reader) {
	homes := map[string]bool{}
	for _, f := range list {
		homes[f.home] = true
	}
	var inDocs []string
	for home := range homes {
		below, inside := limits.Below(Absolute(root), Absolute(home))
		if top, _, _ := strings.Cut(filepath.ToSlash(below), "/"); inside && (below == "." || isDocs(top) && !manifests.In(home).IsPublished()) {
			inDocs = append(inDocs, home)
		}
	}
	for i, f := range list {
		if len(inDocs) == 1 && slices.Contains(inDocs, f.home) && filepath.IsAbs(f.home) == filepath.IsAbs(root) {
			list[i].home = root
		}
	}
}
