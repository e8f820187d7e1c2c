package product

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/lists"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/read/format"
	"github.com/annals/annals/generator/internal/read/manifest"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// TagIndex decides which of a checkout's tags belong to which product. All its prefixes and names are folded.
type TagIndex struct {
	checkout *repo.Checkout
	byPrefix map[string][]repo.Tag
	// byBase lists the prefixes by their last part, byLabel by their label, and byWord by each of their words.
	byBase, byLabel, byWord map[string][]string
	// owners holds the product that each full name belongs to.
	owners map[string]*Product
	// plain holds the tags without a prefix by the keys of their versions, and newestSeries is their highest stable series.
	plain        map[string][]repo.Tag
	newestSeries string
	plainOwner   *Product
	// unclaimed holds the tags that carry no product's name, by the keys of their versions.
	unclaimed map[string][]repo.Tag
}

// minBesideOwn is how many plain tags must fit a package that has tags of its own. Fewer may be chance.
const minBesideOwn = 3

// Member is a product with its first document in some checkout.
type Member struct {
	*Product
	Doc *format.Document
}

// fold makes the spellings of a name equal, as Cargo and PyPI do.
func fold(name string) string { return strings.ReplaceAll(strings.ToLower(name), "_", "-") }

func wordsOf(name string) []string {
	return strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune("-/@.", r) })
}

// NewTagIndex takes all the products that have a document in the checkout.
func NewTagIndex(ctx context.Context, checkout *repo.Checkout, members []Member) *TagIndex {
	x := &TagIndex{
		checkout: checkout, byPrefix: map[string][]repo.Tag{}, plain: map[string][]repo.Tag{}, owners: map[string]*Product{},
		byBase: map[string][]string{}, byLabel: map[string][]string{}, byWord: map[string][]string{},
		unclaimed: map[string][]repo.Tag{},
	}
	for _, tag := range checkout.Tags(ctx) {
		x.byPrefix[fold(tag.Prefix)] = append(x.byPrefix[fold(tag.Prefix)], tag)
	}
	for _, prefix := range slices.Sorted(maps.Keys(x.byPrefix)) {
		base, label := path.Base(prefix), discover.Label(prefix)
		x.byBase[base], x.byLabel[label] = append(x.byBase[base], prefix), append(x.byLabel[label], prefix)
		for _, word := range wordsOf(prefix) {
			x.byWord[word] = append(x.byWord[word], prefix)
		}
	}
	var newest version.Version
	for _, tag := range x.byPrefix[""] {
		x.plain[tag.Version.Key()] = append(x.plain[tag.Version.Key()], tag)
		if !tag.Version.IsPrerelease() && (x.newestSeries == "" || version.Compare(tag.Version, newest) > 0) {
			newest, x.newestSeries = tag.Version, tag.Version.Series()
		}
	}
	x.findOwners(members)
	for _, tag := range checkout.Tags(ctx) {
		if x.owners[fold(tag.Prefix)] == nil {
			x.unclaimed[tag.Version.Key()] = append(x.unclaimed[tag.Version.Key()], tag)
		}
	}
	x.plainOwner = x.findPlainOwner(members)
	return x
}

// findOwners gives a name to the product that is called so, else to a package that has it, else to the root project.
func (x *TagIndex) findOwners(members []Member) {
	for _, m := range members {
		for _, name := range x.fullNames(m) {
			if x.owners[name] == nil || x.folderOf(m) != "" {
				x.owners[name] = m.Product
			}
		}
	}
	for _, m := range members {
		if m.Name != "" {
			x.owners[fold(m.Name)] = m.Product
		}
	}
}

// Unclaimed returns the tags of a version, by its key, that are plain or carry the name of no product.
func (x *TagIndex) Unclaimed(key string) []repo.Tag { return x.unclaimed[key] }

// PlainOwner returns the product that the tags such as v1.2.3 belong to, or nil.
func (x *TagIndex) PlainOwner() *Product { return x.plainOwner }

