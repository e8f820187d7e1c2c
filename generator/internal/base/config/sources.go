package config

import (
	"slices"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/forge"
)

// expandSources turns the named sources into paths. If none are named, it leaves them for package discover to find.
func (d *document) expandSources(files afero.Fs, cfg *Config, given []string) {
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
		for i, product := range cfg.Products {
			if product.Clone == "" {
				cfg.Products[i].Sources = d.expandAll(files, cfg, product.key+".sources", product.Sources)
			}
		}
	default:
		cfg.Found = true
		return
	}
	if len(cfg.Sources)+len(cfg.Products)+len(d.problems) == 0 && !cfg.HasContent(files) {
		d.problems = append(d.problems, NoSource.At(d.path, d.line("sources"), "the list of sources is empty").
			WithFix("Name a file or a folder, or remove the key to let annals find the notes."))
	}
}

func (d *document) expandAll(files afero.Fs, cfg *Config, key string, patterns []string) (paths []string) {
	for i, pattern := range patterns {
		if IsCloneURL(pattern) {
			paths = append(paths, pattern)
			continue
		}
		if dir, isGit := GitPath(pattern); isGit {
			paths = append(paths, GitPrefix+cfg.resolve(dir))
			continue
		}
		matches := d.expand(files, cfg, cfg.resolve(pattern))
		if len(matches) == 0 || pattern == "" {
			d.problems = append(d.problems, NoSource.At(d.path, d.line(item(key, i)),
				"the source %q matches no file or folder", forge.WithoutCredentials(pattern)).
				WithFix("Correct the path, which is relative to this file."))
		}
		paths = append(paths, matches...)
	}
	return slices.Clip(paths)
}

// AllSources returns those of the unnamed product, and then those of the others.
func (c *Config) AllSources() []string {
	sources := slices.Clone(c.Sources)
	for _, product := range c.Products {
		sources = append(sources, product.Sources...)
	}
	return sources
}
