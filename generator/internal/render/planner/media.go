package planner

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
)

// MediaPath returns where the site has a picture or a video that a text of a release names, or "". file is that of the text.
func MediaPath(r *catalog.Release, file, ref string) (path urls.Path) {
	for _, media := range r.Media {
		// In a Markdown export the texts have moved to another file, so there any with that name will do.
		if media.Ref == ref && media.Path != "" && (path == "" || media.File == file) {
			path = urls.Path(media.Name())
		}
	}
	return path
}
