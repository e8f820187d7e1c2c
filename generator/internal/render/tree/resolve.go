package tree

import (
	"cmp"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
)

// headingKey names a file as positions do, or with a repository by its path there.
type headingKey struct{ repository, file, anchor string }

// anchorIndex finds the release that holds a heading of a source file.
type anchorIndex struct {
	// inFile gives a file's first release for the empty anchor.
	inFile map[headingKey]*catalog.Release
	// paths holds the Paths of all releases, for the texts that stand outside them.
	paths map[string]string
	// anywhere holds the anchors of release headings that only one release has. They outlast a split of the file.
	anywhere map[string]*catalog.Release
}

func (t *Tree) indexAnchors() anchorIndex {
	index := anchorIndex{map[headingKey]*catalog.Release{}, map[string]string{}, map[string]*catalog.Release{}}
	add := func(r *catalog.Release, anchors ...string) {
		for _, anchor := range anchors {
			place := cmp.Or(r.Paths[r.Source.File], r.Source.File)
			for _, key := range []headingKey{{"", r.Source.File, anchor}, {r.Repository, place, anchor}} {
				index.inFile[key] = cmp.Or(index.inFile[key], r)
			}
		}
	}
	for _, release := range t.Catalog.Releases {
		maps.Copy(index.paths, release.Paths)
		add(release, "")
		for _, advisory := range release.Advisories {
			add(release, advisory.Anchors...)
		}
		for _, section := range release.Sections {
			add(release, section.Anchors...)
			if len(section.Path) > 0 || len(section.Anchors) == 0 {
				continue
			}
			if _, taken := index.anywhere[section.Anchors[0]]; taken {
				index.anywhere[section.Anchors[0]] = nil
			} else {
				index.anywhere[section.Anchors[0]] = release
			}
		}
	}
	return index
}

// resolve gives the address for a relative link in a source: a heading of a source file, a part of the site,
// or else a file of the repository. It is empty if the link leads nowhere.
func (t *Tree) resolve(from origin, destination string, image bool) string {
	link, err := url.Parse(destination)
	if err != nil {
		return ""
	}
	// The sources know a file by its name, and the repository by its place.
	name, place := follow(from.file, link.Path), follow(t.placeOf(from), link.Path)
	if address := cmp.Or(t.resolveHeading(from, name, place, link.Fragment), t.resolveHistory(link)); address != "" {
		return address
	}
	if t.Live != nil {
		from := origin{file: from.file, repository: from.repository}
		if live := t.Live.resolveHistory(link); live != "" {
			return t.leaveSnapshot(destination, live)
		}
		// Without the live site's address, a heading of another file is still to be found in the repository.
		hasOtherWay := t.Live.Base.Origin == "" && link.Path != "" && from.repository.Address != ""
		if live := t.Live.resolveHeading(from, name, place, link.Fragment); live != "" && !hasOtherWay {
			return t.leaveSnapshot(destination, live)
		}
	}
	if link.Path == "" {
		return ""
	}
	for _, file := range []string{place, name} {
		if own, found := t.userPlace(strings.TrimPrefix(withoutClimb(file), "content/")); found {
			return t.Base.Link(own) + fragmentOf(link)
		}
	}
	return upstream(from.repository, place, link, image)
}

// resolveHistory gives the address for a path of the site's releases, such as /releases/latest/ or /upgrade/.
// It asks the catalog, not the plan, since notes are rendered while pages are planned.
func (t *Tree) resolveHistory(link *url.URL) string {
	if !strings.HasPrefix(link.Path, "/") {
		return ""
	}
	wanted := urls.Path(path.Clean(link.Path)[1:] + "/")
	for _, product := range t.Catalog.Products {
		if wanted == urls.Releases(product.Slug) ||
			wanted == urls.Upgrade(product.Slug) && canUpgrade(product) ||
			wanted == urls.Release(product.Slug, "latest") && product.Latest != nil && t.Snapshot == nil ||
			slices.ContainsFunc(product.Releases, func(r *catalog.Release) bool { return r.Path() == wanted }) {
			return t.Base.Link(wanted) + suffixOf(link)
		}
	}
	return ""
}

// placeOf returns the path in the repository of the file that a text comes from.
func (t *Tree) placeOf(from origin) string {
	if from.release == nil {
		return cmp.Or(t.anchors().paths[from.file], from.file)
	}
	return cmp.Or(from.release.Paths[from.file], from.file)
}

// follow returns the file that a path names from another.
func follow(from, to string) string {
	switch {
	case to == "":
		return from
	case strings.HasPrefix(to, "/"):
		return strings.TrimPrefix(path.Clean(to), "/")
	}
	return strings.TrimPrefix(path.Join(path.Dir(from), to), "/")
}

func withoutClimb(file string) string {
	for strings.HasPrefix(file, "../") {
		file = file[len("../"):]
	}
	return file
}

// upstream gives the address of a file of the repository, or of a page that a link climbs out of the files to reach.
func upstream(repository forge.Repository, place string, link *url.URL, image bool) string {
	file := withoutClimb(place)
	escaped := urls.Path(file).Escaped()
	if page := repository.Page(escaped); page != "" && file != place && !image && !docs.IsPage(file) {
		return page + (&url.URL{RawQuery: link.RawQuery}).String() + fragmentOf(link)
	}
	if address := repository.File(escaped, image); address != "" {
		return address + fragmentOf(link)
	}
	return ""
}

func fragmentOf(link *url.URL) string {
	if link.Fragment == "" {
		return ""
	}
	return "#" + link.EscapedFragment()
}

func (t *Tree) resolveHeading(from origin, file, place, fragment string) string {
	anchor := strings.ToLower(strings.TrimPrefix(fragment, "user-content-"))
	release := t.anchors().inFile[headingKey{"", file, anchor}]
	if placed := t.anchors().inFile[headingKey{from.repository.Address, place, anchor}]; placed != nil && file != from.file {
		release = placed
	}
	if other := t.anchors().anywhere[anchor]; release == nil && other != nil && docs.IsPage(file) &&
		(from.release == nil || other.Owner == from.release.Owner) {
		release = other
	}
	switch {
	case release == nil:
		return ""
	case anchor == "":
		return t.Base.Link(release.Path())
	}
	return t.Base.Link(release.Path()) + fragmentOf(&url.URL{Fragment: anchor})
}

// userPlace finds a hand-written page, by its file or its path, or a file of content/ or static/.
func (t *Tree) userPlace(name string) (urls.Path, bool) {
	if t.Content.Files[name] != "" || t.Theme.Static[name] != "" {
		return urls.Path(name), true
	}
	if t.Theme.Static[path.Join(name, "index.html")] != "" {
		return urls.OfFile(path.Join(name, "index.html")), true
	}
	if !docs.IsPage(name) {
		name = path.Join(name, "index.md")
	}
	page := t.Content.At(docs.PathOf(name))
	if page == nil {
		return "", false
	}
	return page.Path, true
}
