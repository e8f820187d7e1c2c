package notehtml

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
	"github.com/annals/annals/generator/internal/render/planner"
)

// headingKey is a heading of a source file. With a repository, file is its path there; without, its Position.File.
type headingKey struct{ repository, file, anchor string }

// anchorIndex finds the release that holds a heading of a source file.
type anchorIndex struct {
	// inFile gives a file's first release for the empty anchor.
	inFile map[headingKey]*catalog.Release
	// paths holds the Paths of all releases, for the texts that belong to no release.
	paths map[string]string
	// anywhere holds the anchors of release headings that only one release has. They outlast a split of the file.
	anywhere map[string]*catalog.Release
}

func (w *Writer) indexAnchors() anchorIndex {
	index := anchorIndex{map[headingKey]*catalog.Release{}, map[string]string{}, map[string]*catalog.Release{}}
	add := func(r *catalog.Release, anchors ...string) {
		for _, anchor := range anchors {
			place := cmp.Or(r.Paths[r.Source.File], r.Source.File)
			for _, key := range []headingKey{{"", r.Source.File, anchor}, {r.Repository, place, anchor}} {
				index.inFile[key] = cmp.Or(index.inFile[key], r)
			}
		}
	}
	for _, release := range w.Catalog.Releases {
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

// Resolve gives the URL for a relative link in a source: a heading of a source file, a part of the site,
// or else a file of the repository. It is empty if the link leads nowhere.
func (w *Writer) Resolve(from Origin, destination string, image bool) string {
	link, err := url.Parse(destination)
	if err != nil {
		return ""
	}
	if from.release != nil {
		if media := mediaPath(from.release, from.file, destination); media != "" {
			return w.Base.Link(media) + planner.FragmentOf(link)
		}
	}
	// name is the target as positions name it, and place is its path in the repository.
	name, place := follow(from.file, link.Path), follow(w.placeOf(from), link.Path)
	if href := cmp.Or(w.resolveHeading(from, name, place, link.Fragment), w.resolveHistory(link)); href != "" {
		return href
	}
	if w.Live != nil {
		from := Origin{file: from.file, repository: from.repository}
		if live := w.live.resolveHistory(link); live != "" {
			return w.LeaveSnapshot(destination, live)
		}
		// Without the live site's URL, a heading of another file is still to be found in the repository.
		hasOtherWay := w.Live.Base.Origin == "" && link.Path != "" && from.repository.URL != ""
		if live := w.live.resolveHeading(from, name, place, link.Fragment); live != "" && !hasOtherWay {
			return w.LeaveSnapshot(destination, live)
		}
	}
	if link.Path == "" {
		return ""
	}
	for _, file := range []string{place, name} {
		if own, found := w.UserPlace(strings.TrimPrefix(withoutClimb(file), "content/")); found {
			return w.Base.Link(own) + planner.FragmentOf(link)
		}
	}
	return upstream(from.repository, place, link, image)
}

// mediaPath returns where the site has a picture or a video that a text of a release names, or "". file is that of the text.
func mediaPath(r *catalog.Release, file, ref string) (found urls.Path) {
	for _, media := range r.Media {
		// In a Markdown export the texts have moved to another file, so there any with that name will do.
		if media.Ref == ref && media.Path != "" && (found == "" || media.File == file) {
			found = urls.Path(media.Name())
		}
	}
	return found
}

// resolveHistory gives the URL for a path of the site's releases, such as /releases/latest/ or /upgrade/.
// It asks the catalog, not the plan, since notes are rendered while pages are planned.
func (w *Writer) resolveHistory(link *url.URL) string {
	if !strings.HasPrefix(link.Path, "/") {
		return ""
	}
	wanted := urls.Path(path.Clean(link.Path)[1:] + "/")
	for _, product := range w.Catalog.Products {
		if wanted == urls.Releases(product.Slug) ||
			wanted == urls.Upgrade(product.Slug) && planner.CanUpgrade(product) ||
			wanted == urls.Release(product.Slug, "latest") && product.Latest != nil && w.Snapshot == nil ||
			slices.ContainsFunc(product.Releases, func(r *catalog.Release) bool { return r.Path() == wanted }) {
			return w.Base.Link(wanted) + planner.SuffixOf(link)
		}
	}
	return ""
}

// placeOf returns the path in the repository of the file that a text comes from.
func (w *Writer) placeOf(from Origin) string {
	if from.release == nil {
		return cmp.Or(w.anchors().paths[from.file], from.file)
	}
	return cmp.Or(from.release.Paths[from.file], from.file)
}

// follow resolves a path that is written in the file from.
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

// upstream gives the URL of a file of the repository, or of a page that a link climbs out of the files to reach.
func upstream(repository forge.Repository, place string, link *url.URL, image bool) string {
	file := withoutClimb(place)
	escaped := urls.Path(file).Escaped()
	if page := repository.Page(escaped); page != "" && file != place && !image && !docs.IsPage(file) {
		return page + planner.SuffixOf(link)
	}
	if href := repository.File(escaped, image); href != "" {
		return href + planner.FragmentOf(link)
	}
	return ""
}

func (w *Writer) resolveHeading(from Origin, file, place, fragment string) string {
	anchor := strings.ToLower(strings.TrimPrefix(fragment, "user-content-"))
	release := w.anchors().inFile[headingKey{"", file, anchor}]
	if placed := w.anchors().inFile[headingKey{from.repository.URL, place, anchor}]; placed != nil && file != from.file {
		release = placed
	}
	if other := w.anchors().anywhere[anchor]; release == nil && other != nil && docs.IsPage(file) &&
		(from.release == nil || other.Owner == from.release.Owner) {
		release = other
	}
	switch {
	case release == nil:
		return ""
	case anchor == "":
		return w.Base.Link(release.Path())
	}
	return w.Base.Link(release.Path()) + planner.FragmentOf(&url.URL{Fragment: anchor})
}
