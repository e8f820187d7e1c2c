package site

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"path/filepath"
	"sync"
	"testing"

	"github.com/bep/logg"
	"github.com/gohugoio/hugo/common/loggers"
	hugoconfig "github.com/gohugoio/hugo/config"
	"github.com/gohugoio/hugo/config/allconfig"
	"github.com/gohugoio/hugo/deps"
	"github.com/gohugoio/hugo/hugofs"
	"github.com/gohugoio/hugo/hugolib"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/render/tree"
	"github.com/annals/annals/generator/internal/render/view"
)

// workingDir is the Hugo project's folder, in memory.
var workingDir = filepath.FromSlash("/annals-site")

// render runs a fresh Hugo over some pages. A page depends on no other, so any set of them will do.
func (s *Site) render(ctx context.Context, pages []tree.Page, emit Emit) error {
	if s.tree.Snapshot != nil {
		emit = frozen(pages, emit)
	}
	output := newSink(ctx, pages, emit)
	_, err := s.attempt(ctx, pages, output)
	switch {
	case output.failure() != nil:
		return output.failure()
	case errors.Is(err, errStopped):
		return s.findFailure(ctx, pages, output)
	case err != nil:
		return err
	}
	return output.missing()
}

// attempt runs Hugo. logged says that the error is only what a template has logged.
func (s *Site) attempt(ctx context.Context, pages []tree.Page, output *sink) (logged bool, err error) {
	if err := ctx.Err(); err != nil {
		return false, err
	}
	project, origins, err := s.hugoProject(pages)
	if err != nil {
		return false, err
	}
	defer output.seal()
	var log bytes.Buffer
	if err = runHugo(project, output, &log, s.tree.Site, pages); err == nil || errors.Is(err, errStopped) {
		return false, err
	}
	failure := templateFailure(err, log.String(), origins)
	failure.Line -= min(failure.Line, s.linesAddedTo(failure.File, pages))
	return isLogged(err), failure
}

// linesAddedTo returns how many lines more Hugo sees in a hand-written page, which may have had no front matter.
func (s *Site) linesAddedTo(file string, pages []tree.Page) int {
	for _, page := range pages {
		if page.NeedsHugo() && page.Doc.File == file {
			_, data, _ := s.tree.ContentFile(page) // hugoProject has seen it work
			return bytes.Count(data, []byte("\n")) - bytes.Count(page.Doc.Body, []byte("\n"))
		}
	}
	return 0
}

// hugoProject writes the configuration, the templates and the content tree. origins gives the user's path of each.
func (s *Site) hugoProject(pages []tree.Page) (project afero.Fs, origins map[string]string, err error) {
	project, origins = afero.NewMemMapFs(), map[string]string{}
	write := func(name string, data []byte, failure error) {
		if err = cmp.Or(err, failure); err == nil {
			err = afero.WriteFile(project, filepath.Join(workingDir, filepath.FromSlash(name)), data, 0o644)
		}
	}
	settings, failure := json.Marshal(s.hugoSettings())
	write("hugo.json", settings, failure)
	words, failure := s.tree.Theme.Strings.HugoFile()
	write("i18n/"+s.tree.Catalog.Config.Language+".json", words, failure)
	for _, name := range s.templatesFor(pages) {
		file := s.tree.Theme.Files[name]
		origins[name] = file.Origin
		write(name, withoutIndentation(name, file), nil)
	}
	for _, page := range pages {
		name, data, failure := s.tree.ContentFile(page)
		if page.Doc != nil {
			origins["content/"+name] = page.Doc.File
			if failure != nil {
				failure = frontmatter.Malformed.At(page.Doc.File, 1, "the front matter cannot be used: %v", failure).
					WithFix("Put that value in quotes.")
			}
		}
		write("content/"+name, data, failure)
	}
	return project, origins, err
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
		"outputFormats": table{tree.FeedLayout: table{"mediaType": "application/xml", "isPlainText": true}},
		// A build is a function of its input: templates reach neither programs, nor the environment, nor the network.
		"security": table{"exec": table{"allow": "none"}, "funcs": table{"getenv": "none"}, "http": table{"urls": "none"}},
		"markup": table{
			"highlight": table{"noClasses": false, "lineNumbersInTable": false},
			"goldmark":  table{"renderer": table{"unsafe": true}, "extensions": table{"typographer": table{"disable": true}}},
		},
	}
}

// pageData hands a template the data that its page's file names.
type pageData map[string]func() *view.Page

// Of is called by templates.
func (d pageData) Of(name string) *view.Page { return d[name]() }

// runHugo asks for site only once Hugo is set up, since another goroutine may still be preparing it.
func runHugo(project afero.Fs, output *sink, log io.Writer, site func() *view.Site, pages []tree.Page) error {
	flags := hugoconfig.New()
	flags.Set("workingDir", workingDir)
	flags.Set("publishDir", "public")
	configs, err := allconfig.LoadConfig(allconfig.ConfigSourceDescriptor{
		Fs: project, Flags: flags, Logger: loggers.New(loggers.Options{StdOut: io.Discard, StdErr: io.Discard}),
		Environ: []string{"ANNALS=1"}, // an empty list would let the process's HUGO_ variables in
	})
	if err != nil {
		return err
	}
	source := &watchedProject{Fs: project}
	hugo, err := hugolib.NewHugoSites(deps.DepsCfg{
		Configs: configs, Fs: hugofs.NewFromSourceAndDestination(source, output, flags),
		LogLevel: logg.LevelError, StdOut: io.Discard, StdErr: log,
	})
	if err != nil {
		return err
	}
	data := make(pageData, len(pages))
	for _, page := range pages {
		data["/"+string(page.Path)] = sync.OnceValue(func() *view.Page { // the frame and the body both ask
			output.begin(page)
			return page.Data()
		})
	}
	hugo.Sites[0].Store().Set("annals", data)
	hugo.Sites[0].Store().Set("annals-site", site())
	build := func() error { return errors.Join(hugo.Build(hugolib.BuildCfg{NoBuildLock: true}), hugo.Close()) }
	if len(pages) == 1 {
		return build()
	}
	return source.untilStopped(hugo, build)
}
