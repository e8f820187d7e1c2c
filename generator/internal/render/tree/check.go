package tree

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

var (
	brokenLink = diag.Define("broken-link", diag.Warning)
	takenPath  = diag.Define("page-taken", diag.Error)
)

// Check finds the links that lead nowhere, without rendering a page.
func (t *Tree) Check() diag.List {
	var found diag.List
	check := func(from origin, text string, at notes.Position) {
		if !markup.MayLinkInternally(text) {
			return
		}
		markup.Render(text, markup.Linker{Resolve: func(destination string, image bool) string {
			address := t.resolve(from, destination, image)
			if address == "" {
				found = append(found, t.brokenLinkIn(text, at, destination))
			}
			return address
		}})
	}
	for _, release := range t.Catalog.Releases {
		for _, entry := range release.Entries {
			check(originOf(release, entry.Source.File), entry.Text, entry.Source)
		}
		for _, section := range release.Sections {
			for _, prose := range section.Prose {
				check(originOf(release, prose.Source.File), prose.Text, prose.Source)
			}
		}
		for _, advisory := range release.Advisories {
			check(originOf(release, advisory.Source.File), advisory.Text, advisory.Source)
		}
	}
	return append(found, t.checkUsersPages()...)
}

func (t *Tree) checkUsersPages() diag.List {
	found, cfg := t.checkManuals(), t.Catalog.Config
	for _, link := range cfg.Links {
		if t.configuredLink(t.plain(), link.URL) == "" {
			found = append(found, brokenLink.At(cfg.File, 0, "the [[link]] to %q leads nowhere, so it is left out", link.URL).
				WithFix("Give a path of the site or a full address."))
		}
	}
	for _, logo := range []string{cfg.Theme.Logo, cfg.Theme.LogoDark} {
		if logo != "" && t.Theme.Static[string(logoPath(logo))] == "" {
			found = append(found, brokenLink.At(cfg.File, 0, "the logo static/%s is missing", logoPath(logo)).
				WithFix("Put the file there, or correct logo under [theme]."))
		}
	}
	return found
}

// Clashes reports the user's files that stand where the site needs a folder, or need one where it has a file.
// own gives the path of each by its name in the site.
func (t *Tree) Clashes(own map[string]string) error {
	if len(own)+len(t.Content.Pages) == 0 {
		return nil
	}
	files := t.fileNames()
	maps.Copy(files, own)
	var found diag.List
	reported := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			if _, isFile := files[dir]; isFile && !reported[dir] {
				reported[dir] = true
				found = append(found, takenPath.At(cmp.Or(files[dir], files[name]), 0, "/%s cannot be both a file and the folder of /%s", dir, name).
					WithFix("Rename or move it."))
			}
		}
	}
	return found.Err()
}

// fileNames holds the path of its source for a hand-written page, and "" for all else.
// It leaves out the data of the scripts, which is costly to plan and lies beside pages.
func (t *Tree) fileNames() map[string]string {
	names := map[string]string{}
	for _, part := range t.parts {
		if part.dataOnly || part.prefix == urls.SearchData {
			continue
		}
		for _, page := range part.plan().Pages {
			names[page.Path.File()] = ""
			if page.Doc != nil {
				names[page.Path.File()] = page.Doc.File
			}
		}
		for _, file := range part.plan().Files {
			names[file.Path.File()] = ""
		}
	}
	return names
}

// brokenLinkIn reports a link of a text that starts at a position. A source without lines gets none.
func (t *Tree) brokenLinkIn(text string, at notes.Position, destination string) diag.Diagnostic {
	line := at.Line
	if before, _, found := strings.Cut(text, destination); found && line > 0 {
		line += strings.Count(before, "\n")
	}
	return brokenLink.At(t.Paths[at.File], line, "the link to %q leads nowhere, so only its text is shown", destination).
		WithFix("Correct it. A link to a file of the repository needs repository in annals.toml.")
}
