package docs

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/version"
)

const fetchTags = "Fetch the tags with `git fetch --tags`; in CI, check out the whole history (fetch-depth: 0)."

// Version is the docs of a series.
type Version struct {
	*Content
	Series string
	// Listed is false for the latest series if only root = "latest" asks for it.
	Listed bool
	// Latest marks the newest series of the project, and Follows one that comes right after the next older Version.
	Latest, Follows bool
}

// Versions is the docs that a project's tags have.
type Versions struct {
	// Product is the one whose tags they are, or nil for a project without notes.
	Product *catalog.Product
	// List is newest first.
	List        []Version
	Diagnostics diag.List
}

// Versions reads the series that the configuration asks for.
func (r *Reader) Versions(ctx context.Context, c *catalog.Catalog) (Versions, error) {
	cfg := c.Config
	if !cfg.Docs.IsVersioned() {
		return Versions{}, nil
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	product, err := productOf(c)
	if err != nil {
		return Versions{}, err
	}
	known, wanted, read, err := r.chooseSeries(ctx, c, product)
	if err != nil {
		return Versions{}, err
	}
	result, last := Versions{Product: product}, -1
	var empty []string
	for i, series := range known {
		listed, isWanted := wanted[series.name]
		if !isWanted {
			continue
		}
		content, err := read(series.tag)
		if err != nil {
			return Versions{}, err
		}
		result.Diagnostics = append(result.Diagnostics, content.Diagnostics...)
		if len(content.ListedPages()) == 0 {
			if len(content.Diagnostics) == 0 { // or they say why
				empty = append(empty, series.tag.Name)
			}
			continue
		}
		if last >= 0 {
			result.List[len(result.List)-1].Follows = last == i-1
		}
		result.List, last = append(result.List, Version{Content: content, Series: series.name, Listed: listed, Latest: i == 0}), i
	}
	if len(empty) > 0 {
		leftOut := OldFault.At(cfg.File, 0, "left out, since they have no docs: the tags %s", strings.Join(empty, ", "))
		result.Diagnostics = append(result.Diagnostics, leftOut)
	}
	return result, nil
}

// chooseSeries returns all series, those that choose picks, and how to read one: from its snapshot if the docs are
// built, and otherwise from its tag.
func (r *Reader) chooseSeries(ctx context.Context, c *catalog.Catalog, product *catalog.Product) (
	known []series, wanted map[string]bool, read func(repo.Tag) (*Content, error), err error,
) {
	cfg := c.Config
	if cfg.Docs.Built != "" {
		known = seriesOf(product, r.frozenManuals(cfg, product))
		wanted, err = choose(cfg, known, nil)
		return known, wanted, func(snapshot repo.Tag) (*Content, error) { return r.fromSnapshot(ctx, c, product, snapshot) }, err
	}
	checkout := r.checkout(ctx, cfg)
	known = seriesOf(product, tagsOf(ctx, checkout, c, product))
	wanted, err = choose(cfg, known, checkout.Lacks(ctx, repo.Commits))
	return known, wanted, func(tag repo.Tag) (*Content, error) { return r.atTag(cfg, checkout, tag) }, err
}

// AtRelease reads the docs at a release's own tag, with the built manual that cfg names. It returns nil if there is no such tag.
func (r *Reader) AtRelease(ctx context.Context, c *catalog.Catalog, cfg *config.Config, release *catalog.Release) (*Content, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	checkout := r.checkout(ctx, cfg)
	tag, found := tagOf(ctx, checkout, c, release.Owner, release.Parsed)
	if !found {
		return nil, nil
	}
	if cfg.Docs.Built == "" {
		return r.atTag(cfg, checkout, tag)
	}
	content, err := r.unreadTag(cfg, checkout, tag)
	if err != nil {
		return nil, err
	}
	if content.Built, err = builtFolder(r.files, cfg); err != nil {
		return nil, err
	}
	return r.read(content)
}

func tagOf(ctx context.Context, checkout *repo.Checkout, c *catalog.Catalog, product *catalog.Product, v version.Version) (repo.Tag, bool) {
	for _, tag := range tagsOf(ctx, checkout, c, product) {
		if version.Compare(tag.Version, v) == 0 {
			return tag, true
		}
	}
	return repo.Tag{}, false
}

// Untagged is the error for a release whose own docs are wanted, and that has no tag.
func Untagged(cfg *config.Config, release *catalog.Release) error {
	return missingTag.At(cfg.File, 0, "%s has no tag to take its docs from", release.Name()).WithFix(fetchTags)
}

func (r *Reader) checkout(ctx context.Context, cfg *config.Config) *repo.Checkout {
	r.finder = repo.NewFinder(r.files, r.finder)
	return r.finder.Find(ctx, cmp.Or(cfg.Docs.Dir, cfg.Dir, "."))
}

func (r *Reader) atTag(cfg *config.Config, checkout *repo.Checkout, tag repo.Tag) (*Content, error) {
	key := fmt.Sprint(tag.Name, tag.Commit, workingLayout(cfg).in(checkout.Root))
	if r.tags[key] != nil {
		return r.tags[key], nil
	}
	content, err := r.unreadTag(cfg, checkout, tag)
	if err != nil {
		return nil, err
	}
	if r.tags[key], err = r.read(content); err != nil {
		return nil, Incomplete(cfg.File, tag.Name, err)
	}
	return r.tags[key], nil
}

// unreadTag returns a Content that has only the files and the layout of a tag.
func (r *Reader) unreadTag(cfg *config.Config, checkout *repo.Checkout, tag repo.Tag) (*Content, error) {
	if r.stores[checkout] == nil {
		r.stores[checkout] = checkout.Store()
	}
	files, err := r.stores[checkout].Tree(tag.Commit)
	if err != nil {
		return nil, Incomplete(cfg.File, tag.Name, err)
	}
	return &Content{Fs: files, Tag: tag.Name, layout: workingLayout(cfg).in(checkout.Root)}, nil
}

// Incomplete is the error for a tag whose files the clone cannot provide.
func Incomplete(file, tag string, cause error) error {
	return repo.Explain(missingTag.At(file, 0, "cannot read the docs of the tag %s", tag).WithFix(fetchTags), cause)
}

// productOf returns the product that the docs are about: the one that versions names, or else the main one.
func productOf(c *catalog.Catalog) (found *catalog.Product, _ error) {
	for _, series := range c.Config.Docs.Series {
		name, _ := config.SplitProduct(series)
		i := slices.IndexFunc(c.Products, func(p *catalog.Product) bool { return strings.EqualFold(p.Name, name) })
		switch {
		case name == "":
		case i < 0 || found != nil && found != c.Products[i]:
			return nil, missingTag.At(c.Config.File, 0, "docs.versions names %s, but all its series must be of one product of the site", series).
				WithFix(`Write them like ["cli@2.1", "cli@2.0"].`)
		default:
			found = c.Products[i]
		}
	}
	if found != nil || len(c.Products) == 0 {
		return found, nil
	}
	return c.Main(), nil
}

// tagsOf returns the tags that carry a product's name or, if none does, the plain ones and those of the repository's name.
func tagsOf(ctx context.Context, checkout *repo.Checkout, c *catalog.Catalog, product *catalog.Product) []repo.Tag {
	if checkout == nil {
		return nil
	}
	with := func(names ...string) []repo.Tag {
		return slices.DeleteFunc(slices.Clone(checkout.Tags(ctx)), func(tag repo.Tag) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(path.Base(tag.Prefix), path.Base(name)) })
		})
	}
	if product != nil && product.Name != "" {
		if own := with(product.Name); len(own) > 0 {
			return own
		}
	}
	return with("", c.Repository, filepath.Base(checkout.Root))
}
