package site

import (
	"context"
	"encoding/json"
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
)

// Export writes an Embedded site as the content, layouts, assets and i18n folders of a Hugo module.
// Its templates are those of Build; they find their data as JSON under assets/annals/.
func (s *Site) Export(ctx context.Context, emit Emit) error {
	plan, emit := s.plan(), s.rejectDebris(emit)
	jobs := []job{func(context.Context) error { return s.exportShared(emit) }}
	for _, page := range plan.Pages {
		jobs = append(jobs, func(context.Context) error { return exportPage(page, emit) })
	}
	// Hugo publishes the files beside a page with it.
	besidePages := func(name string, data []byte) error { return emit("content/"+name, data) }
	for _, file := range plan.Files {
		jobs = append(jobs, func(context.Context) error { return emitFile(file, besidePages) })
	}
	return runAll(ctx, jobs)
}

func (s *Site) exportShared(emit Emit) error {
	for _, name := range s.tree.Theme.Names("layouts/") {
		layout, isBody := layoutOf(name)
		if isBody && layout != planner.FeedLayout && layout != "doc" || strings.HasPrefix(name, partialsFolder) {
			if err := emit(name, withOwnWords(s.tree.Theme.Files[name].Data)); err != nil {
				return err
			}
		}
	}
	words, err := s.tree.Theme.Strings.HugoFile()
	if err == nil {
		err = emit("i18n/"+s.tree.Catalog.Config.Language+".json", words)
	}
	if err == nil {
		err = emit("assets/annals/words.json", words)
	}
	if err != nil {
		return err
	}
	return emitJSON(emit, "assets/annals/site.json", s.tree.View())
}

// translation matches a call of T with one of the theme's keys, and with its values if it has any.
var translation = regexp.MustCompile(`\bT ((?:"annals_[\w-]+"|\(print "annals_[^()]*\))(?: \(dict (?:[^()]|\([^()]*\))*\))?)(\s*(?:-?\}\}|[)|]))`)

// withOwnWords lets a template fall back to the export's words. Hugo's T would print nothing in a site of another language.
func withOwnWords(template []byte) []byte {
	return translation.ReplaceAll(template, []byte(`partial "annals/word.html" (slice $1)$2`))
}

func exportPage(page planner.Page, emit Emit) error {
	data := page.Data()
	name, contents, err := exportedFile(page, data.Title)
	if err == nil {
		err = emit("content/"+name, contents)
	}
	if err != nil {
		return err
	}
	return emitJSON(emit, "assets/annals/"+string(page.Path)+"page.json", data)
}

// exportedFile is the file of a page in a tree that another Hugo site mounts. Each page is a section,
// so that its URL follows from its folder, wherever the tree is mounted.
func exportedFile(p planner.Page, title string) (name string, data []byte, err error) {
	front := map[string]any{
		"type": "annals", "layout": p.Layout, "title": title, "outputs": []string{"html"},
		"params": map[string]any{"annals": "/" + p.Path, "annals_path": p.Path.Escaped()},
	}
	if p.Path != urls.Home {
		front["build"] = map[string]any{"list": "never"} // thousands of pages would flood the site's own lists
	}
	data, err = json.MarshalIndent(front, "", "  ")
	return string(p.Path) + "_index.md", append(data, '\n'), err
}

func emitJSON(emit Emit, name string, value any) error {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	return emit(name, []byte(out.String()))
}
