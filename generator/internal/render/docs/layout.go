package docs

import (
	"path/filepath"
	"slices"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/publishable/gitignore"
)

// layout says where a project keeps its docs. Its paths open in the working folder, or at the root of a tag.
type layout struct {
	// root is the absolute path of that place.
	root string
	// base holds annals.toml. content and dir are empty if they are not to be read.
	base, content, dir string
	// folder is where the site has the manual, and baseURL where the site is.
	folder, baseURL string
	// sources are the absolute paths of the notes.
	sources []string
	// excluded holds the patterns of exclude under [docs].
	excluded gitignore.Patterns
}

func workingLayout(cfg *config.Config) layout {
	l := layout{root: absolute("."), base: cfg.Dir, dir: cfg.Docs.Dir, folder: cfg.Docs.Folder(), baseURL: cfg.BaseURL}
	l.excluded, _ = gitignore.Compile(cfg.Docs.Exclude) // loading the configuration has checked them
	if cfg.File != "" {
		l.content = filepath.Join(cfg.Dir, "content")
	}
	if l.dir == filepath.Join(l.content, l.folder) {
		l.dir = "" // it is published there anyway
	}
	for _, source := range slices.Concat(cfg.AllSources(), cfg.Replaced) {
		l.sources = append(l.sources, l.absolute(source))
	}
	return l
}

// in returns the layout as it is at a tag of a checkout.
func (l layout) in(checkout string) layout {
	moved := func(path string) string {
		if below, inside := limits.Below(checkout, l.absolute(path)); inside && path != "" {
			return below
		}
		return ""
	}
	l.root, l.base, l.content, l.dir = checkout, moved(l.base), moved(l.content), moved(l.dir)
	return l
}

func absolute(path string) string {
	path, _ = filepath.Abs(path)
	return path
}

func (l layout) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(l.root, path)
}

// sourcesIn holds the sources of notes that lie in a folder, by their names below it.
func (l layout) sourcesIn(dir string) map[string]bool {
	names := map[string]bool{}
	for _, source := range l.sources {
		if name, inside := limits.Below(l.absolute(dir), source); inside {
			names[filepath.ToSlash(name)] = true
		}
	}
	return names
}
