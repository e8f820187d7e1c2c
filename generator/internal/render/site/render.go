package site

import (
	"bytes"
	"cmp"
	"context"
	"regexp"
	"strings"
	"sync"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/parallel"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/planner"
)

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// render renders some pages, on every core. Only those whose text Hugo renders can refer to each other.
func (s *Site) render(ctx context.Context, pages []planner.Page, emit Emit) error {
	project, err := s.hugoProject(pages)
	if err != nil {
		return err
	}
	explain := func(err error) diag.Diagnostic {
		failure := templateFailure(err, project.origins)
		failure.Line -= min(failure.Line, linesAddedTo(failure.File, pages))
		return failure
	}
	e, err := s.starter.start(project)
	defer e.close()
	if err != nil {
		return explain(cmp.Or(e.loggedError(), err))
	}
	e.index(s.tree.Base, pages)
	err = parallel.Try(ctx, len(pages), parallel.Cores(), func(ctx context.Context, i int) error {
		out := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(out)
		out.Reset()
		if err := e.execute(ctx, out, pages[i]); err != nil {
			return explain(err)
		}
		return s.emitPage(pages[i], out.Bytes(), emit)
	})
	if err != nil {
		return err
	}
	if err := e.loggedError(); err != nil {
		return explain(err)
	}
	return s.resources.addFrom(e.published)
}

func (s *Site) emitPage(page planner.Page, data []byte, emit Emit) error {
	name := page.Path.File()
	if len(data) == 0 {
		return badTemplate.At("", 0, "the templates made nothing for %s, whose layout is %s", name, page.Layout).
			WithFix("Check that layout under layouts/annals/, and layouts/baseof.html.")
	}
	if s.tree.Snapshot != nil {
		data = withRelativeLinks(page, data)
	}
	return emit(name, data)
}

// linesAddedTo returns how many more lines Hugo sees in a hand-written page than its file has.
func linesAddedTo(file string, pages []planner.Page) int {
	for _, page := range pages {
		if page.NeedsHugo() && page.Doc.File == file {
			_, data, _ := contentFile(page) // hugoProject has seen it work
			return bytes.Count(data, []byte("\n")) - bytes.Count(page.Doc.Body, []byte("\n"))
		}
	}
	return 0
}

// folderLink matches what the shortcodes ref and relref make.
var folderLink = regexp.MustCompile(`(href="` + urls.Placeholder + `(?:[^"#?]*/)?)(["#?])`)

// withRelativeLinks makes a page of a snapshot work from any folder of a disk.
func withRelativeLinks(page planner.Page, data []byte) []byte {
	if page.Doc != nil {
		data = folderLink.ReplaceAll(data, []byte("${1}index.html$2"))
	}
	toRoot := cmp.Or(strings.Repeat("../", strings.Count(page.Path.File(), "/")), "./")
	return bytes.ReplaceAll(data, []byte(urls.Placeholder), []byte(toRoot))
}
