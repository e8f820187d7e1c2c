package source

import (
	"cmp"
	"context"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/fragment"
	"github.com/annals/annals/generator/notes"
)

var (
	fragmentsWait = diag.Define("fragments-waiting", diag.Info)
	untagged      = diag.Define("no-release-tag", diag.Warning)
)

// addNext adds what is not released yet: the fragments, or else the commits. Without --next it only counts fragments.
func (r *repoReader) addNext(ctx context.Context) {
	waiting := 0
	for _, folder := range r.folders {
		names := r.pendingIn(ctx, folder)
		if waiting += len(names); r.cfg.Next {
			r.addPending(ctx, folder, names)
		}
	}
	switch {
	case r.cfg.Next && waiting == 0:
		r.addUnreleasedCommits(ctx)
	case r.cfg.Next || waiting == 0:
	case waiting == 1:
		r.problems = append(r.problems, fragmentsWait.At("", 0, "1 fragment waits for the next release; --next shows it"))
	default:
		r.problems = append(r.problems, fragmentsWait.At("", 0, "%d fragments wait for the next release; --next shows them", waiting))
	}
	r.products = slices.DeleteFunc(r.products, func(p *product) bool { return len(p.listings)+len(p.prefaces) == 0 })
	if r.cfg.Next {
		r.nameNext(ctx)
	}
}

func (r *repoReader) addPending(ctx context.Context, folder *fragment.Folder, names []string) {
	var all []fragment.Entry
	repository := r.repositoryOf(ctx, r.ownerOf(folder), folder.Project)
	for _, name := range names {
		all = append(all, r.readFragment(folder, name, repository)...)
	}
	var owners []*product
	entries := map[*product][]fragment.Entry{}
	for _, entry := range all {
		p := r.productOfEntry(folder, entry, all)
		owners, entries[p] = union(owners, []*product{p}), append(entries[p], entry)
	}
	for _, p := range owners {
		repository := r.repositoryOf(ctx, p, folder.Project)
		release := &notes.Release{
			Version: notes.Unreleased, Repository: repository.Address, Forge: repository.Forge(), Source: notes.Position{File: folder.Name},
		}
		fragment.Fill(release, entries[p])
		doc := &document{file: file{path: folder.Path, name: folder.Name}, releases: []*notes.Release{release}}
		r.add(p, doc, r.finder.Find(ctx, folder.Project))
	}
}

// productOfEntry finds the package that a fragment names: by a product's name, or by the manifest beside its changelog.
func (r *repoReader) productOfEntry(folder *fragment.Folder, entry fragment.Entry, all []fragment.Entry) *product {
	if entry.Product == "" {
		return r.ownerOf(folder)
	}
	tests := []func(*product) bool{
		func(p *product) bool { return strings.EqualFold(p.name, entry.Product) },
		func(p *product) bool { return p.folder() != "" && r.packageName(p.folder()) == entry.Product },
		func(p *product) bool { return strings.EqualFold(path.Base(p.name), path.Base(entry.Product)) },
	}
	for _, test := range tests {
		if at := slices.IndexFunc(r.products, test); at >= 0 {
			return r.products[at]
		}
	}
	// The only package of a project needs no name.
	owner := r.ownerOf(folder)
	isSole := !slices.ContainsFunc(all, func(other fragment.Entry) bool { return other.Product != entry.Product })
	if isSole && len(r.products) == 1 && (owner.folder() == "" || r.packageName(owner.folder()) == "") {
		return owner
	}
	return r.named(entry.Product)
}

// packageName returns the name in a folder's package.json, or "".
func (r *repoReader) packageName(dir string) string {
	name, known := r.packageNames[dir]
	if !known {
		var manifest struct{ Name string }
		if data, err := limits.ReadFile(r.files, filepath.Join(dir, "package.json")); err == nil && json.Unmarshal(data, &manifest) == nil {
			name = manifest.Name
		}
		r.packageNames[dir] = name
	}
	return name
}

