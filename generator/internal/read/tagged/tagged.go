package tagged

import (
	"cmp"
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

var noTags = diag.Define("no-tags", diag.Warning)

// Source is a source git:PATH, with the product and the repository that are configured for it.
type Source struct {
	Dir, Product, repository string
	// onlyPlain leaves out the tags that have a prefix.
	onlyPlain bool
}

// Path is the source as a user writes it.
func (s Source) Path() string { return config.GitPrefix + s.Dir }

// Sources returns the git sources that the configuration names.
func Sources(cfg *config.Config) (sources []Source) {
	for _, p := range append(slices.Clip(cfg.Products), config.Product{Sources: cfg.Sources}) {
		for _, source := range p.Sources {
			if dir, isGit := config.GitPath(source); isGit {
				sources = append(sources, Source{Dir: dir, Product: p.Name, repository: cmp.Or(p.Repository, cfg.Repository)})
			}
		}
	}
	return sources
}

// AddTagged makes a release of each version tag that the other sources lack.
func (r *Reader) AddTagged(ctx context.Context, source Source) {
	checkout := r.Finder.Find(ctx, source.Dir)
	if isDir, _ := afero.IsDir(r.Files, source.Dir); !isDir || checkout == nil {
		r.Problems = append(r.Problems, config.UnreadableSource.At(source.Path(), 0, "there is no git checkout at this path").
			WithFix("Name the folder of a clone, as in git:. or git:../widget."))
		return
	}
	c := r.CloneOf(ctx, checkout, source.Path())
	if c == nil {
		return
	}
	messages, err := c.TagMessages(ctx)
	if r.Failed(source.Path(), err) {
		return
	}
	batches := r.lackingReleases(ctx, c, source, messages)
	if r.Failed(source.Path(), ReadBatches(ctx, c, batches)) {
		return
	}
	isCutShort := c.Gap != nil && len(c.Tags(ctx)) == 0
	for _, b := range batches {
		r.Add(b.Product, &format.Document{File: discover.File{Path: source.Path(), Name: notes.GitFile}, Releases: b.Releases}, checkout)
		isCutShort = isCutShort || slices.ContainsFunc(b.Spans, c.CutsShort)
	}
	if isCutShort {
		r.Problems = append(r.Problems, c.TooShallow(source.Path(), "older releases and notes are missing"))
	} else if len(c.Tags(ctx)) == 0 && !r.Cfg.Next {
		r.Problems = append(r.Problems, noTags.At(source.Path(), 0, "no tag names a version, so git gives no release").
			WithFix("Run `git fetch --tags`, or tag a release like v1.0.0. To see the commits so far, pass --next."))
	}
}

func (r *Reader) lackingReleases(ctx context.Context, c *Clone, source Source, messages map[string]string) (batches []*Batch) {
	for _, p := range r.assignTags(ctx, c, source) {
		b := r.NewBatch(c, p, source.repository)
		known := product.VersionsOf(p.AsRead())
		for _, span := range c.History.Spans(p.Tagged) {
			if !known[span.Tag.Version.Key()] {
				b.Spans, b.Releases = append(b.Spans, span), append(b.Releases, b.Reader.Release(span, messages[span.Tag.Name]))
			}
		}
		batches = append(batches, b)
	}
	return batches
}

// assignTags gives each tag to the product that other sources show it to be of, or else to that of its prefix.
// It returns the products that have any.
func (r *Reader) assignTags(ctx context.Context, c *Clone, source Source) (owners []*product.Product) {
	byPrefix := map[string][]repo.Tag{}
	for _, tag := range c.Tags(ctx) {
		byPrefix[tag.Prefix] = append(byPrefix[tag.Prefix], tag)
	}
	prefixes := slices.Sorted(maps.Keys(byPrefix))
	claims := map[string]*product.Product{}
	for _, p := range r.Products {
		if r.CheckoutOf(p) != c.Checkout {
			continue
		}
		for _, tag := range r.Tags(ctx, p) {
			// Packages that are released together share the plain tags, and the first to have one keeps them.
			if claims[tag.Prefix] == nil || isPlain(tag) && r.indexOf(ctx, c.Checkout).PlainOwner() == p {
				claims[tag.Prefix] = p
			}
		}
	}
	switch {
	case source.onlyPlain:
		prefixes = []string{""}
	case source.Product != "":
		prefixes = PrefixesOf(source.Product, prefixes)
	default:
		prefixes = r.withoutPrivate(ctx, c, source, prefixes, claims)
	}
	for _, prefix := range prefixes {
		p := claims[prefix]
		if p == nil || source.Product != "" {
			p = r.Named(cmp.Or(source.Product, r.nameForPrefix(c, prefix, prefixes)))
		}
		if !slices.Contains(owners, p) {
			owners, p.Tagged = append(owners, p), nil
		}
		p.Tagged = append(p.Tagged, byPrefix[prefix]...)
		if len(p.Documents) == 0 {
			p.Package = cmp.Or(p.Package, r.packageOf(c, p))
		}
	}
	return owners
}

// PrefixesOf picks those that carry a name, or else the plain one, or else the only one.
func PrefixesOf(name string, prefixes []string) []string {
	if name != "" && slices.Contains(prefixes, name) && strings.Contains(name, "/") {
		return []string{name} // @acme/lid is not @other/lid
	}
	for _, wanted := range []string{path.Base(name), "."} { // the base of "" is "."
		isOther := func(prefix string) bool { return !strings.EqualFold(path.Base(prefix), wanted) }
		if own := slices.DeleteFunc(slices.Clone(prefixes), isOther); len(own) > 0 {
			return own
		}
	}
	if len(prefixes) == 1 {
		return prefixes
	}
	return nil
}

// nameForPrefix leaves the checkout's own project without a name, unless another project has taken that place.
func (r *Reader) nameForPrefix(c *Clone, prefix string, all []string) string {
	ownName := c.name()
	isRenamed := strings.EqualFold(prefix, ownName) && slices.Contains(all, "")
	if isSole := len(all) == 1 && len(r.Products) == 0; prefix != "" && !isRenamed && !isSole {
		return prefix
	}
	for _, p := range r.Products {
		other := r.CheckoutOf(p)
		isElsewhere := other != nil && other != c.Checkout
		if p.Name == "" && (isElsewhere || other == nil && forge.Differ(forge.Commonest(p.AsRead()), product.RemoteOf(c.Checkout))) {
			return ownName
		}
	}
	return ""
}
