// Package preview serves a site from memory, loads it again when its inputs change, and keeps browsers up to date.
package preview

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/spf13/afero"
	"golang.org/x/sync/errgroup"

	"github.com/annals/annals/generator/internal/base/diag"
)

// Render makes one file, such as "releases/1.2.0/index.html".
type Render = func(ctx context.Context, name string) (data []byte, found bool, err error)

// Site is one version of the site.
type Site struct {
	// Base is the path under which the site lies, unescaped, with a slash at both ends.
	Base string
	File Render
	// Diagnostics returns the warnings. No page waits for it.
	Diagnostics func() diag.List
}

// Loader makes the next version of the site.
type Loader = func(ctx context.Context) (*Site, error)

// Project is what a preview shows. Inputs, Shortcut and the loads are never called concurrently.
type Project struct {
	// Files is where the excerpts of diagnostics are read.
	Files afero.Fs
	// Inputs lists the files and folders that the site is made from. They need not exist.
	Inputs func() []string
	Load   Loader
	// Shortcut, if set, may offer a cheaper load, given the real paths of the only files that have changed. It must
	// return nil if those can change the inputs.
	Shortcut func(saved []string) Loader
	// Ready is called once, with the URL of the home page.
	Ready func(url string)
	// Moved is called with its new URL, whenever the base has changed.
	Moved func(url string)
	// Report is called with all errors and warnings, whenever they have changed.
	Report func(diag.List)
}

// Serve runs until ctx ends, and closes the listener. It fails if the first load does: there is nothing to show yet.
func Serve(ctx context.Context, listener net.Listener, project Project) error {
	defer func() { _ = listener.Close() }()
	// Watching begins before reading, so that no edit falls between the two.
	watcher, err := newWatcher(project.Inputs)
	if err != nil {
		return err
	}
	defer watcher.close()
	renders := make(turns, maxRenders())
	site, err := renders.load(ctx, project.Load)
	if err != nil {
		return unlessStopped(ctx, err)
	}
	state, base := newState(site), site.Base
	project.Ready(homeURL(listener.Addr(), base))

	group, running := errgroup.WithContext(ctx)
	server := &http.Server{
		Handler:           &handler{state: state, files: project.Files, loopback: isLoopback(listener.Addr())},
		BaseContext:       func(net.Listener) context.Context { return running },
		ReadHeaderTimeout: 10 * time.Second,
	}
	group.Go(func() error { return server.Serve(listener) })
	group.Go(func() error { <-running.Done(); return server.Close() })
	group.Go(func() error { return state.report(running, project.Report) })
	group.Go(func() error {
		for {
			saved, err := watcher.wait(running, state.hold)
			if err != nil {
				return err
			}
			next, err := renders.load(running, project.loaderAfter(saved, watcher))
			if err == nil && next.Base != base {
				base = next.Base
				project.Moved(homeURL(listener.Addr(), base))
			}
			state.replace(next, err)
		}
	})
	return unlessStopped(ctx, group.Wait())
}

// loaderAfter takes the shortcut if there is one. For a whole load, it first brings the watcher up to date.
func (p Project) loaderAfter(saved []string, w *watcher) Loader {
	if p.Shortcut != nil && len(saved) > 0 {
		if load := p.Shortcut(saved); load != nil {
			return load
		}
	}
	w.follow()
	return p.Load
}

func unlessStopped(ctx context.Context, err error) error {
	select {
	case <-ctx.Done():
		return nil
	default:
		return err
	}
}

var codeFailure = diag.Define("preview-failure", diag.Error)

func diagnosticsOf(err error) diag.List {
	if list := diag.Of(err); list != nil {
		return list
	}
	return diag.List{codeFailure.At("", 0, "%v", err)}
}