// Of returns the tags of a product, the likeliest first.
func (x *TagIndex) Of(m Member) (tags []repo.Tag) {
	// The files controller-1.2.0.md and so on are about the tags controller-v1.2.0, whatever other tags there are.
	if label := discover.Label(discover.Stem(m.Doc.Path)); label != "" && len(x.byLabel[label]) > 0 {
		return x.tagsWith(x.byLabel[label])
	}
	releases := m.AsRead()
	repository, prefixes := forge.Commonest(releases), x.ownPrefixes(m)
	if IsCopiedInto(x.checkout, repository) {
		// A chart's notes may link to the program that it installs. Tags with its own name are its own all the same.
		return x.tagsWith(prefixes)
	}
	hasRemote := len(x.checkout.Remotes) > 0
	ownsPlain := x.plainOwner == m.Product || x.isRootProject(m)
	if ownsPlain {
		prefixes = lists.Union(prefixes, x.unowned(m, "", fold(path.Base(repository))))
	}
	if m.Name == "" && hasRemote {
		prefixes = lists.Union(prefixes, x.unowned(m, fittingPrefixes(x.byPrefix, releases)...))
	} else if len(prefixes) == 0 {
		prefixes = x.longerPrefixes(m, releases)
	}
	tags = x.tagsWith(slices.DeleteFunc(prefixes, func(prefix string) bool {
		return !hasRemote && repository != "" && !fit(x.byPrefix[prefix], releases)
	}))
	if !ownsPlain && len(tags) == 0 {
		return x.sharedTags(releases)
	}
	return tags
}

func (x *TagIndex) tagsWith(prefixes []string) (tags []repo.Tag) {
	for _, prefix := range prefixes {
		tags = append(tags, x.byPrefix[prefix]...)
	}
	return tags
}

// unowned keeps the prefixes that some tag has, and that are not the full name of another product.
func (x *TagIndex) unowned(m Member, prefixes ...string) []string {
	return slices.DeleteFunc(slices.Clone(prefixes), func(prefix string) bool {
		return len(x.byPrefix[prefix]) == 0 || cmp.Or(x.owners[prefix], m.Product) != m.Product
	})
}

// folderOf returns the slash-separated path of a product's folder in the checkout, or "" for the root.
func (x *TagIndex) folderOf(m Member) string { return discover.PlaceIn(x.checkout.Root, m.Doc.Home()) }

// fullNames are those that a product's tags carry as a rule: its manifest's, its own, and for a Go module its folder's.
func (x *TagIndex) fullNames(m Member) []string {
	names := []string{fold(m.Package.Name), fold(m.Name)}
	if len(statedNames(m.Doc)) <= 1 {
		names = append(names, fold(x.folderOf(m)))
	}
	return slices.DeleteFunc(lists.Union(nil, names), func(name string) bool { return name == "" })
}

// ownPrefixes returns those that carry a product's full name, or the last part of it or of its folder.
func (x *TagIndex) ownPrefixes(m Member) []string {
	names := x.fullNames(m)
	picked := x.unowned(m, names...)
	if stated := statedNames(m.Doc); len(stated) <= 1 {
		names = slices.AppendSeq(append(names, filepath.Base(discover.Absolute(m.Doc.Home()))), maps.Keys(stated))
	}
	hasFullName := len(picked) > 0
	for _, name := range names {
		base := fold(path.Base(name))
		switch {
		case name == "":
		case hasFullName && m.Package.Ecosystem != manifest.NPM: // which may have moved to another scope
			picked = lists.Union(picked, x.unowned(m, base))
		default:
			picked = lists.Union(picked, x.unowned(m, x.byBase[base]...))
		}
	}
	// The package widget-http may be tagged http-v1.0.0.
	if _, short, found := strings.Cut(fold(path.Base(m.Name)), "-"); found && short != "" && len(picked) == 0 {
		return x.unowned(m, short)
	}
	return picked
}

