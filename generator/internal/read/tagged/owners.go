package tagged

import (
	"context"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/internal/read/product"
)

var privateTags = diag.Define("tags-left-out", diag.Info)

func isPlain(tag repo.Tag) bool { return tag.Prefix == "" }

// Tags returns the tags of the product's releases, and of those that it lacks. The likeliest come first.
func (r *Reader) Tags(ctx context.Context, p *product.Product) (tags []repo.Tag) {
	if p.Tagged != nil {
		return p.Tagged
	}
	for _, doc := range r.firstDocuments(p) {
		tags = append(tags, r.indexOf(ctx, r.Checkouts[doc.Path]).Of(product.Member{Product: p, Doc: doc})...)
	}
	return tags
}

// OwnsPlainTags reports whether the tags such as v1.2.3 in a product's checkout are its own.
func (r *Reader) OwnsPlainTags(ctx context.Context, p *product.Product) bool {
	checkout := r.CheckoutOf(p)
	isOwner := checkout != nil && (p.Tagged != nil || r.indexOf(ctx, checkout).PlainOwner() == p)
	return isOwner && slices.ContainsFunc(r.Tags(ctx, p), isPlain)
}

// firstDocuments returns a product's first document with releases in each checkout.
func (r *Reader) firstDocuments(p *product.Product) (first []*format.Document) {
	for _, doc := range p.Documents {
		checkout := r.Checkouts[doc.Path]
		isKnown := slices.ContainsFunc(first, func(other *format.Document) bool { return r.Checkouts[other.Path] == checkout })
		if checkout != nil && !isKnown && len(doc.Releases) > 0 {
			first = append(first, doc)
		}
	}
	return first
}

func (r *Reader) indexOf(ctx context.Context, checkout *repo.Checkout) *product.TagIndex {
	if r.indexes[checkout] == nil {
		var members []product.Member
		for _, p := range r.Products {
			for _, doc := range r.firstDocuments(p) {
				if r.Checkouts[doc.Path] == checkout {
					members = append(members, product.Member{Product: p, Doc: doc})
				}
			}
		}
		r.indexes[checkout] = product.NewTagIndex(ctx, checkout, members)
	}
	return r.indexes[checkout]
}

func (r *Reader) packagesOf(checkout *repo.Checkout) *discover.Packages {
	if r.packages[checkout] == nil {
		r.packages[checkout] = discover.FindPackages(r.Files, checkout.Root)
	}
	return r.packages[checkout]
}

// packageOf returns the manifest of a product that has no changelog to show where it lies.
func (r *Reader) packageOf(c *Clone, p *product.Product) manifest.Package {
	if folders := r.packageFolders(c, p); p.Name != "" && len(folders) > 0 {
		_, found := r.packagesOf(c.Checkout).Named(p.Name)
		return found
	}
	return manifest.NewReader(r.Files).In(c.Root)
}

// withoutPrivate drops the prefixes such as "backup", which name no package and whose tags all lie on commits that were
// neither merged nor pushed. Those commits are not the project's history.
func (r *Reader) withoutPrivate(ctx context.Context, c *Clone, source Source, prefixes []string, claims map[string]*product.Product) []string {
	isKnown := func(prefix string) bool {
		return prefix == "" || claims[prefix] != nil || strings.EqualFold(prefix, c.name())
	}
	if !slices.ContainsFunc(prefixes, func(prefix string) bool { return !isKnown(prefix) }) {
		return prefixes
	}
	private, err := c.PrivateCommits(ctx)
	if r.Failed(source.Path(), err) {
		return nil
	}
	isPublic, example := map[string]bool{}, map[string]string{}
	for _, tag := range c.Tags(ctx) {
		isPublic[tag.Prefix], example[tag.Prefix] = isPublic[tag.Prefix] || !private[tag.Commit], tag.Name
	}
	return slices.DeleteFunc(prefixes, func(prefix string) bool {
		if isKnown(prefix) || isPublic[prefix] {
			return false
		}
		if _, found := r.packagesOf(c.Checkout).Named(prefix); found.Exists() {
			return false
		}
		r.Problems = append(r.Problems, privateTags.At(source.Path(), 0,
			"tags like %s are no releases, since their commits are neither merged nor on a remote's branch", example[prefix]).
			WithFix("If they are releases, add a [[product]] named %q with this source.", prefix))
		return true
	})
}
