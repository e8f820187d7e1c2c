// Package generator turns a project's release notes into a website. It is the library behind the annals command:
// [Load] reads the sources, and the methods of [Project] build, check, compare and export them.
package generator

import (
	"context"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/analyze/evidence"
	"github.com/annals/annals/generator/internal/analyze/uses"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/deliver/report"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/internal/read/tagged"
	"github.com/annals/annals/generator/notes"
)

// Options say what to read. The zero value reads annals.toml, or else the usual names, in the working folder.
type Options struct {
	// Sources are files, folders, URLs of git repositories, and git:PATH for the tags and commits of a checkout.
	// They replace the configured ones.
	Sources []string
	// Config is the path of an annals.toml elsewhere.
	Config string
	// Release names the release of notes that name none.
	Release string
	// Next adds what is not released yet, as the release "unreleased" or the one that Release names.
	Next bool
	// BaseURL is the URL that the site will have.
	BaseURL string
	// Docs is a folder of HTML that another tool has built. It takes the place of the configured docs.
	Docs string
	// Output is the folder that Build writes.
	Output string
	// Strict makes warnings fail.
	Strict bool
	// Product reads, of the configured products, only this one and its app.
	Product string
	// Cloning, if set, hears of each repository that is fetched: [CloneStarted], git's progress, and [CloneEnded].
	// It may be called concurrently.
	Cloning func(url, step string)
	// Files is read and written instead of the disk, if it is set.
	Files afero.Fs
}

// Project is the notes and configuration of one site. It is safe for concurrent use.
type Project struct {
	options Options
	config  *config.Config
	read    source.Result
	catalog *catalog.Catalog
	compare *report.Comparer
	pipes   *uses.Pipes
}

// Load reads a project. If the input is bad, the error is a [Diagnostics] or a [Diagnostic].
func Load(ctx context.Context, options Options) (*Project, error) {
	options.Files = orDisk(options.Files)
	return load(ctx, options, newLoader(options.Files), nil)
}

// loader holds what one load leaves for the next.
type loader struct {
	*source.Loader
	evidence evidence.Finder
}

func newLoader(files afero.Fs) *loader { return &loader{Loader: source.NewLoader(files)} }

// load is the one loader of every command. The preview passes the same loader each time, and its last catalog,
// to work only on what changed.
func load(ctx context.Context, options Options, loader *loader, previous *catalog.Catalog) (*Project, error) {
	cfg, release, err := options.configure(ctx)
	defer release()
	if err != nil {
		return nil, err
	}
	p := &Project{options: options, config: cfg, read: loader.Load(ctx, cfg), pipes: &uses.Pipes{}}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := p.read.Diagnostics.Sorted().Err(); err != nil {
		return nil, err
	}
	p.catalog = catalog.New(p.read.History, cfg)
	p.catalog.Reuse(previous)
	if cfg.GitEvidence {
		found, err := loader.evidence.Find(ctx, p.read.Tagged)
		if err != nil {
			return nil, tagged.CannotProve(cfg, err)
		}
		p.catalog.Consult(found)
	}
	p.compare = report.NewComparer(p.catalog)
	if err := p.refuse(p.Diagnostics()); err != nil {
		return nil, err
	}
	return p, nil
}

func (o Options) flags() config.Flags {
	return config.Flags{
		File: o.Config, Sources: o.Sources, Release: o.Release, BaseURL: o.BaseURL, Output: o.Output, Next: o.Next,
		Docs: o.Docs, Product: o.Product,
	}
}

func orDisk(files afero.Fs) afero.Fs {
	if files == nil {
		return afero.NewOsFs()
	}
	return files
}

// History returns the releases that were read. The caller must not change them.
func (p *Project) History() *notes.History { return p.read.History }

// Diagnostics returns the warnings and notes from reading the sources, by file and line.
func (p *Project) Diagnostics() Diagnostics { return p.diagnosticsWith(nil) }

// diagnosticsWith adds the findings of a later stage, and leaves out the codes that are switched off.
func (p *Project) diagnosticsWith(more diag.List) Diagnostics {
	return slices.Concat(p.read.Diagnostics, p.catalog.Diagnostics(), more).Without(p.config.Check.Disable).Sorted()
}

// refuse returns what stops the work: errors, and under Strict warnings too.
func (p *Project) refuse(found Diagnostics) error {
	if err := found.Err(); err != nil {
		return err
	}
	if warnings := found.Only(diag.Warning); p.options.Strict && len(warnings) > 0 {
		return append(warnings, strictFailure.At("", 0, "--strict makes warnings fail").
			WithFix("Fix them, or list their codes under [check] disable in annals.toml."))
	}
	return nil
}
