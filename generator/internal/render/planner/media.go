package planner

import (
	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/markup"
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

// CoverURL returns the URL of the cover that a release's source names, or "".
func (s *Site) CoverURL(r *catalog.Release) string {
	if path := MediaPath(r, r.Source.File, r.Image); path != "" {
		return s.Base.Link(path)
	}
	if len(r.Image) > 1 && s.Theme.Static[r.Image[1:]] != "" && r.Image[0] == '/' {
		return s.Base.Link(urls.Path(r.Image[1:]))
	}
	return markup.SafeURL(r.Image)
}
