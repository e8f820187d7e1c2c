package discover

import (
	"bytes"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/manifest"
)

// maxDepthOutsideGit bounds the guessing in a folder that may not be a project at all. packages/@scope/name is that deep.
const maxDepthOutsideGit = 3

// packageChangelogs returns the release notes of the packages below the project's folder. own are the project's own.
func (t *tree) packageChangelogs(ctx context.Context, own []string) (sources []string) {
	var ownText []byte
	if len(own) > 0 {
		ownText, _ = glance(t.files, own[0])
	}
	judged := map[string]bool{".": true}
	for _, name := range t.changelogs {
		dir := t.ownerOf(name)
		if judged[dir] || slices.ContainsFunc(own, func(source string) bool { return isWithin(source, t.path(dir)) }) {
			continue
		}
		judged[dir] = true
		if t.reasons[dir] = t.whyNoPackage(ctx, dir); t.reasons[dir] != "" {
			continue
		}
		found := t.withoutIgnored(ctx, t.changelogsOf(dir))
		if len(found) == 0 {
			t.reasons[dir] = "it names no release"
			continue
		}
		if text, _ := glance(t.files, found[0]); len(text) > 0 && bytes.Equal(text, ownText) && !t.isLink(own[0]) {
			t.reasons[dir] = "it is a copy of the project's own"
			continue
		}
		if t.gitError != nil && !t.workspace.Has(dir) {
			t.problems = append(t.problems, publishable.Undecided(t.dir, t.gitError))
		}
		sources = append(sources, found...)
	}
	return sources
}

// whyNoPackage returns the end of a sentence that says why a folder is none of the project's packages, or "" if it is one.
func (t *tree) whyNoPackage(ctx context.Context, dir string) string {
	folders, own := strings.Split(dir, "/"), t.manifests.In(t.path(dir))
	isMember := t.workspace.Has(dir)
	if aside := asideFolder(folders, own, isMember); aside != "" {
		return "it lies in " + aside + "/"
	}
	isTopDocs := len(folders) == 1 && isDocs(dir) && (isPlainDocs(dir) || !own.IsPublished())
	hasOwnSite, _ := afero.Exists(t.files, filepath.Join(t.path(dir), config.FileName))
	switch status, _ := t.git.Status(ctx, t.path(dir)); {
	case isTopDocs, !own.Exists() && slices.ContainsFunc(folders, isDocs) && !t.hasSiblingPackage(dir):
		return "it is a page of the docs"
	case own.Private && isHelperName(path.Base(dir)):
		return "its package is private, and named like a test, an example or the docs"
	case t.workspace.Excludes(dir):
		return "the workspace excludes its folder"
	case isMember:
		return ""
	case hasOwnSite:
		return "its folder has an annals.toml of its own"
	case t.workspace.Exists() && !own.Exists():
		return "its folder is no member of the workspace, and has no manifest"
	case t.inGit && status != repo.Tracked:
		return "git does not track it"
	case !t.inGit && len(folders) > maxDepthOutsideGit:
		return "it lies deep, and in no workspace"
	}
	return ""
}

// asideFolder returns the first of the folders that holds tests, examples or other people's work, or "".
// A published package may have any name, and as a member of the workspace it may lie anywhere but among vendored code.
func asideFolder(folders []string, own manifest.Package, isMember bool) string {
	for i, folder := range folders {
		isExcused := own.IsPublished() && !exampleNames[own.Name] && (isMember || i == len(folders)-1)
		if config.IsForeignFolder(folder) || isAside(folder) && !isExcused {
			return folder
		}
	}
	return ""
}

// hasSiblingPackage is true of packages/docs beside packages/core/CHANGELOG.md, where "docs" is only a package's name.
func (t *tree) hasSiblingPackage(dir string) bool {
	parent := path.Dir(dir)
	return !slices.ContainsFunc(strings.Split(parent, "/"), isDocs) && t.holdsPackages[filepath.FromSlash(parent)]
}

// changelogsOf returns a package's notes. Without a manifest to vouch for the folder, they must have content.
func (t *tree) changelogsOf(dir string) []string {
	f := &finder{files: t.files, dir: t.path(dir)}
	isVouchedFor := t.manifests.In(f.dir).Exists() || t.workspace.Has(dir)
	found := f.usualPlaces()
	if len(found) == 0 {
		found = f.usualInDocs(otherMarkups)
	}
	found = slices.DeleteFunc(found, func(source string) bool {
		isDir, _ := afero.IsDir(t.files, source)
		isPackage := isDir && t.manifests.In(source).Exists() // a package that is called "changelog"
		return isPackage || !isVouchedFor && !t.hasNotes(source)
	})
	return append(found, f.olderThan(found)...)
}

// isMembersChangelog reports whether a file is the CHANGELOG.md of a member at the top of the workspace.
func (t *tree) isMembersChangelog(file string) bool {
	dir := filepath.Dir(file)
	return filepath.Base(file) == "CHANGELOG.md" && dir != filepath.Clean(t.dir) && t.workspace.Has(filepath.Base(dir))
}

// isLink reports whether the last part of a path is a symbolic link.
func (t *tree) isLink(file string) bool {
	return limits.RealPath(t.files, file) != filepath.Join(limits.RealPath(t.files, filepath.Dir(file)), filepath.Base(file))
}

// isWithin reports whether a path is dir or lies in it. Both are clean, and start from the same folder.
func isWithin(dir, file string) bool {
	return file == dir || strings.HasPrefix(file, dir+string(filepath.Separator))
}
