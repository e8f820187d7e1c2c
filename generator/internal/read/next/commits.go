package next

import (
	"context"
	"slices"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/internal/read/tagged"
	"github.com/annals/annals/generator/notes"
)

var untagged = diag.Define("no-release-tag", diag.Warning)

// addUnreleasedCommits adds the commits since the last tag to each product that has no upcoming notes.
func (r *Reader) addUnreleasedCommits(ctx context.Context) {
	r.startFromGit(ctx)
	var order []*tagged.Clone
	batches := map[*tagged.Clone][]*tagged.Batch{}
	for _, p := range r.Products {
		checkout := r.CheckoutOf(p)
		if checkout == nil || r.hasUpcomingText(p) {
			continue
		}
		c := r.CloneOf(ctx, checkout, p.Documents[0].Path)
		if c == nil || c.Head == "" {
			continue
		}
		if span := r.unreleasedSpan(ctx, c, p); span != nil {
			b := r.NewBatch(c, p, r.Cfg.Repository)
			b.Spans, b.Releases = []*repo.Span{span}, []*notes.Release{b.Reader.Release(span, "")}
			b.Releases[0].Version = notes.Unreleased
			order, batches[c] = lists.Union(order, []*tagged.Clone{c}), append(batches[c], b)
		}
	}
	for _, c := range order {
		source := tagged.Source{Dir: r.Cfg.ProjectDir()}.Path()
		if r.Failed(source, tagged.ReadBatches(ctx, c, batches[c])) {
			return
		}
		for _, b := range batches[c] {
			if len(b.Releases[0].Notes) > 0 {
				r.Add(b.Product, &format.Document{File: discover.File{Path: source, Name: notes.GitFile}, Releases: b.Releases}, c.Checkout)
			}
		}
	}
}

// startFromGit creates the product for a checkout that has no release yet.
func (r *Reader) startFromGit(ctx context.Context) {
	sources := tagged.Sources(r.Cfg)
	if r.Cfg.MayUseGit() {
		sources = append(sources, tagged.Source{Dir: r.Cfg.ProjectDir()})
	}
	for _, source := range sources {
		checkout := r.Finder.Find(ctx, source.Dir)
		if checkout != nil && len(r.Named(source.Product).Documents) == 0 && len(checkout.Tags(ctx)) == 0 {
			p := r.Named(source.Product)
			p.Documents = []*format.Document{{File: discover.File{Path: source.Path()}, Role: format.Primary}}
			r.Checkouts[source.Path()] = checkout
		}
	}
}

// hasUpcomingText reports whether a source has text for a release that is not out. A bare heading does not count.
func (r *Reader) hasUpcomingText(p *product.Product) bool {
	for _, parts := range p.Listings {
		if r.isOut(p, parts) {
			continue
		}
		for _, one := range parts {
			if len(one.Notes) > 0 || product.HasProse(one.Release) {
				return true
			}
		}
	}
	return false
}

// unreleasedSpan returns nil, and says why, if the latest release has no tag to start from.
func (r *Reader) unreleasedSpan(ctx context.Context, c *tagged.Clone, p *product.Product) *repo.Span {
	var out []*notes.Release
	for _, parts := range p.Listings {
		if r.isOut(p, parts) {
			out = append(out, parts[0].Release)
		}
	}
	known := product.VersionsOf(out)
	tags := slices.DeleteFunc(slices.Clone(r.Tags(ctx, p)), func(tag repo.Tag) bool { return !known[tag.Version.Key()] })
	source := p.Documents[0].Path
	if len(out) > 0 && !hasTagFor(tags, out[0]) {
		problem := untagged.At(source, 0, "%s has no tag, so the commits since then are not known", out[0].Version).
			WithFix("Run `git fetch --tags`, or tag that release.")
		if c.Gap != nil {
			problem = c.TooShallow(source, "the tag of %s is missing, so the commits since then are not known", out[0].Version)
		}
		r.Problems = append(r.Problems, problem)
		return nil
	}
	span := c.History.Since(c.History.Find(c.Head), tags)
	if c.CutsShort(span) {
		r.Problems = append(r.Problems, c.TooShallow(source, "commits since the latest release may be missing"))
	}
	return span
}

func hasTagFor(tags []repo.Tag, release *notes.Release) bool {
	names := product.VersionsOf([]*notes.Release{release})
	return slices.ContainsFunc(tags, func(tag repo.Tag) bool { return names[tag.Version.Key()] })
}
