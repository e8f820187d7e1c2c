package config

import (
	"cmp"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/diag"
	"github.com/annals/annals/generator/internal/limits"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	unreadable = diag.Define("config-unreadable", diag.Error)
	malformed  = diag.Define("config-syntax", diag.Error)
	unknownKey = diag.Define("config-unknown-key", diag.Error)
	badValue   = diag.Define("config-value", diag.Error)
	badFlag    = diag.Define("flag-value", diag.Error)
	noSource   = diag.Define("no-source", diag.Error)
)

// Flags is what the command line says. An empty field leaves the configuration as it is.
type Flags struct {
	// File is the configuration to read in place of the working folder's annals.toml.
	File    string
	Sources []string

	Release, BaseURL, Output string
	Next                     bool
}

// Load reads the configuration, lays flags over it and finds the sources. Its error is a diag.List.
func Load(files afero.Fs, flags Flags) (*Config, error) {
	cfg := Default()
	doc, err := open(files, flags.File)
	if err != nil {
		return nil, err
	}
	if doc.path != "" {
		cfg.File, cfg.Dir = doc.path, filepath.Dir(doc.path)
		doc.decode(cfg)
	}
	if len(doc.problems) == 0 {
		doc.validate(cfg)
		cfg.resolvePaths()
		doc.problems = append(doc.problems, cfg.applyFlags(flags)...)
	}
	if len(doc.problems) == 0 {
		doc.findSources(files, cfg, flags.Sources)
	}
	if len(doc.problems) > 0 {
		return nil, doc.problems.Sorted()
	}
	return cfg, nil
}

// open returns a document without a path if no configuration is named and the working folder has none.
func open(files afero.Fs, named string) (*document, error) {
	path := cmp.Or(named, FileName)
	if isDir, _ := afero.IsDir(files, path); isDir && named != "" {
		path = filepath.Join(path, FileName)
	}
	data, err := limits.ReadFile(files, path)
	if named == "" && errors.Is(err, fs.ErrNotExist) {
		return &document{}, nil
	}
	if refusal, ok := errors.AsType[diag.Diagnostic](err); ok {
		return nil, diag.List{refusal}
	}
	if err != nil {
		return nil, diag.List{unreadable.At(path, 0, "cannot read the configuration: %v", diag.Cause(err)).
			WithFix("Check the path and its permissions; `annals init` writes a new configuration.")}
	}
	return &document{path: path, data: data}, nil
}

func (c *Config) resolvePaths() {
	c.Output = c.resolve(c.Output)
	if c.Archive.Dir != "" {
		c.Archive.Dir = c.resolve(c.Archive.Dir)
	}
	if c.Docs.Dir != "" {
		c.Docs.Dir = c.resolve(c.Docs.Dir)
	}
}

// resolve makes a path of the configuration one that opens from the working folder. Either slash parts folders.
func (c *Config) resolve(path string) string {
	path = filepath.FromSlash(forwardSlashes.Replace(path))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.Dir, path)
}

func (c *Config) applyFlags(flags Flags) (problems diag.List) {
	c.Output = cmp.Or(flags.Output, c.Output)
	if flags.BaseURL != "" {
		var ok bool
		if c.BaseURL, ok = baseURL(flags.BaseURL); !ok {
			problems = append(problems, badFlag.At("", 0, "--base-url is not the address of a site").WithFix(baseURLFix))
		}
	}
	c.Release, c.Next = flags.Release, c.Next || flags.Next
	_, name := SplitProduct(flags.Release)
	if _, ok := version.Parse(name); !ok && flags.Release != "" && name != notes.Unreleased {
		problems = append(problems, badFlag.At("", 0, "--release %q is not a version", flags.Release).
			WithFix("Write it like 1.4.0, v2.0.0-rc.1 or name@1.4.0."))
	}
	return problems
}

// findSources leaves in cfg exactly what is to be read.
func (d *document) findSources(files afero.Fs, cfg *Config, given []string) {
	switch {
	case len(given) > 0:
		for _, product := range append(cfg.Products, Product{Sources: cfg.Sources}) {
			for _, pattern := range product.Sources {
				cfg.Replaced = append(cfg.Replaced, expand(files, cfg.resolve(pattern))...)
			}
		}
		cfg.Sources, cfg.Products = nil, nil
		for _, source := range given {
			// Not every shell expands patterns. A path that matches nothing is the loader's to report.
			matches := d.expand(files, cfg, source)
			if len(matches) == 0 {
				matches = []string{source}
			}
			cfg.Sources = append(cfg.Sources, matches...)
		}
	case len(cfg.Products) > 0 || cfg.Sources != nil:
		cfg.Sources = d.expandAll(files, cfg, "sources", cfg.Sources)
		for i := range cfg.Products {
			cfg.Products[i].Sources = d.expandAll(files, cfg, item("product", i)+".sources", cfg.Products[i].Sources)
		}
	default:
		found := Find(files, cmp.Or(cfg.Dir, "."))
		cfg.Sources, cfg.Searched, cfg.Found = found.Sources, found.Searched, true
		d.problems = append(d.problems, CheckFound(files, limits.NewFence(files, cfg.Dir), cfg.Sources)...)
	}
	dir, _ := filepath.Abs(cfg.Dir)
	_, inCheckout := limits.Checkout(files, dir)
	mayFindMore := cfg.MayUseGit() && (inCheckout || cfg.Next) // the loader looks for tags and fragments
	if len(cfg.Sources)+len(cfg.Products)+len(d.problems) == 0 && !cfg.HasContent(files) && !mayFindMore {
		d.problems = append(d.problems, NothingFound(cfg))
	}
}

func (d *document) expandAll(files afero.Fs, cfg *Config, key string, patterns []string) (paths []string) {
	for i, pattern := range patterns {
		if dir, isGit := GitPath(pattern); isGit {
			paths = append(paths, GitPrefix+cfg.resolve(dir))
			continue
		}
		matches := d.expand(files, cfg, cfg.resolve(pattern))
		if len(matches) == 0 || pattern == "" {
			d.problems = append(d.problems, noSource.At(d.path, d.line(item(key, i)), "the source %q matches no file or folder", pattern).
				WithFix("Correct the path, which is relative to this file."))
		}
		paths = append(paths, matches...)
	}
	return slices.Clip(paths)
}

// HasContent reports whether hand-written pages stand beside the configuration. Such a site needs no release notes.
func (c *Config) HasContent(files afero.Fs) bool {
	isDir, _ := afero.IsDir(files, filepath.Join(c.Dir, "content"))
	return c.File != "" && isDir || c.Docs.Dir != ""
}

// OwnFolders are those beside the configuration whose every file becomes part of the site.
func (c *Config) OwnFolders() (folders []string) {
	if c.File != "" {
		for _, name := range []string{"content", "layouts", "themes", "static"} {
			folders = append(folders, filepath.Join(c.Dir, name))
		}
	}
	if c.Docs.Dir != "" {
		folders = append(folders, c.Docs.Dir)
	}
	return folders
}

// AllSources returns those of the unnamed product, and then those of the others.
func (c *Config) AllSources() []string {
	sources := slices.Clone(c.Sources)
	for _, product := range c.Products {
		sources = append(sources, product.Sources...)
	}
	return sources
}
