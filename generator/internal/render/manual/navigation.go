package manual

import (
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
}

// Navigation is that of the version at the plain paths.
func (s *Set) Navigation() Navigation { return s.navigation(s.plain()) }

func (s *Set) navigation(m *manual) Navigation {
	n := Navigation{Menu: s.docsMenu(m), Search: s.Base.Link(m.prefix + urls.Search)}
	for _, link := range s.Catalog.Config.Links {
		if address := s.configuredLink(m, link.URL); address != "" {
			n.Links = append(n.Links, view.Link{Text: link.Title, URL: address})
		}
	}
	return n
}

func (s *Set) configuredLink(m *manual, destination string) string {
	return s.follow(m, m.Home, prose.Link{Destination: destination}).address
}

func (s *Set) checkConfiguredLinks() (found diag.List) {
	cfg := s.Catalog.Config
	for _, link := range cfg.Links {
		if s.configuredLink(s.plain(), link.URL) == "" {
			found = append(found, planner.BrokenLink.At(cfg.File, 0, "the [[link]] to %q leads nowhere, so it is left out", link.URL).
				WithFix("Give a path of the site or a full address."))
		}
	}
	return found
}
