package site

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
)

// workingDir is the Hugo project's folder, in memory.
var workingDir = filepath.FromSlash("/annals-site")

// blankPath is the path of the one empty Hugo page, which every virtualPage embeds.
const blankPath = "/annals/blank"

// project is the input of one Hugo instance.
type project struct {
	// files are keyed by their slash-separated names.
	files map[string][]byte
	// origins gives the user's path of each file.
	origins map[string]string
	// unframed holds the layouts that withoutFrame has changed.
	unframed map[string]bool
}

// inMemory returns the project as the file system that Hugo reads.
func (p project) inMemory() (afero.Fs, error) {
	files := afero.NewMemMapFs()
	for name, data := range p.files {
		if err := afero.WriteFile(files, filepath.Join(workingDir, filepath.FromSlash(name)), data, 0o644); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// hugoProject writes the configuration, the templates, and a content file for each page whose text Hugo renders.
func (s *Site) hugoProject(pages []planner.Page) (p project, err error) {
	p = project{map[string][]byte{}, map[string]string{}, map[string]bool{}}
	write := func(name string, data []byte, failure error) {
		p.files[name], err = data, cmp.Or(err, failure)
	}
	settings, failure := json.Marshal(s.hugoSettings())
	write("hugo.json", settings, failure)
	words, failure := s.tree.Theme.Strings.HugoFile()
	write("i18n/"+s.tree.Catalog.Config.Language+".json", words, failure)
	isDirect := !s.tree.Theme.HasOwnTemplates() && !slices.ContainsFunc(pages, planner.Page.NeedsHugo)
	for _, name := range s.templatesFor(pages) {
		file := s.tree.Theme.Files[name]
		p.origins[name] = file.Origin
		data := withoutIndentation(name, file)
		if isDirect {
			data = withDirectData(data)
		}
		if layout, isBody := layoutOf(name); isDirect && isBody {
			data, p.unframed[layout] = withoutFrame(data)
		}
		write(name, data, nil)
	}
	if isDirect {
		write(bodiesFolder+frameLayout+".html", []byte(frameTemplate), nil)
	}
	write("content"+blankPath+".md", []byte(`{"build":{"list":"never"}}`), nil)
	for _, page := range pages {
		if !page.NeedsHugo() {
			continue
		}
		name, data, failure := contentFile(page)
		if failure != nil {
			failure = frontmatter.Malformed.At(page.Doc.File, 1, "the front matter cannot be used: %v", failure).
				WithFix("Put that value in quotes.")
		}
		p.origins["content/"+name] = page.Doc.File
		write("content/"+name, data, failure)
	}
	return p, err
}

// contentFile is the file that Hugo gets for a hand-written page. It keeps the user's front matter as parameters, on one
// line, so that Hugo's line numbers are the file's. It keeps the file's name too, which shortcodes may look for, unless
// Hugo reads a meaning into it, as into index.md and foo.en.md.
func contentFile(p planner.Page) (name string, data []byte, err error) {
	name = p.Doc.Name
	if !p.Doc.IsForHugo() || p.Doc.Path != urls.Path(strings.TrimSuffix(name, ".md")+"/") || strings.Count(name, ".") > 1 {
		name = fmt.Sprintf("annals/p%x.md", p.Path)
	}
	params := map[string]any{}
	maps.Copy(params, p.Doc.Params)
	params["annals"] = "/" + p.Path
	data, err = json.Marshal(map[string]any{
		"type": "annals", "layout": p.Layout, "title": p.Doc.Title, "url": "/" + p.Path, "params": params,
	})
	if !strings.HasPrefix(string(p.Doc.Body), "\n") {
		data = append(data, '\n')
	}
	return name, append(data, p.Written.Markdown()...), err
}

func (s *Site) hugoSettings() map[string]any {
	type table = map[string]any
	cfg := s.tree.Catalog.Config
	return table{
		"title": s.tree.Title, "baseURL": s.tree.Base.Origin + s.tree.Base.Root,
		"defaultContentLanguage": cfg.Language, "languages": table{cfg.Language: table{}},
		"disableKinds":   []string{"home", "section", "taxonomy", "term", "rss", "sitemap", "robotstxt", "404"},
		"taxonomies":     table{},
		"disableAliases": true, "disableDefaultSiteRedirect": true, "disableHugoGeneratorInject": true,
		"buildFuture": true, "buildExpired": true, "noBuildLock": true, "timeout": "1h",
		"enableMissingTranslationPlaceholders": testing.Testing(), // for rejectDebris
		"cacheDir":                             filepath.Join(workingDir, "cache"), "build": table{"noJSConfigInAssets": true},
		"outputFormats": table{planner.FeedLayout: table{"mediaType": "application/xml", "isPlainText": true}},
		// A build is a function of its input: templates reach neither programs, nor the environment, nor the network.
		"security": table{"exec": table{"allow": "none"}, "funcs": table{"getenv": "none"}, "http": table{"urls": "none"}},
		"markup": table{
			"highlight": table{"noClasses": false, "lineNumbersInTable": false},
			"goldmark":  table{"renderer": table{"unsafe": true}, "extensions": table{"typographer": table{"disable": true}}},
		},
	}
}
