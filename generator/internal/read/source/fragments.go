package source

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/fragment"
)

// projectDirs returns the folders whose fragments belong to the sources: those of the sources, and those above them
// as far as the top of their checkout, or else the working folder.
func projectDirs(files afero.Fs, cfg *config.Config) (dirs []string) {
	sources := cfg.AllSources()
	if len(sources) == 0 {
		sources = []string{cmp.Or(cfg.Dir, ".")}
	}
	seen := map[string]bool{}
	for _, source := range sources {
		dir, isGit := config.GitPath(source)
		if isDir, _ := afero.IsDir(files, source); isDir {
			dir = source
		} else if !isGit {
			dir = filepath.Dir(source)
		}
		if seen[absolute(dir)] || source == limits.StandardInput {
			continue
		}
		top, inCheckout := limits.Checkout(files, absolute(dir))
		if _, inside := limits.Below(absolute(cfg.Dir), top); !inCheckout && inside {
			top = absolute(cfg.Dir)
		}
		for ; !seen[absolute(dir)]; dir = filepath.Join(dir, "..") {
			seen[absolute(dir)], dirs = true, append(dirs, dir)
			// What lies in vendor/ or testdata/ is another project's.
			if name := filepath.Base(absolute(dir)); absolute(dir) == top || config.IsForeignFolder(name) && name[0] != '.' {
				break
			}
		}
	}
	return dirs
}

// findFragments returns the folders that hold fragments, and the paths of all that may come to hold some.
func findFragments(files afero.Fs, cfg *config.Config) (folders []*fragment.Folder, places []string) {
	project := limits.NewFence(files, cfg.Dir)
	for _, dir := range projectDirs(files, cfg) {
		found, possible := fragment.Find(files, project.Around(dir), dir)
		for _, folder := range found {
			isSame := func(other *fragment.Folder) bool { return absolute(other.Path) == absolute(folder.Path) }
			// Further up lies the configuration of a folder that was only guessed at.
			folders = append(slices.DeleteFunc(folders, isSame), folder)
		}
		places = append(places, possible...)
	}
	return folders, places
}

// Watched lists what a load reads besides the sources: folders of fragments, and what git writes for a commit or a tag.
func Watched(files afero.Fs, cfg *config.Config) []string {
	_, paths := findFragments(files, cfg)
	for _, dir := range projectDirs(files, cfg) {
		paths = union(paths, repo.StateFiles(files, dir))
	}
	return paths
}

// withoutFragments drops the files that a search of folders has found and that are a fragment tool's.
func (r *repoReader) withoutFragments(list []file) []file {
	return slices.DeleteFunc(list, func(f file) bool {
		return !f.named && slices.ContainsFunc(r.folders, func(folder *fragment.Folder) bool { return folder.Owns(f.path) })
	})
}

// ownerOf returns the product whose project holds a folder of fragments most closely.
func (r *repoReader) ownerOf(folder *fragment.Folder) *product {
	var owner *product
	for _, p := range r.products {
		_, holds := limits.Below(p.folder(), absolute(folder.Project))
		if p.folder() != "" && holds && (owner == nil || len(p.folder()) > len(owner.folder())) {
			owner = p
		}
	}
	switch {
	case owner != nil:
		return owner
	case len(r.products) == 1:
		return r.products[0]
	}
	return r.named("")
}

// repositoryOf returns that of the product's releases, or else that of the checkout around dir.
func (r *repoReader) repositoryOf(ctx context.Context, p *product, dir string) forge.Repository {
	address := cmp.Or(forge.Commonest(p.asRead()), r.cfg.Repository)
	if checkout := r.finder.Find(ctx, dir); address == "" && checkout != nil && len(checkout.Remotes) > 0 {
		address = checkout.Remotes[0]
	}
	return forge.At(address, r.cfg.Forge)
}

// readFragment reads a file of the folder as it is now.
func (r *repoReader) readFragment(folder *fragment.Folder, name string, repository forge.Repository) []fragment.Entry {
	data, err := limits.ReadFile(r.files, folder.PathOf(name))
	if err != nil {
		r.problems = append(r.problems, cannotRead(folder.PathOf(name), err))
		return nil
	}
	entries, problems := folder.Read(name, data, repository.Address)
	r.paths[folder.NameOf(name)], r.problems = folder.PathOf(name), append(r.problems, problems...)
	return entries
}
