package source

import (
	"cmp"
	"context"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/notes"
)

// findCheckouts sets the remote of each file, and returns the checkouts by the paths of the files.
func findCheckouts(ctx context.Context, finder *repo.Finder, list []file) map[string]*repo.Checkout {
	checkouts := map[string]*repo.Checkout{}
	for i, f := range list {
		checkout := finder.Find(ctx, filepath.Dir(f.path))
		checkouts[f.path] = checkout
		if checkout != nil && len(checkout.Remotes) > 0 {
			list[i].remote = checkout.Remotes[0]
		}
	}
	return checkouts
}

// tagsOf returns the tags that the checkouts of a product's sources have for it, the likeliest first.
// checkouts is keyed by the path of a source.
func (p *product) tagsOf(ctx context.Context, checkouts map[string]*repo.Checkout, releases []*notes.Release) (tags []repo.Tag) {
	asked := map[*repo.Checkout]bool{}
	repository := forge.Commonest(releases)
	for _, doc := range p.documents {
		checkout := checkouts[doc.path]
		if checkout == nil || asked[checkout] || len(doc.releases) == 0 {
			continue
		}
		asked[checkout] = true
		if isCopiedInto(checkout, repository) {
			continue
		}
		confirmed := len(checkout.Remotes) > 0
		byPrefix := map[string][]repo.Tag{}
		for _, tag := range checkout.Tags(ctx) {
			prefix := strings.ToLower(tag.Prefix)
			byPrefix[prefix] = append(byPrefix[prefix], tag)
		}
		prefixes := p.ownPrefixes(slices.Sorted(maps.Keys(byPrefix)), doc, checkout.Root, repository)
		if p.name == "" && confirmed {
			prefixes = union(prefixes, fittingPrefixes(byPrefix, releases))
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
func (p *product) ownPrefixes(prefixes []string, doc *document, root, repository string) (picked []string) {
	folder := absolute(filepath.FromSlash(strings.Join(projectOf(doc).folders, "/")))
	stated := statedNames(doc)
	names := []string{strings.ToLower(path.Base(p.name))}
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
	isPackage := p.name != "" && (inSubfolder || len(stated) > 1)
	isMainPackage := strings.EqualFold(path.Base(p.name), path.Base(repository))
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
	known, all := versionsOf(releases), 0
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
		if prefix != "" && (mostTagsFit || isUsualPrefix) && matches[prefix] >= min(len(releases), fewestMissing) {
			fitting = append(fitting, prefix)
		}
	}
	slices.SortFunc(fitting, func(a, b string) int { return cmp.Or(matches[b]-matches[a], strings.Compare(a, b)) })
	return fitting
}

// versionsOf returns the keys of the versions and aliases of releases.
func versionsOf(releases []*notes.Release) map[string]bool {
	known := map[string]bool{}
	for _, release := range releases {
		known[versionKey(release.Version)] = true
		for _, alias := range release.Aliases {
			known[versionKey(alias)] = true
		}
	}
	return known
}

func calendarOf(tags []repo.Tag) calendar {
	dates := calendar{}
	for _, tag := range tags {
		dates.add(tag.Version.String(), tag.Date, false)
	}
	return dates
}

// fit judges tags that no remote vouches for: a few equal numbers in a long history are chance.
func fit(tags []repo.Tag, releases []*notes.Release) bool {
	dates, matches := calendarOf(tags), 0
	for _, release := range releases {
		if dates[versionKey(release.Version)] != "" {
			matches++
		}
	}
	return matches*10 >= len(releases)
}
