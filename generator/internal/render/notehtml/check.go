package notehtml

import (
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/notes"
)

// Check finds the links that lead nowhere, without rendering a page.
func (w *Writer) Check() diag.List {
	var found diag.List
	check := func(from Origin, text string, at notes.Position) {
		if !markup.MayLinkInternally(text) {
			return
		}
		markup.Render(text, markup.Linker{Resolve: func(destination string, image bool) string {
			href := w.Resolve(from, destination, image)
			if href == "" {
				found = append(found, w.brokenLinkIn(text, at, destination))
			}
			return href
		}})
	}
	for _, release := range w.Catalog.Releases {
		for _, entry := range release.Entries {
			check(OriginOf(release, entry.Source.File), entry.Text, entry.Source)
		}
		for _, section := range release.Sections {
			for _, prose := range section.Prose {
				check(OriginOf(release, prose.Source.File), prose.Text, prose.Source)
			}
		}
		for _, advisory := range release.Advisories {
			check(OriginOf(release, advisory.Source.File), advisory.Text, advisory.Source)
		}
	}
	return found
}

// brokenLinkIn reports a link of a text that starts at a position. A source without lines gets none.
func (w *Writer) brokenLinkIn(text string, at notes.Position, destination string) diag.Diagnostic {
	line := at.Line
	if before, _, found := strings.Cut(text, destination); found && line > 0 {
		line += strings.Count(before, "\n")
	}
	return planner.BrokenLink.At(w.Paths[at.File], line, "the link to %q leads nowhere, so only its text is shown", destination).
		WithFix("Correct it. A link to a file of the repository needs repository in annals.toml.")
}
