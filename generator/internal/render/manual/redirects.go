package manual

import (
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/render/docs"
	"github.com/annals/annals/generator/internal/render/docs/prose"
	"github.com/annals/annals/generator/internal/render/planner"
	"github.com/annals/annals/generator/internal/render/view"
)

// planDocRedirects plans the aliases of pages, the top of a version, and the redirects of mkdocs.yml.
func (s *Set) planDocRedirects(plan *planner.Plan, m *manual) {
	planned := map[urls.Path]bool{}
	add := func(from urls.Path, to view.Link) {
		if !planned[from] && to.URL != "" && s.canRedirect(m, from) {
			planned[from] = true
			s.AddRedirect(plan, m.prefix+from, to)
		}
	}
	if front := m.front(); front != nil && m.prefix != urls.Home {
		add(urls.Home, s.docLink(m, front.Title, front))
	}
	for _, doc := range m.Pages {
		for _, alias := range doc.Aliases {
			add(alias, s.docLink(m, doc.Title, doc))
		}
	}
	for _, redirect := range m.Redirects {
		if !redirect.IsFormer || m.prefix == urls.Home {
			add(redirect.From, s.redirectTarget(m, redirect))
		}
	}
}

func (s *Set) redirectTarget(m *manual, redirect docs.Redirect) view.Link {
	if redirect.Page != nil {
		return s.docLink(m, redirect.Page.Title, redirect.Page)
	}
	return view.Link{Text: redirect.To, URL: s.follow(m, m.TopLevel(), prose.Link{Destination: redirect.To}).url}
}

func (s *Set) canRedirect(m *manual, from urls.Path) bool {
	return m.At(from) == nil && m.Files[from.File()] == "" && from != urls.Search && s.isFree(m.prefix+from)
}

// checkRedirects reports the old URLs that stop working.
func (s *Set) checkRedirects(m *manual) (found diag.List) {
	for _, redirect := range m.Redirects {
		switch {
		case redirect.Page != nil && redirect.Page.RepeatsNotes:
		case redirect.Page != nil && !s.canRedirect(m, redirect.From):
			found = append(found, planner.BrokenLink.At(redirect.Page.File, 0,
				"the old URL /%s cannot lead here, since the site has that path", redirect.From).
				WithFix("Update the links to it, then switch this warning off under [check]."))
		case s.redirectTarget(m, redirect).URL == "":
			found = append(found, planner.BrokenLink.At(m.Site.File, 0, "the redirect to %q leads nowhere, so it is left out", redirect.To).
				WithFix("Name a page of the docs or a full URL."))
		}
	}
	return found
}

// checkRepeated reports a page of notes whose URL is that of a page of annals, such as releases.md.
func (s *Set) checkRepeated(m *manual, doc *docs.Page) diag.List {
	if s.publishes(m, doc) {
		return nil
	}
	return diag.List{planner.BrokenLink.At(doc.File, 0,
		"/%s is now a page that annals makes, so old links to this file's headings lead to its top", doc.Path).
		WithFix("Update those links, then switch this warning off under [check].")}
}

func (s *Set) checkAliases(m *manual, doc *docs.Page) (found diag.List) {
	for _, alias := range doc.Aliases {
		if !s.canRedirect(m, alias) || m.lookups().byAlias[alias] != doc {
			found = append(found, planner.BrokenLink.At(doc.File, 0, "the alias /%s is left out, since the site has that path", alias).
				WithFix("Take it off the list."))
		}
	}
	return found
}
