package discover

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/read/manifest"
)

// Packages finds the folder of a package that has tags but no changelog. Folders are slash-separated paths from the root.
type Packages struct {
	root      string
	manifests *manifest.Reader
	// byName holds folders by their manifest's name or their path, and byBase by the last part of either, in lower case.
	byName, byBase map[string][]string
	// parents are the folders at the top that hold packages, or in a project without manifests any folders.
	parents []string
}

// FindPackages reads the manifests in and below root.
func FindPackages(files afero.Fs, root string) *Packages {
	p := &Packages{root: root, manifests: manifest.NewReader(files), byName: map[string][]string{}, byBase: map[string][]string{}}
	workspace, seen := p.manifests.Workspace(root), map[string]bool{}
	var tops []string
	for _, name := range ListFiles(files, root) {
		dir := path.Dir(name)
		folders := strings.Split(dir, "/")
		if len(folders) > 1 && !isAside(folders[0]) && !isDocs(folders[0]) {
			tops = lists.Union(tops, folders[:1])
		}
		if !manifest.IsFile(path.Base(name)) || seen[dir] {
			continue
		}
		seen[dir] = true
		if own := p.in(dir); dir == "." || asideFolder(folders, own, workspace.Has(dir)) == "" {
			p.add(dir, own.Name)
		}
	}
	if len(p.parents) == 0 {
		p.parents = tops
	}
	return p
}

func (p *Packages) in(dir string) manifest.Package {
	return p.manifests.In(filepath.Join(p.root, filepath.FromSlash(dir)))
}

func (p *Packages) add(dir, name string) {
	for _, key := range []string{strings.ToLower(name), strings.ToLower(dir)} {
		if key != "" && key != "." {
			p.byName[key] = lists.Union(p.byName[key], []string{dir})
			p.byBase[path.Base(key)] = append(p.byBase[path.Base(key)], dir)
		}
	}
	if top, _, isNested := strings.Cut(dir, "/"); isNested {
		p.parents = lists.Union(p.parents, []string{top})
	}
}

// Named returns the one package that a name or a tag's prefix stands for. Its folder is "." for the root.
// If none or several fit, the package does not exist.
func (p *Packages) Named(name string) (folder string, _ manifest.Package) {
	name = strings.ToLower(name)
	for _, folders := range [][]string{p.byName[name], slices.Compact(slices.Clone(p.byBase[path.Base(name)]))} {
		// The root of a workspace may be named like its main package.
		if len(folders) > 1 {
			folders = slices.DeleteFunc(slices.Clone(folders), func(dir string) bool { return !p.in(dir).IsPublished() })
		}
		if len(folders) == 1 {
			return folders[0], p.in(folders[0])
		}
	}
	return "", manifest.Package{}
}

// LikelyFolders returns where a package without a manifest may lie, or may have lain before it was removed.
func (p *Packages) LikelyFolders(name string) (folders []string) {
	for _, name := range lists.Union([]string{name}, []string{path.Base(name)}) {
		if !filepath.IsLocal(name) {
			continue
		}
		folders = append(folders, name)
		for _, parent := range p.parents {
			folders = append(folders, path.Join(parent, name))
		}
	}
	return folders
}
