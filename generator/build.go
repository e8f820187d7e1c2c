package generator

import (
	"context"
	"io"
	"os"
	"slices"
	"sync"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/deliver/publish"
)

// BuildOptions say how a build reports its progress. The folder and the base URL are in [Options].
type BuildOptions struct {
	// Progress, if set, is called after each file with the number so far, never concurrently.
	Progress func(files int)
}

// Built describes what a build made.
type Built struct {
	// Dir is the output folder.
	Dir string
	// Files, Pages and Bytes measure the whole site.
	Files, Pages int
	Bytes        int64
	// Changed counts the files that differ from the last build's, and Removed the stale ones.
	Changed, Removed int
	// Diagnostics are all warnings and notes, those from reading the sources among them.
	Diagnostics Diagnostics
}

// Build writes the site, with the files that hosts read, to the output folder. If it fails, the folder is as it was.
// It never replaces or removes a file that it did not write.
func (p *Project) Build(ctx context.Context, options BuildOptions) (Built, error) {
	if err := p.read.IncompleteSite().Err(); err != nil {
		return Built{}, err
	}
	output, err := publish.Open(p.options.Files, p.config.Output, p.config)
	if err != nil {
		return Built{}, err
	}
	defer output.Abort()
	found, err := p.write(ctx, output, counter(options.Progress))
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return Built{}, err
	}
	summary, err := output.Commit()
	return Built{
		Dir: p.config.Output, Files: summary.Files, Pages: summary.Pages, Bytes: summary.Bytes,
		Changed: summary.Changed, Removed: summary.Removed, Diagnostics: found,
	}, err
}

func (p *Project) write(ctx context.Context, output *publish.Output, count func()) (Diagnostics, error) {
	whole, err := p.newEdition(nil)
	if err != nil {
		return nil, err
	}
	hosts := publish.NewHosts(func(name string, data []byte) error {
		defer count()
		return output.Write(name, data)
	})
	hosts.For = publish.DetectHost(p.options.Files, p.config.Dir, os.Getenv)
	archived := hosts.Watching(func(name string, size int64, content io.Reader) error {
		defer count()
		return output.Copy(name, size, content)
	})
	if err := whole.build(ctx, hosts.Write, archived); err != nil {
		return nil, err
	}
	limits, err := hosts.Finish(p.catalog)
	if err != nil {
		return nil, err
	}
	found := p.diagnosticsWith(slices.Concat(whole.diagnostics(), limits, p.checkHost()))
	return found, p.refuse(found)
}

// noHost is only a note, since the pages themselves work at any URL.
var noHost = diag.Define("no-host", diag.Info)

func (p *Project) checkHost() Diagnostics {
	if urls.NewBase(p.config.BaseURL).Origin != "" {
		return nil
	}
	return Diagnostics{noHost.At("", 0,
		"feeds and the sitemap are invalid without a host: set base_url or --base-url, like https://example.com/")}
}

// counter returns what to call after each file.
func counter(progress func(int)) func() {
	if progress == nil {
		return func() {}
	}
	var mutex sync.Mutex
	count := 0
	return func() {
		mutex.Lock()
		defer mutex.Unlock()
		count++
		progress(count)
	}
}
