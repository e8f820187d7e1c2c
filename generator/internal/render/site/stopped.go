package site

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/gohugoio/hugo/hugolib"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/render/tree"
)

// errStopped says that Hugo gave up without telling why. It does so at a fatal error or the tenth failed page,
// and may then wait for ever to hand the next page to workers that have quit.
var errStopped = errors.New("hugo stopped")

// watchedProject tells when Hugo reads the content. Only then has a build made the channel that says it has stopped.
type watchedProject struct {
	afero.Fs
	onContent func()
}

func (p *watchedProject) Open(name string) (afero.File, error) {
	if p.onContent != nil && strings.HasSuffix(name, ".md") {
		p.onContent()
	}
	return p.Fs.Open(name)
}

// untilStopped returns what build does, or errStopped as soon as Hugo gives up.
func (p *watchedProject) untilStopped(hugo *hugolib.HugoSites, build func() error) error {
	ended, started := make(chan error, 1), make(chan (<-chan bool), 1)
	p.onContent = sync.OnceFunc(func() { started <- hugo.Done() })
	go func() { ended <- build() }()
	var stopped <-chan bool
	for {
		select {
		case err := <-ended:
			return err
		case stopped = <-started:
		case <-stopped:
			return errStopped
		}
	}
}

// mostSuspects bounds the pages that are rendered again to find an error.
const mostSuspects = 64

// findFailure renders alone, which cannot block, each page that a stopped Hugo had begun and not finished.
func (s *Site) findFailure(ctx context.Context, pages []tree.Page, output *sink) error {
	var begun, others []tree.Page
	for _, page := range pages {
		if awaited, started := output.state(page); awaited && started {
			begun = append(begun, page)
		} else if awaited {
			others = append(others, page)
		}
	}
	suspects := slices.Concat(begun, others)
	for _, page := range suspects[:min(len(suspects), mostSuspects)] {
		alone := newSink(ctx, nil, func(string, []byte) error { return nil })
		// A page alone cannot refer to others, which Hugo only logs.
		if logged, err := s.attempt(ctx, []tree.Page{page}, alone); err != nil && !logged {
			return err
		}
	}
	return badTemplate.At("", 0, "a template failed on several pages").WithFix("Check your own files under layouts/ and themes/.")
}
