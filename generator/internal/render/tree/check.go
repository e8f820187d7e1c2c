package tree

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/render/pages/stack"
	"github.com/annals/annals/generator/internal/render/planner"
)

// Check finds the links that lead nowhere and the pages that are left out, without rendering a page.
func (t *Tree) Check() diag.List {
	found, cfg := slices.Concat(t.Notes.Check(), t.Manual.Check(), stack.Check(t.Site)), t.Catalog.Config
	for _, logo := range []string{cfg.Theme.Logo, cfg.Theme.LogoDark} {
		if logo != "" && t.Theme.Static[string(logoPath(logo))] == "" {
			found = append(found, planner.BrokenLink.At(cfg.File, 0, "the logo static/%s is missing", logoPath(logo)).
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
				found = append(found, planner.TakenPath.At(cmp.Or(files[dir], files[name]), 0, "/%s cannot be both a file and the folder of /%s", dir, name).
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
	for _, part := range t.AllParts() {
		if part.ScriptData {
			continue
		}
		for _, page := range part.Plan().Pages {
			names[page.Path.File()] = ""
			if page.Doc != nil {
				names[page.Path.File()] = page.Doc.File
			}
		}
		for _, file := range part.Plan().Files {
			names[file.Path.File()] = ""
		}
	}
	return names
}
