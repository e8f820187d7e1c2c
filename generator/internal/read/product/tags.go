package product

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// FindCheckouts sets the remote of each file, and returns the checkouts by the paths of the files.
func FindCheckouts(ctx context.Context, finder *repo.Finder, list []discover.File) map[string]*repo.Checkout {
	checkouts := map[string]*repo.Checkout{}
	for i, f := range list {
		checkout := finder.Find(ctx, filepath.Dir(f.Path))
		checkouts[f.Path], list[i].Remote = checkout, RemoteOf(checkout)
	}
	return checkouts
}

// RemoteOf returns the first remote of a checkout, or "". The checkout may be nil.
func RemoteOf(checkout *repo.Checkout) string {
	if checkout == nil || len(checkout.Remotes) == 0 {
		return ""
	}
	return checkout.Remotes[0]
}

// RepositoryOf returns a checkout's remote, or else its folder. The last part of either is the repository's name.
func RepositoryOf(checkout *repo.Checkout) string {
	if checkout == nil {
		return ""
	}
	return cmp.Or(RemoteOf(checkout), filepath.ToSlash(checkout.Root))
}

// fittingPrefixes returns those, such as "controller" in controller-v1.9.4, whose tags are the releases' versions.
// Where several fit, as for packages that are released together, the one with the most matches stands first.
func fittingPrefixes(byPrefix map[string][]repo.Tag, releases []*notes.Release) (fitting []string) {
	const minMatches = 5
	known, all := VersionsOf(releases), 0
	var newest version.Version
	for _, release := range releases {
		if number, ok := version.Parse(release.Version); ok && version.Compare(number, newest) > 0 {
			newest = number
		}
	}
	// covered counts the tags up to the newest release, since a changelog may have been given up.
	matches, covered := map[string]int{}, map[string]int{}
	for prefix, tags := range byPrefix {
		all += len(tags)
		for _, tag := range tags {
			if known[tag.Version.Key()] {
				matches[prefix]++
			}
			if version.Compare(tag.Version, newest) <= 0 {
				covered[prefix]++
			}
		}
	}
	for prefix, tags := range byPrefix {
		mostTagsFit, isUsualPrefix := 4*matches[prefix] >= 3*covered[prefix], 4*len(tags) >= 3*all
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
	return 10*countTagged(releases, TaggedVersions(tags)) >= len(releases)
}

// IsCopiedInto reports whether the notes of a repository lie in the checkout of another, whose tags are not theirs.
func IsCopiedInto(checkout *repo.Checkout, repository string) bool {
	isOwn := func(remote string) bool { return !forge.Differ(remote, repository) }
	return len(checkout.Remotes) > 0 && !slices.ContainsFunc(checkout.Remotes, isOwn)
}
