package tree

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/docs"
	"github.com/annals/annals/generator/internal/urls"
)

// anchorIndex finds the release that holds a heading of a source file.
type anchorIndex struct {
	// inFile is keyed by file and anchor. The empty anchor gives the file's first release.
	inFile map[[2]string]*catalog.Release
	// anywhere holds the anchors of release headings that only one release has. They outlast a split of the file.
	anywhere map[string]*catalog.Release
}

func (t *Tree) indexAnchors() anchorIndex {
	index := anchorIndex{map[[2]string]*catalog.Release{}, map[string]*catalog.Release{}}
	add := func(r *catalog.Release, anchors ...string) {
		for _, anchor := range anchors {
			key := [2]string{r.Source.File, anchor}
			index.inFile[key] = cmp.Or(index.inFile[key], r)
		}
	}
	for _, release := range t.Catalog.Releases {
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
	file := from.file
	if link.Path != "" {
		file = strings.TrimPrefix(path.Join(path.Dir(from.file), link.Path), "/")
	}
	if strings.HasPrefix(link.Path, "/") {
		file = strings.TrimPrefix(path.Clean(link.Path), "/")
	}
	if address := t.resolveHeading(from, file, link.Fragment); address != "" || link.Path == "" {
		return address
	}
	for strings.HasPrefix(file, "../") {
		file = file[len("../"):]
	}
	if place, found := t.userPlace(strings.TrimPrefix(file, "content/")); found {
		return t.Base.Link(place) + fragmentOf(link)
	}
	if address := from.repository.File(urls.Path(file).Escaped(), image); address != "" {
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

func (t *Tree) resolveHeading(from origin, file, fragment string) string {
	anchor := strings.ToLower(strings.TrimPrefix(fragment, "user-content-"))
	release := t.anchors().inFile[[2]string{file, anchor}]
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
	page := t.docs[docs.PathOf(name)]
	if page == nil {
		return "", false
	}
	return page.Path, true
}
