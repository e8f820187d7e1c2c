package format

import (
	"cmp"
	"path"
	"path/filepath"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/notes"
)

// FindPlaces sets the place of each file in its checkout. Without one, as in an unpacked archive, the project's folder
// stands for it. A file that is only named on the command line then has no place, since it could lie anywhere.
func FindPlaces(files afero.Fs, cfg *config.Config, checkouts map[string]*repo.Checkout, list []discover.File) {
	roots := map[*repo.Checkout]string{}
	if cfg.File != "" || cfg.Found {
		roots[nil] = limits.RealPath(files, cmp.Or(cfg.Dir, "."))
	}
	for i, f := range list {
		checkout := checkouts[f.Path]
		if checkout != nil && roots[checkout] == "" {
			roots[checkout] = limits.RealPath(files, checkout.Root)
		}
		if roots[checkout] == "" || f.IsPipe {
			continue
		}
		if place, inside := limits.Below(roots[checkout], limits.RealPath(files, f.Path)); inside {
			list[i].Place = filepath.ToSlash(place)
		}
	}
}

// placeFiles tells a release where its files lie in the repository. A copy of another project's changelog does not lie there.
func (d *Document) placeFiles(release *notes.Release) {
	if d.Role != Primary || d.Place == "" || forge.Differ(d.Remote, release.Repository) {
		return
	}
	paths := map[string]string{}
	for name := range filesOf(release) {
		// An included file is named from beside the document.
		relative, err := filepath.Rel(filepath.FromSlash(path.Dir(d.Name)), filepath.FromSlash(name))
		place := path.Join(path.Dir(d.Place), filepath.ToSlash(relative))
		if name == d.Name {
			place = d.Place
		}
		if err == nil && place != name && filepath.IsLocal(place) {
			paths[name] = place
		}
	}
	if len(paths) > 0 {
		release.Paths = paths
	}
}

func filesOf(release *notes.Release) map[string]bool {
	names := map[string]bool{release.Source.File: true}
	for _, note := range release.Notes {
		names[note.Source.File] = true
	}
	for _, section := range release.Sections {
		for _, prose := range section.Prose {
			names[prose.Source.File] = true
		}
	}
	for _, advisory := range release.Advisories {
		names[advisory.Source.File] = true
	}
	delete(names, "")
	return names
}
