package clones

import (
	"context"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/manifest"
)

// Resolve clones what is missing, and replaces the URLs in a configuration by the paths of their release notes.
// Until release is called, no other command changes those clones.
func Resolve(ctx context.Context, files afero.Fs, cfg *config.Config, progress Progress) (release func(), err error) {
	uses := usesOf(cfg)
	var releases []func()
	release = func() {
		for _, one := range releases {
			one()
		}
	}
	if err := updateAll(ctx, cfg, uses, false, progress); err != nil || len(uses) == 0 {
		return release, err
	}
	for _, u := range uses {
		one, err := u.hold()
		if err != nil {
			return release, u.failure(cfg, err)
		}
		releases = append(releases, one)
	}
	r := resolver{files: files, cfg: cfg}
	for i, product := range cfg.Products {
		cfg.Products[i].Sources = r.sourcesOf(ctx, product)
	}
	if len(cfg.Sources) == 1 && len(cfg.Products) == 0 {
		// The loader then turns to tags and fragments just as it would in that checkout.
		cfg.Sources, cfg.Found, cfg.CloneDir = r.search(ctx, uses[0].clone, true).Sources, true, uses[0].dir
	} else {
		cfg.Sources = r.sourcesOf(ctx, config.Product{Sources: cfg.Sources})
	}
	cfg.Discovery = slices.Concat(cfg.Discovery, r.problems, describeAge(uses, time.Now()))
	return release, r.problems.Sorted().Err()
}

type resolver struct {
	files    afero.Fs
	cfg      *config.Config
	problems diag.List
}

func (r *resolver) sourcesOf(ctx context.Context, product config.Product) (sources []string) {
	if product.Clone != "" {
		c, _ := cloneOf(product.Clone) // it has been cloned, so there is a cache
		cloned, beside, problems := r.cfg.SourcesIn(r.files, product, c.dir)
		if r.problems = append(r.problems, problems...); len(cloned)+len(problems) == 0 {
			cloned = r.find(ctx, product, c)
		}
		for _, source := range cloned {
			if discover.IsChart(r.files, source) {
				sources = append(sources, discover.NotesOfChart(r.files, source)...)
			} else {
				sources = append(sources, source)
			}
		}
		return append(sources, beside...)
	}
	for _, source := range product.Sources {
		if config.IsCloneURL(source) {
			c, _ := cloneOf(source)
			sources = append(sources, r.find(ctx, product, c)...)
		} else {
			sources = append(sources, source)
		}
	}
	return sources
}

// search finds the notes in a clone. It starts from the defaults, since the clone's own annals.toml is not trusted.
func (r *resolver) search(ctx context.Context, c clone, warn bool) *config.Config {
	found := config.Default()
	found.Dir = c.dir
	if problems, failed := errors.AsType[diag.List](discover.Find(ctx, r.files, found)); failed {
		r.problems = append(r.problems, problems...)
	}
	if warn {
		r.problems = append(r.problems, found.Discovery.Only(diag.Warning)...)
	}
	return found
}

// find returns the notes of a product in a clone, or else its tags and commits.
func (r *resolver) find(ctx context.Context, product config.Product, c clone) []string {
	found := r.search(ctx, c, product.Name == "")
	sources := found.Sources
	if product.Name != "" {
		sources = r.ownedBy(ctx, product, c, found)
	}
	if !slices.ContainsFunc(sources, func(source string) bool { return discover.HasReleases(r.files, source) }) {
		return []string{config.GitPrefix + c.dir}
	}
	isPlain := func(tag repo.Tag) bool { return tag.Prefix == "" }
	hasOnlyCharts := product.Name == "" && !slices.ContainsFunc(sources, func(source string) bool {
		home := discover.File{Path: source}.Home()
		return home == c.dir || !discover.IsChart(r.files, home)
	})
	checkout := repo.NewFinder(r.files, nil).Find(ctx, c.dir)
	if hasOnlyCharts && checkout != nil && slices.ContainsFunc(checkout.Tags(ctx), isPlain) {
		return append(sources, config.GitPrefix+c.dir) // the plain tags are those of the program that the charts install
	}
	return sources
}

// ownedBy picks one product's notes among those found in a repository: a chart's if it has an app, else those of the
// package of its name, else the repository's own. A chart is often named like the program beside it, so it comes last.
func (r *resolver) ownedBy(ctx context.Context, product config.Product, c clone, found *config.Config) []string {
	manifests := manifest.NewReader(r.files)
	isNamed := func(dir string) bool {
		name := manifests.In(dir).Name
		return slices.ContainsFunc([]string{name, path.Base(name), filepath.Base(dir)}, func(own string) bool {
			return strings.EqualFold(own, product.Name)
		})
	}
	var own, named []string
	for _, source := range found.Sources {
		home := discover.File{Path: source}.Home()
		if !slices.Contains(found.OfPackages, source) {
			own = append(own, source)
		} else if isNamed(home) && manifests.In(home).Ecosystem != manifest.Helm {
			named = append(named, source)
		}
	}
	isRepository := strings.EqualFold(product.Name, c.name())
	charts := discover.Charts(ctx, r.files, c.dir)
	chart := slices.IndexFunc(charts, isNamed)
	switch {
	case product.App != "" && chart < 0 && len(charts) != 1:
		r.problems = append(r.problems, config.NoSource.At(r.cfg.File, product.Line, "%s: cannot tell which chart of its clone it is", product.Name).
			WithFix(`Name the chart's folder, as in sources = ["charts/name"].`))
		return nil
	case product.App != "":
		return discover.NotesOfChart(r.files, charts[max(chart, 0)])
	case isRepository && len(own) > 0:
		return own
	case len(named) > 0:
		return named
	case chart >= 0 && !isRepository:
		return discover.NotesOfChart(r.files, charts[chart])
	}
	return own
}
