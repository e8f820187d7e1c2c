package source

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/fragment"
	"github.com/annals/annals/generator/notes"
)

// repoReader adds to the products of one load what no changelog tells: the notes in commits and in fragments.
// It works after the documents are gathered, since what it adds depends on what they lack.
type repoReader struct {
	*Loader
	cfg *config.Config
	// paths is that of the Result.
	paths    map[string]string
	folders  []*fragment.Folder
	products []*product
	problems diag.List
	// unnoted is that of the Result.
	unnoted diag.List
	// packageNames are by folder.
	packageNames map[string]string
	lacking      map[*repo.Checkout]*repo.Gap
	gaps         gaps
}

func (l *Loader) newRepoReader(cfg *config.Config, paths map[string]string) *repoReader {
	l.clones = clones{known: map[string]*clone{}, last: l.clones.known}
	folders, _ := findFragments(l.files, cfg)
	return &repoReader{
		Loader: l, cfg: cfg, paths: paths, folders: folders, packageNames: map[string]string{},
		lacking: map[*repo.Checkout]*repo.Gap{}, gaps: gaps{undated: map[string]undatedReleases{}},
	}
}

// gather sorts the documents into products, and adds the releases that only the repository has.
func (r *repoReader) gather(ctx context.Context, documents []*document) []*product {
	r.products = gather(documents)
	sources := gitSources(r.cfg)
	for _, source := range sources {
		r.addTagged(ctx, source)
	}
	if len(sources) == 0 && !slices.ContainsFunc(documents, (*document).hasVersions) {
		r.standInForChangelog(ctx)
	}
	r.addNext(ctx)
	slices.SortStableFunc(r.products, func(a, b *product) int { return strings.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) })
	return r.products
}

func (d *document) hasVersions() bool {
	return slices.ContainsFunc(d.releases, func(release *notes.Release) bool { return release.Version != notes.Unreleased })
}

// standInForChangelog gives a project without one the history of its kept fragments, or else that of its commits.
func (r *repoReader) standInForChangelog(ctx context.Context) {
	kept := slices.DeleteFunc(slices.Clone(r.folders), func(folder *fragment.Folder) bool { return !folder.Keeps() })
	for _, folder := range kept {
		r.addKept(ctx, folder)
	}
	dir := cmp.Or(r.cfg.Dir, ".")
	if checkout := r.finder.Find(ctx, dir); len(kept) == 0 && r.cfg.MayUseGit() && checkout != nil && len(checkout.Tags(ctx)) > 0 {
		r.addTagged(ctx, gitSource{dir: dir, repository: r.cfg.Repository})
	}
}

// withoutPointers drops the files that were found for their names but only say where the notes are, if git has them.
func (r *repoReader) withoutPointers(ctx context.Context, documents []*document) []*document {
	if !r.cfg.MayUseGit() || slices.ContainsFunc(documents, (*document).hasVersions) {
		return documents
	}
	if checkout := r.finder.Find(ctx, cmp.Or(r.cfg.Dir, ".")); checkout == nil || len(checkout.Tags(ctx)) == 0 {
		return documents
	}
	return slices.DeleteFunc(documents, func(doc *document) bool {
		hasNotes := slices.ContainsFunc(doc.releases, func(release *notes.Release) bool { return len(release.Notes) > 0 })
		return !hasNotes && doc.diagnostics.Err() == nil
	})
}

// nothingFound says why a project that names no source has no release.
func (r *repoReader) nothingFound(ctx context.Context) diag.Diagnostic {
	problem := config.NothingFound(r.cfg)
	checkout := r.finder.Find(ctx, cmp.Or(r.cfg.Dir, "."))
	if checkout == nil {
		return problem
	}
	if gap := r.lacks(ctx, checkout); gap != nil {
		return repo.Explain(gitFailed.At(r.cfg.File, 0, "found no changelog, and cannot take the releases from tags"), gap)
	}
	problem.Message += ", and for version tags"
	return problem.WithFix("%s To see the commits so far, pass --next.", problem.Fix)
}

// named returns the product of a name, which it makes if there is none.
func (r *repoReader) named(name string) *product {
	for _, p := range r.products {
		if strings.EqualFold(p.name, name) {
			return p
		}
	}
	r.products = append(r.products, &product{name: name, byKey: map[string]int{}})
	return r.products[len(r.products)-1]
}

// cloneOf returns nil if git fails, and reports that under the path.
func (r *repoReader) cloneOf(ctx context.Context, checkout *repo.Checkout, path string) *clone {
	opened, err := r.clones.open(ctx, checkout)
	r.failed(path, err)
	return opened
}

func (r *repoReader) failed(path string, err error) bool {
	if err != nil {
		r.problems = append(r.problems, cannotAskGit(path, err))
	}
	return err != nil
}

// add gives a product a document that lies in a checkout, which may be nil.
func (r *repoReader) add(p *product, doc *document, checkout *repo.Checkout) {
	doc.role = primary
	doc.complete()
	r.problems = append(r.problems, doc.diagnostics...)
	r.paths[doc.name], r.checkouts[doc.path] = doc.path, checkout
	p.index()
	for _, release := range doc.releases {
		p.add(part{release, doc})
	}
	p.sort()
}

// index makes byKey hold again after the listings have moved.
func (p *product) index() {
	clear(p.byKey)
	for at, parts := range p.listings {
		p.byKey[versionKey(parts[0].Version)] = at
	}
}

// asRead returns the leading part of each release.
func (p *product) asRead() []*notes.Release {
	releases := make([]*notes.Release, len(p.listings))
	for i, parts := range p.listings {
		releases[i] = parts[0].Release
	}
	return releases
}

// tags returns the tags of the product's releases, and of those that it lacks.
func (r *repoReader) tags(ctx context.Context, p *product) []repo.Tag {
	if p.tagged != nil {
		return p.tagged
	}
	// The files controller-1.2.0.md and so on tell of the tags controller-v1.2.0, whatever other tags there are.
	if checkout := r.checkoutOf(p); checkout != nil {
		name := label(stem(p.documents[0].path))
		isOther := func(tag repo.Tag) bool { return name == "" || label(tag.Prefix) != name }
		if named := slices.DeleteFunc(slices.Clone(checkout.Tags(ctx)), isOther); len(named) > 0 {
			return named
		}
	}
	return p.tagsOf(ctx, r.checkouts, p.asRead())
}

// checkoutOf returns the checkout of a product's first source that lies in one, or nil.
func (r *repoReader) checkoutOf(p *product) *repo.Checkout {
	for _, doc := range p.documents {
		if checkout := r.checkouts[doc.path]; checkout != nil && doc.role != wholeCopy {
			return checkout
		}
	}
	return nil
}
