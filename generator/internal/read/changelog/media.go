package changelog

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// findMedia lists the pictures and videos that a release's blocks name by a relative path. Whether they exist is decided later.
func (r *reader) findMedia(release *notes.Release, blocks []*syntax.Block) {
	for leaf := range syntax.Leaves(blocks) {
		isCode := leaf.Kind == syntax.FencedCode || leaf.Kind == syntax.IndentedCode
		if isCode || !markup.MayLinkInternally(leaf.Text) {
			continue
		}
		for _, destination := range markup.Destinations(leaf.Text) {
			addMedia(release, destination, r.in.NameOf(leaf.File))
		}
	}
}

func addMedia(release *notes.Release, ref, file string) {
	const maxMedia = 1000
	media := notes.Media{Ref: ref, File: file}
	if markup.IsMedia(ref) && !markup.IsExternal(strings.TrimSpace(ref)) && len(release.Media) < maxMedia && !slices.Contains(release.Media, media) {
		release.Media = append(release.Media, media)
	}
}
