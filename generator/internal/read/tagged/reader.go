// Package tagged makes releases of tags and commits.
package tagged

import (
	"context"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/product"
)

// Reader adds the releases that only git has to the products of one load.
// It works after the documents are gathered, since what it adds depends on what they lack.
type Reader struct {
	Files  afero.Fs
	Cfg    *config.Config
	Finder *repo.Finder
	// Checkouts is keyed by the path of a document, and holds nil for one that lies in none.
	Checkouts map[string]*repo.Checkout
	// Paths maps the File of a position to the path as the user gave it.
	Paths map[string]string
	// Products are those of the documents, and those that have been added since.
	Products []*product.Product
	// Problems holds all that was found wrong.
	Problems diag.List

	// clones are keyed by root. lastClones are those of the load before.
	clones, lastClones map[string]*Clone
	lacking            map[*repo.Checkout]*repo.Gap
	indexes            map[*repo.Checkout]*product.TagIndex
	packages           map[*repo.Checkout]*discover.Packages
}

// NewReader returns the reader for one load. It reuses the histories of last, which may be nil.
func NewReader(files afero.Fs, cfg *config.Config, last *Reader) *Reader {
	if last == nil {
		last = &Reader{}
	}
	return &Reader{
		Files: files, Cfg: cfg, Finder: repo.NewFinder(files, last.Finder), Paths: map[string]string{},
		clones: map[string]*Clone{}, lastClones: last.clones, lacking: map[*repo.Checkout]*repo.Gap{},
		indexes: map[*repo.Checkout]*product.TagIndex{}, packages: map[*repo.Checkout]*discover.Packages{},
	}
}

// Named returns the product of a name, which it makes if there is none.
func (r *Reader) Named(name string) *product.Product {
	for _, p := range r.Products {
		if strings.EqualFold(p.Name, name) {
			return p
		}
	}
	r.Products = append(r.Products, &product.Product{Name: name})
	return r.Products[len(r.Products)-1]
}

// CloneOf returns nil if git fails, and reports that under the path.
func (r *Reader) CloneOf(ctx context.Context, checkout *repo.Checkout, path string) *Clone {
	opened, err := r.Open(ctx, checkout)
	r.Failed(path, err)
	return opened
}

// Failed reports an error of git under the path, and returns whether there was one.
func (r *Reader) Failed(path string, err error) bool {
	if err != nil {
		r.Problems = append(r.Problems, cannotAskGit(path, err))
	}
	return err != nil
}

// Add gives a product a document that lies in a checkout, which may be nil.
func (r *Reader) Add(p *product.Product, doc *format.Document, checkout *repo.Checkout) {
	doc.Role = format.Primary
	doc.Complete()
	r.Problems = append(r.Problems, doc.Diagnostics...)
	r.Paths[doc.Name], r.Checkouts[doc.Path] = doc.Path, checkout
	var parts []product.Part
	for _, release := range doc.Releases {
		parts = append(parts, product.Part{Release: release, Doc: doc})
	}
	if p.Add(parts...); len(parts) > 0 {
		p.Documents = append(p.Documents, doc)
	}
}

// CheckoutOf returns the checkout of a product's first source that lies in one, or nil.
func (r *Reader) CheckoutOf(p *product.Product) *repo.Checkout {
	for _, doc := range p.Documents {
		if checkout := r.Checkouts[doc.Path]; checkout != nil && doc.Role != format.WholeCopy {
			return checkout
		}
	}
	return nil
}
