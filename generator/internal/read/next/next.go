// Package next adds the notes of fragments, and what is not released yet.
package next

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/fragment"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/internal/read/tagged"
	"github.com/annals/annals/generator/notes"
)

var fragmentsWait = diag.Define("fragments-waiting", diag.Info)

// Reader adds the notes of fragments, and what is not released yet, to the products of one load.
type Reader struct {
	*tagged.Reader
	folders []*fragment.Folder
	// faults are those of the tools' configurations. They count only if fragments are read.
	faults diag.List
}

// NewReader finds the folders of fragments.
func NewReader(fromGit *tagged.Reader) *Reader {
	folders, _, faults := findFragments(fromGit.Files, fromGit.Cfg)
	return &Reader{Reader: fromGit, folders: folders, faults: faults}
}

// AddNext adds what is not released yet: the fragments, or else the commits. Without --next it only counts fragments.
func (r *Reader) AddNext(ctx context.Context) {
	waiting := 0
	for _, folder := range r.folders {
		names := r.pendingIn(ctx, folder)
		if waiting += len(names); r.Cfg.Next {
			r.addPending(ctx, folder, names)
		}
	}
	switch {
	case r.Cfg.Next && waiting == 0:
		r.addUnreleasedCommits(ctx)
	case r.Cfg.Next || waiting == 0:
	case waiting == 1:
		r.Problems = append(r.Problems, fragmentsWait.At("", 0, "1 fragment waits for the next release; --next shows it"))
	default:
		r.Problems = append(r.Problems, fragmentsWait.At("", 0, "%d fragments wait for the next release; --next shows them", waiting))
	}
	r.Products = slices.DeleteFunc(r.Products, func(p *product.Product) bool { return len(p.Listings)+len(p.Prefaces) == 0 })
	if r.Cfg.Next {
		r.reportFaults()
		r.nameNext(ctx)
	}
}

func (r *Reader) reportFaults() { r.Problems, r.faults = append(r.Problems, r.faults...), nil }

func (r *Reader) addPending(ctx context.Context, folder *fragment.Folder, names []string) {
	var all []fragment.Entry
	repository := r.repositoryOf(ctx, r.ownerOf(folder), folder.Project)
	for _, name := range names {
		all = append(all, r.readFragment(folder, name, repository)...)
	}
	var owners []*product.Product
	entries := map[*product.Product][]fragment.Entry{}
	for _, entry := range all {
		p := r.productOfEntry(folder, entry, all)
		owners, entries[p] = lists.Union(owners, []*product.Product{p}), append(entries[p], entry)
	}
	for _, p := range owners {
		repository := r.repositoryOf(ctx, p, folder.Project)
		release := &notes.Release{
			Version: notes.Unreleased, Repository: repository.URL, Forge: repository.Forge(), Source: notes.Position{File: folder.Name},
		}
		fragment.Fill(release, entries[p])
		doc := &format.Document{File: discover.File{Path: folder.Path, Name: folder.Name}, Releases: []*notes.Release{release}}
		r.Add(p, doc, r.Finder.Find(ctx, folder.Project))
	}
}

// productOfEntry finds the package that a fragment names: by a product's name, or by the manifest beside its changelog.
func (r *Reader) productOfEntry(folder *fragment.Folder, entry fragment.Entry, all []fragment.Entry) *product.Product {
	if entry.Product == "" {
		return r.ownerOf(folder)
	}
	tests := []func(*product.Product) bool{
		func(p *product.Product) bool { return strings.EqualFold(p.Name, entry.Product) },
		func(p *product.Product) bool { return p.Package.Name == entry.Product },
		func(p *product.Product) bool { return strings.EqualFold(path.Base(p.Name), path.Base(entry.Product)) },
	}
	for _, test := range tests {
		if at := slices.IndexFunc(r.Products, test); at >= 0 {
			return r.Products[at]
		}
	}
	// The only package of a project needs no name.
	owner := r.ownerOf(folder)
	isSole := !slices.ContainsFunc(all, func(other fragment.Entry) bool { return other.Product != entry.Product })
	if isSole && len(r.Products) == 1 && owner.Package.Name == "" {
		return owner
	}
	return r.Named(entry.Product)
}