// addUnreleasedCommits gives each product that says nothing of its next release the commits since its tags.
func (r *repoReader) addUnreleasedCommits(ctx context.Context) {
	r.startFromGit(ctx)
	var order []*clone
	batches := map[*clone][]*batch{}
	for _, p := range r.products {
		checkout := r.checkoutOf(p)
		if checkout == nil || r.tellsOfNext(p) {
			continue
		}
		c := r.cloneOf(ctx, checkout, p.documents[0].path)
		if c == nil || c.Head == "" {
			continue
		}
		if span := r.unreleasedSpan(ctx, c, p); span != nil {
			b := r.newBatch(c, p, r.cfg.Repository)
			b.spans, b.releases = []*repo.Span{span}, []*notes.Release{b.reader.Release(span, "")}
			b.releases[0].Version = notes.Unreleased
			order, batches[c] = union(order, []*clone{c}), append(batches[c], b)
		}
	}
	for _, c := range order {
		source := gitSource{dir: cmp.Or(r.cfg.Dir, ".")}.path()
		if r.failed(source, readBatches(ctx, c, batches[c])) {
			return
		}
		for _, b := range batches[c] {
			if len(b.releases[0].Notes) > 0 {
				r.add(b.product, &document{file: file{path: source, name: gitName}, releases: b.releases}, c.Checkout)
			}
		}
	}
}

// startFromGit makes the product of a checkout that has had no release yet.
func (r *repoReader) startFromGit(ctx context.Context) {
	sources := gitSources(r.cfg)
	if r.cfg.MayUseGit() {
		sources = append(sources, gitSource{dir: cmp.Or(r.cfg.Dir, ".")})
	}
	for _, source := range sources {
		checkout := r.finder.Find(ctx, source.dir)
		if checkout != nil && len(r.named(source.product).documents) == 0 && len(checkout.Tags(ctx)) == 0 {
			p := r.named(source.product)
			p.documents = []*document{{file: file{path: source.path()}, role: primary}}
			r.checkouts[source.path()] = checkout
		}
	}
}

// tellsOfNext reports whether a source has text for a release that is not out. A bare heading is none.
func (r *repoReader) tellsOfNext(p *product) bool {
	for _, parts := range p.listings {
		if r.isOut(p, parts) {
			continue
		}
		for _, one := range parts {
			if len(one.Notes) > 0 || hasProse(one.Release) {
				return true
			}
		}
	}
	return false
}

// unreleasedSpan returns nil, and says why, if the latest release has no tag to start from.
func (r *repoReader) unreleasedSpan(ctx context.Context, c *clone, p *product) *repo.Span {
	var out []*notes.Release
	for _, parts := range p.listings {
		if r.isOut(p, parts) {
			out = append(out, parts[0].Release)
		}
	}
	known := versionsOf(out)
	tags := slices.DeleteFunc(slices.Clone(r.tags(ctx, p)), func(tag repo.Tag) bool { return !known[tag.Version.Key()] })
	source := p.documents[0].path
	if len(out) > 0 && !hasTagFor(tags, out[0]) {
		problem := untagged.At(source, 0, "%s has no tag, so the commits since then are not known", out[0].Version).
			WithFix("Run `git fetch --tags`, or tag that release.")
		if c.gap != nil {
			problem = c.tooShallow(source, "the tag of %s is missing, so the commits since then are not known", out[0].Version)
		}
		r.problems = append(r.problems, problem)
		return nil
	}
	span := c.history.Since(c.history.Find(c.Head), tags)
	if c.cutsShort(span) {
		r.problems = append(r.problems, c.tooShallow(source, "commits since the latest release may be missing"))
	}
	return span
}

func hasTagFor(tags []repo.Tag, release *notes.Release) bool {
	names := versionsOf([]*notes.Release{release})
	return slices.ContainsFunc(tags, func(tag repo.Tag) bool { return names[tag.Version.Key()] })
}
