package docs

import (
	"path"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/frontmatter"
	"github.com/annals/annals/generator/internal/base/urls"
)

// place gives each page its path, and returns those that have one to themselves.
func (c *Content) place(pages []*Page, tool *tool) (placed []*Page, _ error) {
	for _, page := range pages {
		if page.IsForeign() && page.Built == nil {
			tool.place(page)
		}
	}
	slices.SortStableFunc(pages, func(a, b *Page) int { return precedence(a) - precedence(b) })
	for _, page := range pages {
		holder := c.claim(page)
		switch {
		case holder == page:
			placed = append(placed, page)
		case page.RepeatsNotes || isReadme(page) && holder.IsForeign():
		case page.IsForeign() && holder.IsForeign() && c.mount.isExact:
			if c.Tag == "" {
				report := shadowed.At(page.File, 0, "this is left out, as in MkDocs, since %s is the page /%s", holder.File, page.Path)
				c.Diagnostics = append(c.Diagnostics, report.WithFix("Rename or remove one of them."))
			}
		default:
			if err := c.tolerate(samePage(page, holder), "a page is left out"); err != nil {
				return nil, err
			}
		}
	}
	return placed, nil
}

// isReadme finds the file that MkDocs lets a folder have for the repository, beside its index.md.
func isReadme(page *Page) bool {
	return page.IsForeign() && strings.EqualFold(stem(page.Name), "readme")
}

// precedence is lower for the page that gets a path that two want. In MkDocs, api/index.md replaces api.md.
func precedence(page *Page) int {
	switch {
	case page.RepeatsNotes:
		return 3
	case page.IsForeign() && page.mount.isExact && isFolderPage(page.Name):
		if isReadme(page) {
			return 0
		}
		return -1
	case isReadme(page):
		return 2
	}
	return 1
}

// claim gives a page its path if that is free, and returns the page that has it.
func (c *Content) claim(page *Page) *Page {
	holder := c.byPath[page.Path]
	if holder == nil {
		holder, c.byPath[page.Path] = page, page
		c.register(page)
	}
	c.byName[page.Name] = holder
	return holder
}

func samePage(page, other *Page) error {
	return frontmatter.Malformed.At(page.File, 0, "this and %s would both be the page /%s", other.File, page.Path).
		WithFix("Rename one of them.")
}

// register records a page's aliases, and what is wrong with it.
func (c *Content) register(page *Page) {
	for _, alias := range page.aliases {
		if !strings.HasPrefix(alias, "/") {
			alias = path.Join("/", string(page.Path), "..", alias)
		}
		page.addAlias(strings.TrimPrefix(path.Clean(alias), "/"))
	}
	if c.Tag == "" {
		c.Diagnostics = append(c.Diagnostics, page.warnings...)
	}
}

func (p *Page) addAlias(name string) {
	if name == "" {
		return
	}
	alias := pathOfLink(name)
	if path.Ext(name) == ".html" && path.Base(name) != "index.html" {
		alias = urls.Path(strings.TrimSuffix(string(urls.Doc(strings.Split(name, "/"))), "/"))
	}
	p.addAliasPath(alias)
}

func (p *Page) addAliasPath(alias urls.Path) {
	if alias != p.Path && !slices.Contains(p.Aliases, alias) {
		p.Aliases = append(p.Aliases, alias)
	}
}
