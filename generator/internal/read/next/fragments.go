package next

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/fragment"
	"github.com/annals/annals/generator/internal/read/product"
)

// projectDirs returns the folders whose fragments belong to the sources: those of the sources, and those above them
// as far as the top of their checkout, or else the working folder.
func projectDirs(files afero.Fs, cfg *config.Config) (dirs []string) {
	sources := cfg.AllSources()
	if len(sources) == 0 {
		sources = []string{cfg.ProjectDir()}
	}
	seen := map[string]bool{}
	for _, source := range sources {
		dir, isGit := config.GitPath(source)
		if isDir, _ := afero.IsDir(files, source); isDir {
			dir = source
		} else if !isGit {
			dir = filepath.Dir(source)
		}
		if seen[discover.Absolute(dir)] || source == limits.StandardInput {
			continue
		}
		top, inCheckout := limits.Checkout(files, discover.Absolute(dir))
		if _, inside := limits.Below(discover.Absolute(cfg.Dir), top); !inCheckout && inside {
			top = discover.Absolute(cfg.Dir)
		}
		for ; !seen[discover.Absolute(dir)]; dir = filepath.Join(dir, "..") {
			seen[discover.Absolute(dir)], dirs = true, append(dirs, dir)
			// What lies in vendor/ or testdata/ is another project's.
			if name := filepath.Base(discover.Absolute(dir)); discover.Absolute(dir) == top || config.IsForeignFolder(name) && name[0] != '.' {
				break
			}
		}
	}
	return dirs
}

// findFragments returns the folders that hold fragments, and the paths of all fragment folders, empty ones too.
func findFragments(files afero.Fs, cfg *config.Config) (folders []*fragment.Folder, places []string, faults diag.List) {
	project := limits.NewFence(files, cfg.Dir)
	for _, dir := range projectDirs(files, cfg) {
		found, possible, errs := fragment.Find(files, project.Around(dir), dir)
		for _, folder := range found {
			isSame := func(other *fragment.Folder) bool {
				return discover.Absolute(other.Path) == discover.Absolute(folder.Path)
			}
			// A configuration in a parent folder replaces the guess that was made for the same folder.
			folders = append(slices.DeleteFunc(folders, isSame), folder)
		}
		places, faults = append(places, possible...), append(faults, errs...)
	}
	return folders, places, faults
}

// Watched lists what a load reads besides the sources: folders of fragments, and what git writes for a commit or a tag.
func Watched(files afero.Fs, cfg *config.Config) []string {
	_, paths, _ := findFragments(files, cfg)
	for _, dir := range projectDirs(files, cfg) {
		paths = lists.Union(paths, repo.StateFiles(files, dir))
	}
	return paths
}

// WithoutFragments drops the files that a search of folders has found and that are a fragment tool's.
func (r *Reader) WithoutFragments(list []discover.File) []discover.File {
	return slices.DeleteFunc(list, func(f discover.File) bool {
		return !f.Named && slices.ContainsFunc(r.folders, func(folder *fragment.Folder) bool { return folder.Owns(f.Path) })
	})
}

// ownerOf returns the product with the innermost folder around a folder of fragments.
func (r *Reader) ownerOf(folder *fragment.Folder) *product.Product {
	var owner *product.Product
	for _, p := range r.Products {
		_, holds := limits.Below(p.Folder(), discover.Absolute(folder.Project))
		if p.Folder() != "" && holds && (owner == nil || len(p.Folder()) > len(owner.Folder())) {
			owner = p
		}
	}
	switch {
	case owner != nil:
		return owner
	case len(r.Products) == 1:
		return r.Products[0]
	}
	return r.Named("")
}

// repositoryOf returns the repository of the product's releases, or else the remote of the checkout around dir.
func (r *Reader) repositoryOf(ctx context.Context, p *product.Product, dir string) forge.Repository {
	url := cmp.Or(forge.Commonest(p.AsRead()), r.Cfg.Repository, product.RemoteOf(r.Finder.Find(ctx, dir)))
	return forge.At(url, r.Cfg.Forge)
}

// readFragment reads a file of the folder as it is now.
func (r *Reader) readFragment(folder *fragment.Folder, name string, repository forge.Repository) []fragment.Entry {
	data, err := limits.ReadFile(r.Files, folder.PathOf(name))
	if err != nil {
		r.Problems = append(r.Problems, discover.CannotRead(folder.PathOf(name), err))
		return nil
	}
	entries, problems := folder.Read(name, data, repository.URL)
	r.Paths[folder.NameOf(name)], r.Problems = folder.PathOf(name), append(r.Problems, problems...)
	return entries
}