// longerPrefixes returns those such as spout-helm-chart, which say more than a package's name, if their versions are its own.
func (x *TagIndex) longerPrefixes(m Member, releases []*notes.Release) []string {
	const maxCandidates = 50 // a word that more prefixes have says nothing of one package
	words := wordsOf(fold(path.Base(m.Name)))
	words = words[max(0, len(words)-1):]
	if m.Package.Ecosystem == manifest.Helm {
		words = append(words, "chart", "helm")
	}
	candidates := map[string][]repo.Tag{}
	for _, word := range words {
		if len(x.byWord[word]) <= maxCandidates {
			for _, prefix := range x.unowned(m, x.byWord[word]...) {
				candidates[prefix] = x.byPrefix[prefix]
			}
		}
	}
	return slices.DeleteFunc(fittingPrefixes(candidates, releases), func(prefix string) bool {
		return 2*countTagged(releases, TaggedVersions(candidates[prefix])) < len(candidates[prefix])
	})
}

// sharedTags returns the plain tags of a package that is released together with the others. Nearly all its releases
// then have one, up to the newest series. Equal numbers further back may be chance.
func (x *TagIndex) sharedTags(releases []*notes.Release) (shared []repo.Tag) {
	count, matches, reachesNewest := 0, 0, false
	for _, release := range releases {
		if release.Version != notes.Unreleased {
			count++
		}
		if tags := x.plain[VersionKey(release.Version)]; len(tags) > 0 {
			matches, shared = matches+1, append(shared, tags...)
			reachesNewest = reachesNewest || tags[0].Version.Series() == x.newestSeries
		}
	}
	if !reachesNewest || 4*matches < 3*count {
		return nil
	}
	return shared
}

// isRootProject reports whether a product is the checkout's own project, and not one of its packages.
func (x *TagIndex) isRootProject(m Member) bool {
	if x.folderOf(m) == "" {
		return m.Name == "" || len(statedNames(m.Doc)) <= 1
	}
	return m.Name == "" && !m.Package.Exists() && len(x.ownPrefixes(m)) == 0
}

// findPlainOwner returns the checkout's own project, or else the package named like it, or else the one that the tags fit best.
// A package with tags of its own yields to a better fit.
func (x *TagIndex) findPlainOwner(members []Member) *Product {
	if at := slices.IndexFunc(members, x.isRootProject); at >= 0 {
		return members[at].Product
	}
	var namesake, best *Product
	plain, most, ofNamesake := TaggedVersions(x.byPrefix[""]), 0, 0
	for _, m := range members {
		own := TaggedVersions(x.tagsWith(x.ownPrefixes(m)))
		lacking := slices.DeleteFunc(m.AsRead(), func(r *notes.Release) bool { return own[VersionKey(r.Version)] })
		matches := countTagged(lacking, plain)
		if namesake == nil && x.isNamesake(m) {
			if len(own) == 0 {
				return m.Product
			}
			namesake, ofNamesake = m.Product, matches
		}
		fits := 2*matches >= max(len(lacking), len(plain)) && (len(own) == 0 || matches >= minBesideOwn)
		if fits && matches > most {
			best, most = m.Product, matches
		}
	}
	if most > 2*ofNamesake {
		return best
	}
	return cmp.Or(namesake, best)
}

// isNamesake reports whether a package is named like the repository. A chart is named like the program that it installs.
func (x *TagIndex) isNamesake(m Member) bool {
	name := fold(path.Base(cmp.Or(m.Name, m.Package.Name)))
	isLike := func(repository string) bool { return repository != "" && name == fold(path.Base(repository)) }
	return m.Package.Ecosystem != manifest.Helm && (isLike(RepositoryOf(x.checkout)) || isLike(forge.Commonest(m.AsRead())))
}

func countTagged(releases []*notes.Release, tagged map[string]bool) (count int) {
	for _, release := range releases {
		if tagged[VersionKey(release.Version)] {
			count++
		}
	}
	return count
}
