package tree

import (
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/forge"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
)

// followOut tries what lies outside the docs: the changelog, an image, the live site of a snapshot, or the repository.
func (t *Tree) followOut(m *manual, doc *docs.Page, link *url.URL, image bool) string {
	if link.Path == "" {
		return ""
	}
	if source := m.Changelog(doc, link.Path); source != "" {
		return t.changelogURL(link.Fragment, func(_, file string) bool { return file == source })
	}
	if name, _ := m.Borrow(doc, link.Path); name != "" && doc.Path != urls.Home {
		return t.Base.Link(t.storedAt(m, name))
	}
	if t.Live != nil {
		for _, name := range doc.Meanings(link.Path) {
			if place, found := t.Live.otherPlace(name); found {
				return t.leaveSnapshot(link.String(), t.Live.Base.Link(place)+suffixOf(link))
			}
		}
	}
	if !doc.IsForeign() || t.Catalog.Repository == "" {
		return ""
	}
	file := m.Linked(doc, link.Path)
	if file == "" {
		return ""
	}
	address := forge.At(t.Catalog.Repository, t.Catalog.Config.Forge).File(urls.Path(file).Escaped(), image)
	if m.Tag != "" {
		address = strings.Replace(address, "/HEAD/", "/"+urls.Path(m.Tag).Escaped()+"/", 1)
	}
	return address + fragmentOf(link)
}

// changelogURL leads to a heading of the source that matches, by its name or its absolute path, or else to its releases.
func (t *Tree) changelogURL(fragment string, matches func(name, file string) bool) string {
	var release *catalog.Release
	checked := map[string]bool{}
	for _, candidate := range t.Catalog.Releases {
		if name := candidate.Source.File; !checked[name] && release == nil {
			checked[name] = true
			if file, _ := filepath.Abs(t.Paths[name]); matches(name, file) {
				release = candidate
			}
		}
	}
	if release == nil {
		return ""
	}
	if fragment != "" {
		if address := t.resolve(originOf(release, release.Source.File), "#"+fragment, false); address != "" {
			return address
		}
	}
	return t.Base.Link(urls.Releases(release.Owner.Slug))
}

// followOwnAddress takes in a full address that is the project's own: that of its changelog, or of another page of its docs.
func (t *Tree) followOwnAddress(m *manual, doc *docs.Page, link *url.URL) string {
	if !doc.IsForeign() && m.prefix == urls.Home {
		return ""
	}
	whole := link.Scheme + "://" + link.Host + link.Path
	if inRepository, found := strings.CutPrefix(whole, t.Catalog.Repository+"/"); found && t.Catalog.Repository != "" {
		// The name of a branch and then that of the file follow.
		_, inBranch, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(inRepository, "-/"), "blob/"), "/")
		return t.changelogURL(link.Fragment, func(name, _ string) bool { return name == inBranch })
	}
	for _, site := range []struct{ address, folder string }{{t.Catalog.Config.BaseURL, ""}, {m.FormerURL, docs.Folder}} {
		name, found := strings.CutPrefix(whole, strings.TrimSuffix(site.address, "/")+"/")
		if page := m.Named(path.Join(site.folder, name)); found && site.address != "" && page != nil && page.Path != urls.Home {
			anchor, _ := anchorIn(page, link.Fragment)
			return t.Base.Link(m.prefix+page.Path) + fragmentOf(&url.URL{Fragment: anchor})
		}
	}
	return ""
}
