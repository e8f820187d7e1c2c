package notehtml

import (
	"strconv"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/subject"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/view"
	"github.com/annals/annals/generator/notes"
)

// Advisory renders an advisory.
func (w *Writer) Advisory(a catalog.AdvisoryItem) view.Advisory {
	linker := w.Linker(OriginOf(a.Release, a.Source.File), nil)
	item := view.Advisory{
		ID: a.ID, URL: w.SubjectURL(subject.CVE, a.ID), Upstream: markup.SafeURL(a.URL),
		TitleHTML: markup.Inline(a.Title, linker).HTML, TextHTML: markup.Render(a.Text, linker).HTML,
		Rating: view.Badge{Text: a.Rating, Class: urls.Slug(a.Rating)},
	}
	if a.Score > 0 {
		item.Rating.Text = strings.TrimSpace(a.Rating + " " + strconv.FormatFloat(a.Score, 'f', 1, 64))
	}
	return item
}

// Dependencies are the rows of a table of changed dependencies.
func (w *Writer) Dependencies(list []notes.Dependency) []view.Dependency {
	rows := make([]view.Dependency, len(list))
	for i, d := range list {
		rows[i] = view.Dependency{Name: d.Name, URL: w.SubjectURL(subject.Dependency, d.Name), From: d.From, To: d.To, Compare: markup.SafeURL(d.URL)}
		rows[i].HTML = dependencyRow(rows[i])
	}
	return rows
}
