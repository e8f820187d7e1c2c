package manual

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/notehtml"
	"github.com/annals/annals/generator/internal/render/planner"
)

// followOut tries what lies outside the docs: the changelog, an image, the live site of a snapshot, or the repository.
func (s *Set) followOut(m *manual, doc *docs.Page, link *url.URL, image bool) string {
	if link.Path == "" {
		return ""
	}
	if source := m.Changelog(doc, link.Path); source != "" {
		return s.changelogURL(link.Fragment, func(_, file string) bool { return file == source })
	}
	if name, _ := m.Borrow(doc, link.Path); name != "" && !doc.IsHomeText() {
		return s.Base.Link(s.storedAt(m, name)) + planner.FragmentOf(link)
	}
	if s.Live != nil {
		for _, name := range doc.Meanings(link.Path) {
			if place, found := s.live.otherPlace(name); found {
				return s.LeaveSnapshot(link.String(), s.Live.Base.Link(place)+planner.SuffixOf(link))
			}
		}
	}
	if !doc.IsForeign() || s.Catalog.Repository == "" {
		return ""
	}
	file := m.Linked(doc, link.Path)
	if file == "" {
		return ""
	}
	href := forge.At(s.Catalog.Repository, s.Catalog.Config.Forge).File(urls.Path(file).Escaped(), image)
	if m.Tag != "" {
		href = strings.Replace(href, "/HEAD/", "/"+urls.Path(m.Tag).Escaped()+"/", 1)
	}
	return href + planner.FragmentOf(link)
}

// releasesOf returns the URL of the releases that a page repeats. It is empty if its file has given none.
func (s *Set) releasesOf(m *manual, doc *docs.Page) string {
	source := m.Changelog(doc, path.Base(doc.Name))
	return s.changelogURL("", func(_, file string) bool { return file == source })
}

// repeatsReleases reports whether a page's file has given a release with a version. If not, it may be no notes at all.
func (s *Set) repeatsReleases(m *manual, doc *docs.Page) bool {
	source := m.Changelog(doc, path.Base(doc.Name))
	return doc.RepeatsNotes && slices.ContainsFunc(s.Catalog.Releases, func(release *catalog.Release) bool {
		file, _ := filepath.Abs(s.Paths[release.Source.File])
		return release.Series != nil && file == source
	})
}

// changelogURL leads to a heading of the source that matches, by its name or its absolute path, or else to its releases.
func (s *Set) changelogURL(fragment string, matches func(name, file string) bool) string {
	var release *catalog.Release
	checked := map[string]bool{}
	for _, candidate := range s.Catalog.Releases {
		if name := candidate.Source.File; !checked[name] && release == nil {
			checked[name] = true
			if file, _ := filepath.Abs(s.Paths[name]); matches(name, file) {
				release = candidate
			}
		}
	}
	if release == nil {
		return ""
	}
	if fragment != "" {
		if href := s.Notes.Resolve(notehtml.OriginOf(release, release.Source.File), "#"+fragment, false); href != "" {
			return href
		}
	}
	return s.Base.Link(urls.Releases(release.Owner.Slug))
}

// followOwnURL takes in a full URL that is the project's own: that of its changelog, or of another page of its docs.
func (s *Set) followOwnURL(m *manual, doc *docs.Page, link *url.URL) string {
	if !doc.IsForeign() && m.prefix == urls.Home {
		return ""
	}
	whole := link.Scheme + "://" + link.Host + link.Path
	if inRepository, found := strings.CutPrefix(whole, s.Catalog.Repository+"/"); found && s.Catalog.Repository != "" {
		// The name of a branch and then that of the file follow.
		_, inBranch, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(inRepository, "-/"), "blob/"), "/")
		return s.changelogURL(link.Fragment, func(name, _ string) bool { return name == inBranch })
	}
	for _, site := range []struct{ url, folder string }{{s.Catalog.Config.BaseURL, ""}, {m.Site.URL, m.Folder()}} {
		name, found := strings.CutPrefix(whole, strings.TrimSuffix(site.url, "/")+"/")
		if page := m.Named(path.Join(site.folder, name)); found && site.url != "" && page != nil && !page.RepeatsNotes {
			anchor, _ := anchorIn(page, link.Fragment)
			return s.Base.Link(m.prefix+page.Path) + planner.FragmentOf(&url.URL{Fragment: anchor})
		}
	}
	return ""
}
