// Package media plans the pictures and videos that lie beside the release notes.
package media

import (
	"fmt"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/pages"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/notes"
)

// Add plans a file for each picture and video that the sources have found fit to publish.
func Add(c pages.Context) {
	c.AddPart("media/", func(plan *planner.Plan) {
		planned := map[string]bool{}
		for _, release := range c.Catalog.Releases {
			for _, media := range release.Media {
				if name := media.Name(); media.Path != "" && !planned[name] {
					planned[name] = true
					plan.AddFile(urls.Path(name), func() ([]byte, error) { return read(c.Files, media) })
				}
			}
		}
	})
}

func read(files afero.Fs, media notes.Media) ([]byte, error) {
	if !archive.HasName(media.Path) {
		return folder.Read(files, media.Path)
	}
	data, found, err := archive.ReadFile(files, media.Path, media.Name())
	if err == nil && !found {
		err = fmt.Errorf("%s lacks %s, which its notes show", media.Path, media.Name())
	}
	return data, err
}
