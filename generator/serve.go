package generator

import (
	"cmp"
	"context"
	"net/url"
	"path"
	"slices"
	"sync"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/deliver/preview"
	"github.com/annals/annals/generator/internal/deliver/publish"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/next"
)

// ServeOptions say where a preview listens, and what it calls back.
type ServeOptions struct {
	// Bind is the address to listen on. The default is 127.0.0.1.
	Bind string
	// Port 0 is any free port.
	Port int
	// NextPort moves on to the next free port if Port is taken.
	NextPort bool
	// Ready, if set, is called once with the URL of the home page.
	Ready func(url string)
	// Moved, if set, is called with the new URL of the home page when the path of the base URL has changed.
	Moved func(url string)
	// Report, if set, is called with all errors and warnings whenever they change.
	Report func(Diagnostics)
}

// Serve previews a project until ctx ends, and then returns nil. It renders a page when it is asked for, and reloads
// browsers when a file changes on disk. Bad input is an error only at the start; later it is shown over the last good site.
func Serve(ctx context.Context, options Options, serve ServeOptions) error {
	listener, err := preview.Listen(ctx, cmp.Or(serve.Bind, "127.0.0.1"), serve.Port, serve.NextPort)
	if err != nil {
		return err
	}
	if serve.Ready == nil {
		serve.Ready = func(string) {}
	}
	if serve.Moved == nil {
		serve.Moved = func(string) {}
	}
	if serve.Report == nil {
		serve.Report = func(Diagnostics) {}
	}
	options.Files = orDisk(options.Files)
	s := &session{options: options, loader: newLoader(options.Files), origin: preview.Origin(listener.Addr())}
	defer s.close()
	return preview.Serve(ctx, listener, preview.Project{
		Files: options.Files, Inputs: s.inputs, Load: s.load, Shortcut: s.shortcut,
		Ready: serve.Ready, Moved: serve.Moved, Report: serve.Report,
	})
}

// session is what a preview keeps from one load to the next.
type session struct {
	options Options
	loader  *loader
	// last is the last good edition, and project what it was made from.
	last    *edition
	project *Project
	// failed says that a load has failed since.
	failed  bool
	watched []string
	// ofNotes are the sources, their fragments, and what git writes for a commit or a tag.
	ofNotes []string
	// manifestsOfTags are those of the last good load. Finding them takes too long to do for each poll.
	manifestsOfTags []string
	// origin is the scheme and host of the preview.
	origin string
}

func (s *session) close() {
	if s.last != nil {
		s.last.pages.Close()
	}
}

// inputs stay as they were while the configuration is bad, so that whichever file fixes it is seen.
func (s *session) inputs() []string {
	cfg, err := discover.Configure(context.Background(), s.options.Files, s.options.flags())
	if err != nil {
		return slices.Concat(s.watched, []string{cmp.Or(s.options.Config, config.FileName)})
	}
	s.ofNotes = slices.Concat(cfg.AllSources(), next.Watched(s.options.Files, cfg))
	if s.project != nil {
		s.ofNotes = append(s.ofNotes, s.project.config.AllSources()...) // with the paths that URLs have led to
	}
	s.watched = slices.Concat(publish.Inputs(cfg), s.ofNotes, s.loader.Included(), []string{cmp.Or(cfg.File, config.FileName)})
	s.watched = slices.Concat(s.watched, manifestsOfSources(s.options.Files, cfg), s.manifestsOfTags)
	if s.last != nil {
		s.watched = append(s.watched, s.last.pages.Included()...)
	}
	return s.watched
}

func (s *session) load(ctx context.Context) (*preview.Site, error) {
	var previous *catalog.Catalog
	if s.project != nil {
		previous = s.project.catalog
		s.last.pages.ExpectRender()
	}
	project, err := load(ctx, s.options, s.loader, previous)
	if err != nil {
		s.failed = true
		return nil, err
	}
	s.manifestsOfTags = project.manifestsOfTags()
	return s.show(project, nil)
}

// shortcut keeps the notes and the lists of files when only hand-written pages were saved.
func (s *session) shortcut(saved []string) preview.Loader {
	if s.failed || !s.last.pages.AreWrittenPages(saved) || slices.ContainsFunc(saved, s.holdsNotes) {
		return nil
	}
	return func(context.Context) (*preview.Site, error) {
		s.last.pages.ExpectRender()
		return s.show(s.project, saved)
	}
}

// holdsNotes is true of a page that is also a source or a fragment, or that a changelog includes.
func (s *session) holdsNotes(file string) bool {
	return slices.ContainsFunc(slices.Concat(s.ofNotes, s.loader.Included()), func(input string) bool {
		_, inside := limits.Below(limits.RealPath(s.options.Files, input), file)
		return inside
	})
}

func (s *session) show(project *Project, saved []string) (*preview.Site, error) {
	s.failed = true // until the edition stands
	shown, err := project.newEdition(s.last, saved...)
	if err != nil {
		return nil, err
	}
	base, err := url.Parse(project.config.BaseURL)
	if err != nil {
		return nil, err
	}
	s.last, s.project, s.failed = shown, project, false
	file := shown.file
	if base.Host == "" {
		file = withOrigin(shown, s.origin)
	}
	return &preview.Site{
		Base:        base.Path,
		File:        file,
		Diagnostics: func() Diagnostics { return project.diagnosticsWith(shown.diagnostics()) },
	}, nil
}

// withOrigin gives the feeds and the sitemap a host, without which they are invalid. All else stays as it is built.
func withOrigin(e *edition, origin string) preview.Render {
	hosted := sync.OnceValues(func() (*edition, error) { return e.at(origin) })
	return func(ctx context.Context, name string) ([]byte, bool, error) {
		if path.Ext(name) != ".xml" {
			return e.file(ctx, name)
		}
		there, err := hosted()
		if err != nil {
			return nil, false, err
		}
		return there.file(ctx, name)
	}
}
