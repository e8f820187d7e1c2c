package generator

import (
	"path/filepath"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/notes"
)

// manifestsOfSources returns the package manifests that may name a product: the project's, and those in the folders
// from each source up to its package.
func manifestsOfSources(files afero.Fs, cfg *config.Config) (paths []string) {
	folders := map[string]bool{cfg.ProjectDir(): true}
	for _, source := range cfg.AllSources() {
		home := discover.File{Path: source}.Home()
		for dir := filepath.Dir(source); dir != home; dir = filepath.Dir(dir) {
			folders[dir] = true
		}
		folders[home] = true
	}
	for dir := range folders {
		folder, err := files.Open(dir)
		if err != nil {
			continue // the load reports it
		}
		names, _ := folder.Readdirnames(0) // afero.ReadDir would stat each file, on every save
		_ = folder.Close()
		paths = append(paths, manifestsAmong(dir, names)...)
	}
	return paths
}

// manifestsOfTags returns all manifests of the checkouts in which a package has only tags, since any may be its own.
func (p *Project) manifestsOfTags() (paths []string) {
	roots := map[string]bool{}
	for _, release := range p.catalog.Releases {
		if checkout := p.read.Code[release.Product].Checkout; checkout != nil && release.Product != "" && release.Source.File == notes.GitFile {
			roots[checkout.Root] = true
		}
	}
	for root := range roots {
		paths = append(paths, manifestsAmong(root, discover.ListFiles(p.options.Files, root))...)
	}
	return paths
}

func manifestsAmong(dir string, names []string) (paths []string) {
	for _, name := range names {
		if manifest.IsFile(filepath.Base(name)) {
			paths = append(paths, filepath.Join(dir, name))
		}
	}
	return paths
}
