package site

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/theme"
)

const (
	bodiesFolder   = "layouts/annals/"
	partialsFolder = "layouts/_partials/annals/"
	hooksFolder    = "layouts/_markup/"
)

// templatesFor leaves out the built-in templates that no page needs, since parsing them takes most of the time of a small render.
func (s *Site) templatesFor(pages []planner.Page) []string {
	used := map[string]bool{}
	for _, page := range pages {
		used[page.Layout] = true
	}
	names := slices.DeleteFunc(s.tree.Theme.Names("layouts/"), func(name string) bool {
		layout, isBody := layoutOf(name)
		return isBody && !used[layout] && s.tree.Theme.Files[name].BuiltIn
	})
	if s.tree.Theme.HasOwnTemplates() {
		return names // they may call any partial, by a name that they compute
	}
	hasMarkdown := slices.ContainsFunc(pages, planner.Page.NeedsHugo)
	return s.withPartials(slices.DeleteFunc(names, func(name string) bool {
		return strings.HasPrefix(name, partialsFolder) || strings.HasPrefix(name, hooksFolder) && !hasMarkdown
	}))
}

// partialCall matches the name of a partial, as both `partial` and `template` take it.
var partialCall = regexp.MustCompile(`annals/([\w-]+\.html)"`)

// withPartials adds to built-in templates all that they call.
func (s *Site) withPartials(names []string) []string {
	for i := 0; i < len(names); i++ {
		for _, call := range partialCall.FindAllSubmatch(s.tree.Theme.Files[names[i]].Data, -1) {
			if partial := partialsFolder + string(call[1]); !slices.Contains(names, partial) {
				names = append(names, partial)
			}
		}
	}
	return names
}

func layoutOf(name string) (layout string, isBody bool) {
	dir, file := path.Split(name)
	return strings.TrimSuffix(file, path.Ext(file)), dir == bodiesFolder
}

var indentation = regexp.MustCompile(`(?m)^ +`)

// withoutIndentation removes the indentation of a built-in template, which thousands of pages would repeat.
func withoutIndentation(name string, file theme.File) []byte {
	if !file.BuiltIn || path.Ext(name) != ".html" {
		return file.Data
	}
	return indentation.ReplaceAll(file.Data, nil)
}

var dataOfDot = regexp.MustCompile(`partial "annals/page\.html" \.([ )])`)

// withDirectData spares built-in templates the partial that finds a page's data, which would take a tenth of a build.
// It is only right where every page is a virtualPage, and no template of the user's could pass another dot.
func withDirectData(template []byte) []byte {
	return dataOfDot.ReplaceAll(template, []byte(".AnnalsData$1"))
}
