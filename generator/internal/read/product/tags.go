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
	"github.com/annals/annals/generator/notes"
)

// FindCheckouts sets the remote of each file, and returns the checkouts by the paths of the files.
func FindCheckouts(ctx context.Context, finder *repo.Finder, list []discover.File) map[string]*repo.Checkout {
	checkouts := map[string]*repo.Checkout{}
	for i, f := range list {
		checkout := finder.Find(ctx, filepath.Dir(f.Path))
		checkouts[f.Path] = checkout
		if checkout != nil && len(checkout.Remotes) > 0 {
			list[i].Remote = checkout.Remotes[0]
		}
	}
	return checkouts
}

// TagsOf returns the tags that the checkouts of a product's sources have for it, the likeliest first.
// checkouts is keyed by the path of a source.
func (p *Product) TagsOf(ctx context.Context, checkouts map[string]*repo.Checkout, releases []*notes.Release) (tags []repo.Tag) {
	asked := map[*repo.Checkout]bool{}
	repository := forge.Commonest(releases)
	for _, doc := range p.Documents {
		checkout := checkouts[doc.Path]
		if checkout == nil || asked[checkout] || len(doc.Releases) == 0 {
			continue
		}
		asked[checkout] = true
		if IsCopiedInto(checkout, repository) {
			continue
		}
		confirmed := len(checkout.Remotes) > 0
		byPrefix := map[string][]repo.Tag{}
		for _, tag := range checkout.Tags(ctx) {
			prefix := strings.ToLower(tag.Prefix)
			byPrefix[prefix] = append(byPrefix[prefix], tag)
		}
		prefixes := p.ownPrefixes(slices.Sorted(maps.Keys(byPrefix)), doc, checkout.Root, repository)
		if p.Name == "" && confirmed {
			prefixes = lists.Union(prefixes, fittingPrefixes(byPrefix, releases))
		}
		for _, prefix := range prefixes {
			if confirmed || repository == "" || fit(byPrefix[prefix], releases) {
				tags = append(tags, byPrefix[prefix]...)
			}
		}
	}
	return tags
}

// ownPrefixes picks the prefixes of a product's tags: those that carry its name or its folder's, and the plain ones
// if it is the checkout's own project and not one of its packages.
func (p *Product) ownPrefixes(prefixes []string, doc *format.Document, root, repository string) (picked []string) {
	folder := discover.Absolute(filepath.FromSlash(strings.Join(projectOf(doc).folders, "/")))
	stated := statedNames(doc)
	names := []string{strings.ToLower(path.Base(p.Name))}
	if len(stated) <= 1 {
		names = append(names, strings.ToLower(filepath.Base(folder)))
		for name := range stated {
			names = append(names, path.Base(name))
		}
	}
	for _, prefix := range prefixes {
		if prefix != "" && slices.Contains(names, path.Base(prefix)) {
			picked = append(picked, prefix)
		}
	}
	// The package widget-http may be tagged http-v1.0.0.
	if _, short, found := strings.Cut(names[0], "-"); found && len(picked) == 0 && slices.Contains(prefixes, short) {
		picked = append(picked, short)
	}
	inSubfolder := folder != root
	isPackage := p.Name != "" && (inSubfolder || len(stated) > 1)
	isMainPackage := strings.EqualFold(path.Base(p.Name), path.Base(repository))
	if !isMainPackage && (isPackage || inSubfolder && len(picked) > 0) {
		return picked
	}
	for _, prefix := range prefixes {
		if prefix == "" || prefix == strings.ToLower(path.Base(repository)) {
			picked = append(picked, prefix)
		}
	}
	return picked
}

// fittingPrefixes returns those, such as "controller" in controller-v1.9.4, whose tags are the releases' versions.
// Where several fit, as for packages that are released together, the one with the most matches stands first.
func fittingPrefixes(byPrefix map[string][]repo.Tag, releases []*notes.Release) (fitting []string) {
	const minMatches = 5
	known, all := VersionsOf(releases), 0
	matches := map[string]int{}
	for prefix, tags := range byPrefix {
		all += len(tags)
		for _, tag := range tags {
			if known[tag.Version.Key()] {
				matches[prefix]++
			}
		}
	}
	for prefix, tags := range byPrefix {
		mostTagsFit, isUsualPrefix := 4*matches[prefix] >= 3*len(tags), 4*len(tags) >= 3*all
		if prefix != "" && (mostTagsFit || isUsualPrefix) && matches[prefix] >= min(len(releases), minMatches) {
			fitting = append(fitting, prefix)
		}
	}
	slices.SortFunc(fitting, func(a, b string) int { return cmp.Or(matches[b]-matches[a], strings.Compare(a, b)) })
	return fitting
}

// VersionsOf returns the keys of the versions and aliases of releases.
func VersionsOf(releases []*notes.Release) map[string]bool {
	known := map[string]bool{}
	for _, release := range releases {
		known[VersionKey(release.Version)] = true
		for _, alias := range release.Aliases {
			known[VersionKey(alias)] = true
		}
	}
	return known
}

// TaggedVersions returns the keys of the versions of tags.
func TaggedVersions(tags []repo.Tag) map[string]bool {
	tagged := make(map[string]bool, len(tags))
	for _, tag := range tags {
		tagged[tag.Version.Key()] = true
	}
	return tagged
}

// fit judges tags that no remote vouches for: a few equal numbers in a long history are chance.
func fit(tags []repo.Tag, releases []*notes.Release) bool {
	tagged, matches := TaggedVersions(tags), 0
	for _, release := range releases {
		if tagged[VersionKey(release.Version)] {
			matches++
		}
	}
	return matches*10 >= len(releases)
}

// IsCopiedInto reports whether the notes of a repository lie in the checkout of another, whose tags are not theirs.
func IsCopiedInto(checkout *repo.Checkout, repository string) bool {
	isOwn := func(remote string) bool { return !forge.Differ(remote, repository) }
	return len(checkout.Remotes) > 0 && !slices.ContainsFunc(checkout.Remotes, isOwn)
}
