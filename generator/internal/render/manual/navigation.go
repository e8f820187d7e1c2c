package manual

import (
	"cmp"
	"path"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// Navigation is the parts of the site's frame that lead to the pages of one version.
type Navigation struct {
	// Menu leads to its top pages, Links to the places of [[link]] in annals.toml, and Search to its search page.
	Menu   []view.MenuItem
	Links  []view.Link
	Search string
	// Logo is the URL of the one that mkdocs.yml names, or empty.
	Logo string
	// Version names it, unless it is the one at the plain paths.
	Version string
}

// Navigation is that of the version at the plain paths.
func (s *Set) Navigation() Navigation { return s.navigation(s.plain()) }

func (s *Set) navigation(m *manual) Navigation {
	n := Navigation{Menu: s.docsMenu(m), Search: s.Base.Link(m.prefix + urls.Search)}
	if m.prefix != urls.Home {
		n.Version = s.manualName(m)
	}
	for _, link := range s.Catalog.Config.Links {
		if href := s.configuredLink(m, link.URL); href != "" {
			n.Links = append(n.Links, view.Link{Text: link.Title, URL: href})
		}
	}
	working := s.working()
	if logo := working.Folder() + working.Site.Logo; working.Files[path.Clean(logo)] != "" {
		n.Logo = s.Base.Link(s.storedAt(working, path.Clean(logo)))
	}
	if repository := working.Site.Repository; repository != "" && len(s.Catalog.Config.Links) == 0 {
		n.Links = append(n.Links, view.Link{Text: cmp.Or(working.Site.RepositoryName, s.Words.Text("docs_repository")), URL: repository})
	}
	return n
}

func (s *Set) configuredLink(m *manual, destination string) string {
	return s.follow(m, m.Home, prose.Link{Destination: destination}).url
}

func (s *Set) checkConfiguredLinks() (found diag.List) {
	cfg := s.Catalog.Config
	for _, link := range cfg.Links {
		if s.configuredLink(s.plain(), link.URL) == "" {
			found = append(found, planner.BrokenLink.At(cfg.File, 0, "the [[link]] to %q leads nowhere, so it is left out", link.URL).
				WithFix("Give a path of the site or a full URL."))
		}
	}
	return found
}
