package tagged

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/internal/read/product"
	"github.com/annals/annals/generator/notes"
)

// AddFromTags gives a project that names no source, and has no changelog, the history of its tags.
func (r *Reader) AddFromTags(ctx context.Context) {
	dir := r.Cfg.ProjectDir()
	if checkout := r.Finder.Find(ctx, dir); r.Cfg.MayUseGit() && checkout != nil && len(checkout.Tags(ctx)) > 0 {
		r.AddTagged(ctx, Source{Dir: dir, repository: r.Cfg.Repository})
	}
}

// AddRootFromTags gives the plain tags to the package at the top of the project, if only other packages have a changelog.
// A program whose Helm chart has one is such a case.
func (r *Reader) AddRootFromTags(ctx context.Context) {
	dir := r.Cfg.ProjectDir()
	checkout := r.Finder.Find(ctx, dir)
	if !r.Cfg.MayUseGit() || checkout == nil || checkout.Root != discover.Absolute(dir) {
		return
	}
	isNoPackage := func(p *product.Product) bool { return p.FolderIn(checkout) == "" || !p.Package.Exists() }
	hasPlainTags := func(p *product.Product) bool { return slices.ContainsFunc(r.Tags(ctx, p), isPlain) }
	if slices.ContainsFunc(r.Products, isNoPackage) || !manifest.NewReader(r.Files).In(dir).IsPublished() {
		return
	}
	if !slices.ContainsFunc(checkout.Tags(ctx), isPlain) || slices.ContainsFunc(r.Products, hasPlainTags) {
		return
	}
	for _, p := range r.Products {
		if p.Name != "" {
			continue
		}
		name := p.Package.Name
		if name == "" || strings.EqualFold(name, path.Base(product.RepositoryOf(checkout))) {
			name = p.FolderIn(checkout)
		}
		p.Rename(name)
	}
	r.AddTagged(ctx, Source{Dir: dir, repository: r.Cfg.Repository, onlyPlain: true})
}

// WithoutPointers drops the files that were found for their names but only say where the notes are, if git has them.
func (r *Reader) WithoutPointers(ctx context.Context, documents []*format.Document) []*format.Document {
	if !r.Cfg.MayUseGit() || slices.ContainsFunc(documents, (*format.Document).HasVersions) {
		return documents
	}
	if checkout := r.Finder.Find(ctx, r.Cfg.ProjectDir()); checkout == nil || len(checkout.Tags(ctx)) == 0 {
		return documents
	}
	return slices.DeleteFunc(documents, func(doc *format.Document) bool {
		hasNotes := slices.ContainsFunc(doc.Releases, func(release *notes.Release) bool { return len(release.Notes) > 0 })
		return !hasNotes && doc.Diagnostics.Err() == nil
	})
}

// NothingFound says why a project that names no source has no release.
func (r *Reader) NothingFound(ctx context.Context) diag.Diagnostic {
	problem := discover.NothingFound(r.Cfg)
	checkout := r.Finder.Find(ctx, r.Cfg.ProjectDir())
	if checkout == nil {
		return problem
	}
	if gap := r.Lacks(ctx, checkout); gap != nil {
		return repo.Explain(gitFailed.At(r.Cfg.File, 0, "found no changelog, and cannot take the releases from tags"), gap)
	}
	problem.Message += ", and for version tags"
	return problem.WithFix("%s To see the commits so far, pass --next.", problem.Fix)
}
