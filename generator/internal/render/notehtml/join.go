package notehtml

import (
	"strings"

	"github.com/annals/annals/generator/internal/render/view"
)

// Each item of a list costs a template several calls by reflection. The built-in ones print only an item's HTML, so
// where there are no others, a list reaches them as one item.

// JoinNotes returns a list as templates get it.
func (w *Writer) JoinNotes(list []*view.Note) []*view.Note {
	if w.needsParts || len(list) < 2 {
		return list
	}
	return []*view.Note{{HTML: join(list, func(note *view.Note) string { return note.HTML })}}
}

// JoinDependencies returns the rows of a table as templates get them.
func (w *Writer) JoinDependencies(rows []view.Dependency) []view.Dependency {
	if w.needsParts || len(rows) < 2 {
		return rows
	}
	return []view.Dependency{{HTML: join(rows, func(row view.Dependency) string { return row.HTML })}}
}

// JoinDownloads returns a list as templates get it.
func (w *Writer) JoinDownloads(list []view.Download) []view.Download {
	if w.needsParts || len(list) < 2 {
		return list
	}
	return []view.Download{{HTML: join(list, func(file view.Download) string { return file.HTML })}}
}

func join[T any](items []T, markupOf func(T) string) string {
	parts := make([]string, len(items))
	for i, item := range items {
		parts[i] = markupOf(item)
	}
	return strings.Join(parts, "")
}
