package source

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
)

var noTags = diag.Define("no-tags", diag.Warning)

// gitName is the file in the positions of what comes from commits and tags.
const gitName = "git"

// gitSource is a source git:PATH, with the product and the repository that are configured for it.
type gitSource struct{ dir, product, repository string }

func (s gitSource) path() string { return config.GitPrefix + s.dir }

func gitSources(cfg *config.Config) (sources []gitSource) {
	for _, p := range append(slices.Clip(cfg.Products), config.Product{Sources: cfg.Sources}) {
		for _, source := range p.Sources {
			if dir, isGit := config.GitPath(source); isGit {
				sources = append(sources, gitSource{dir: dir, product: p.Name, repository: cmp.Or(p.Repository, cfg.Repository)})
			}
		}
	}
	return sources
}

// addTagged makes a release of each version tag that the other sources lack.
func (r *repoReader) addTagged(ctx context.Context, source gitSource) {
	checkout := r.finder.Find(ctx, source.dir)
	if isDir, _ := afero.IsDir(r.files, source.dir); !isDir || checkout == nil {
		r.problems = append(r.problems, unreadable.At(source.path(), 0, "there is no git checkout at this path").
			WithFix("Name the folder of a clone, as in git:. or git:../widget."))
		return
	}
	c := r.cloneOf(ctx, checkout, source.path())
	if c == nil {
		return
	}
	messages, err := c.TagMessages(ctx)
	if r.failed(source.path(), err) {
		return
	}
	batches := r.lackingReleases(ctx, c, source, messages)
	if r.failed(source.path(), readBatches(ctx, c, batches)) {
		return
	}
	isCutShort := c.gap != nil && len(c.Tags(ctx)) == 0
	for _, b := range batches {
		r.add(b.product, &document{file: file{path: source.path(), name: gitName}, releases: b.releases}, checkout)
		isCutShort = isCutShort || slices.ContainsFunc(b.spans, c.cutsShort)
	}
	if isCutShort {
		r.problems = append(r.problems, c.tooShallow(source.path(), "older releases and notes are missing"))
	} else if len(c.Tags(ctx)) == 0 && !r.cfg.Next {
		r.problems = append(r.problems, noTags.At(source.path(), 0, "no tag names a version, so git gives no release").
			WithFix("Run `git fetch --tags`, or tag a release like v1.0.0. To see the commits so far, pass --next."))
	}
}

func (r *repoReader) lackingReleases(ctx context.Context, c *clone, source gitSource, messages map[string]string) (batches []*batch) {
	for _, p := range r.assignTags(ctx, c, source) {
		b := r.newBatch(c, p, source.repository)
		known := versionsOf(p.asRead())
		for _, span := range c.history.Spans(p.tagged) {
			if !known[span.Tag.Version.Key()] {
				b.spans, b.releases = append(b.spans, span), append(b.releases, b.reader.Release(span, messages[span.Tag.Name]))
			}
		}
		batches = append(batches, b)
	}
	return batches
}

// assignTags gives each tag to the product that other sources show it to be of, or else to that of its prefix.
// It returns the products that have any.
func (r *repoReader) assignTags(ctx context.Context, c *clone, source gitSource) (owners []*product) {
	byPrefix := map[string][]repo.Tag{}
	for _, tag := range c.Tags(ctx) {
		byPrefix[tag.Prefix] = append(byPrefix[tag.Prefix], tag)
	}
	prefixes := slices.Sorted(maps.Keys(byPrefix))
	claims := map[string]*product{}
	for _, p := range r.products {
		for _, tag := range r.tags(ctx, p) {
			if r.checkoutOf(p) == c.Checkout {
				claims[tag.Prefix] = cmp.Or(claims[tag.Prefix], p)
			}
		}
	}
	if source.product != "" {
		prefixes = prefixesOf(source.product, prefixes)
	}
	for _, prefix := range prefixes {
		p := claims[prefix]
		if p == nil || source.product != "" {
			p = r.named(cmp.Or(source.product, r.nameForPrefix(c, prefix, prefixes)))
		}
		if !slices.Contains(owners, p) {
			owners, p.tagged = append(owners, p), nil
		}
		p.tagged = append(p.tagged, byPrefix[prefix]...)
	}
	return owners
}

// prefixesOf picks those that carry a name, or else the plain one, or else the only one.
func prefixesOf(name string, prefixes []string) []string {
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
func (r *repoReader) nameForPrefix(c *clone, prefix string, all []string) string {
	ownName := path.Base(cmp.Or(c.remote(), filepath.ToSlash(c.Root)))
	isRenamed := strings.EqualFold(prefix, ownName) && slices.Contains(all, "")
	if isSole := len(all) == 1 && len(r.products) == 0; prefix != "" && !isRenamed && !isSole {
		return prefix
	}
	for _, p := range r.products {
		other := r.checkoutOf(p)
		isElsewhere := other != nil && other != c.Checkout
		if p.name == "" && (isElsewhere || other == nil && otherRepository(forge.Commonest(p.asRead()), c.remote())) {
			return ownName
		}
	}
	return ""
}
