package site

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"

	"github.com/bep/logg"
	"github.com/gohugoio/hugo/common/loggers"
	hugoconfig "github.com/gohugoio/hugo/config"
	"github.com/gohugoio/hugo/config/allconfig"
	"github.com/gohugoio/hugo/deps"
	"github.com/gohugoio/hugo/hugofs"
	"github.com/gohugoio/hugo/hugolib"
	"github.com/gohugoio/hugo/resources/page"
	"github.com/gohugoio/hugo/tpl/tplimpl"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// engine is a Hugo instance that has parsed the templates and rendered nothing. annals executes the templates itself,
// which spares Hugo a page of its own for each of thousands, and gives each page's error as a value.
type engine struct {
	hugo  *hugolib.HugoSites
	base  urls.Base
	blank page.Page
	// written holds the pages whose text Hugo renders, by the parameter "annals" of their content files.
	written map[string]*writtenPage
	layouts map[string]*tplimpl.TemplInfo
	// unframed holds the layouts that withoutFrame has changed, and frames their frames, by frameKey.
	unframed map[string]bool
	frames   sync.Map
	// published receives the resources that users' templates publish.
	published afero.Fs
	// log receives what errorf and a broken ref report. Neither stops a template.
	log bytes.Buffer
}

type writtenPage struct {
	hugo page.Page
	data func() *view.Page
}

// startEngine loads a project. Whether or not it fails, the engine must be closed.
func startEngine(p project) (*engine, error) {
	e := &engine{unframed: p.unframed}
	files, err := p.inMemory()
	if err == nil {
		err = e.load(files)
	}
	return e, err
}

func (e *engine) load(project afero.Fs) error {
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
	files := hugofs.NewFromSourceAndDestination(project, afero.NewMemMapFs(), flags)
	e.hugo, err = hugolib.NewHugoSites(deps.DepsCfg{
		Configs: configs, Fs: files, LogLevel: logg.LevelError, StdOut: io.Discard, StdErr: &e.log,
	})
	if err != nil {
		return err
	}
	if err := e.hugo.Build(hugolib.BuildCfg{NoBuildLock: true, SkipRender: true}); err != nil {
		return err
	}
	site := e.hugo.Sites[0]
	site.Store().Set("annals", pageFinder{e})
	e.published = files.PublishDir
	e.blank, err = site.GetPage(blankPath)
	return err
}

// index finds the layout of each page that the project was written for, and its Hugo page if it has one.
func (e *engine) index(base urls.Base, pages []planner.Page) {
	e.base = base
	e.layouts, e.written = map[string]*tplimpl.TemplInfo{frameLayout: e.findLayout(frameLayout)}, map[string]*writtenPage{}
	for _, p := range pages {
		if _, found := e.layouts[p.Layout]; !found {
			e.layouts[p.Layout] = e.findLayout(p.Layout)
		}
		if p.NeedsHugo() {
			e.written["/"+string(p.Path)] = &writtenPage{data: sync.OnceValue(p.Data)}
		}
	}
	for _, hugoPage := range e.hugo.Pages() {
		if written := e.writtenAs(hugoPage); written != nil {
			written.hugo = hugoPage
		}
	}
}

func (e *engine) writtenAs(hugoPage page.Page) *writtenPage {
	key, _ := hugoPage.Params()["annals"].(string)
	return e.written[key]
}

func (e *engine) findLayout(name string) *tplimpl.TemplInfo {
	wanted := tplimpl.TemplateDescriptor{Kind: "page", LayoutFromUser: name, OutputFormat: "html", MediaType: "text/html"}
	if name == planner.FeedLayout {
		wanted.OutputFormat, wanted.MediaType, wanted.IsPlainText = planner.FeedLayout, "application/xml", true
	}
	site := e.hugo.Sites[0]
	return site.TemplateStore.LookupPagesLayout(tplimpl.TemplateQuery{
		Path: "/annals", Category: tplimpl.CategoryLayout, Sites: page.GetSiteVector(e.blank), Desc: wanted,
	})
}

// execute writes one page. It writes nothing if Hugo has no such layout or page. It is safe for concurrent use.
func (e *engine) execute(ctx context.Context, out *bytes.Buffer, p planner.Page) error {
	if !p.NeedsHugo() {
		dot := &virtualPage{hugoPage: e.blank, planned: p, base: e.base, data: p.Data()}
		if e.unframed[p.Layout] {
			return e.executeFramed(ctx, out, dot)
		}
		return e.run(ctx, out, p.Layout, dot)
	}
	dot := e.written["/"+string(p.Path)].hugo
	if dot == nil {
		return nil
	}
	// Content returns the error in a page's text. Summary and the like, which a template may call first, hide it.
	if _, err := dot.Content(e.hugo.Sites[0].TemplateStore.PrepareTopLevelRenderCtx(ctx, dot)); err != nil {
		return err
	}
	return e.run(ctx, out, p.Layout, dot)
}

func (e *engine) run(ctx context.Context, out io.Writer, layout string, dot page.Page) error {
	if e.layouts[layout] == nil {
		return nil
	}
	templates := e.hugo.Sites[0].TemplateStore
	return templates.ExecuteWithContext(templates.PrepareTopLevelRenderCtx(ctx, dot), e.layouts[layout], out, dot)
}

// loggedError returns the first error that a template has logged. Call it when none is running.
func (e *engine) loggedError() error {
	if line, _, _ := bytes.Cut(e.log.Bytes(), []byte("\n")); len(line) > 0 {
		return errors.New(string(bytes.TrimSpace(bytes.TrimPrefix(line, []byte("ERROR")))))
	}
	return nil
}

func (e *engine) close() {
	if e.hugo != nil {
		_ = e.hugo.Close() // it has only files in memory
	}
}

// pageFinder is what the partial annals/page.html finds in the site's store.
type pageFinder struct{ engine *engine }

// Of returns the data of the page that a template, shortcode or render hook has. It takes any, since reflection
// would compare every method of page.Page on each call.
func (f pageFinder) Of(dot any) *view.Page {
	switch dot := dot.(type) {
	case *virtualPage:
		return dot.data
	case page.Page:
		if written := f.engine.writtenAs(dot); written != nil {
			return written.data()
		}
	}
	return &view.Page{Body: &view.Doc{}} // a hook gets the blank page from RenderString on a virtual one
}
