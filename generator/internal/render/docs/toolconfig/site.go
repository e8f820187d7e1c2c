package toolconfig

import (
	"cmp"
	"net/url"
	"path/filepath"
	"strings"
)

// Site is what mkdocs.yml says of the site as a whole. Any field may be empty.
type Site struct {
	// File is the path of mkdocs.yml.
	File                   string
	Name, URL, Description string
	// Logo is a path from the docs folder, and Accent a colour as #rrggbb.
	Logo, Accent               string
	Repository, RepositoryName string
}

// materialColours are the shades that Material gives the names of its palette.
var materialColours = map[string]string{
	"red": "#ef5552", "pink": "#e92063", "purple": "#ab47bd", "deep purple": "#7e56c2", "indigo": "#4051b5", "blue": "#2094f3",
	"light blue": "#02a6f2", "cyan": "#00bdd6", "teal": "#009485", "green": "#4cae4f", "light green": "#8bc34b", "lime": "#cbdc38",
	"yellow": "#ffec3d", "amber": "#ffc105", "orange": "#ffa724", "deep orange": "#ff6e42", "brown": "#795649", "blue grey": "#546d78",
}

// Site returns the zero value if there is no mkdocs.yml.
func (c *Config) Site() Site {
	text := func(keys ...string) string { return c.MkDocs.Get(keys...).Text() }
	site := Site{
		File: c.File, Name: text("site_name"), URL: webURL(text("site_url")), Description: text("site_description"), Logo: text("theme", "logo"),
		RepositoryName: text("repo_name"),
	}
	site.Repository = strings.TrimSuffix(strings.TrimSuffix(webURL(text("repo_url")), "/"), ".git")
	// White, black and grey make no accent, so the palette's own accent stands in.
	for _, key := range []string{"primary", "accent"} {
		for _, palette := range c.MkDocs.Get("theme", "palette").List() {
			site.Accent = cmp.Or(site.Accent, materialColours[strings.ToLower(strings.ReplaceAll(palette.Get(key).Text(), "-", " "))])
		}
	}
	return site
}

// webURL drops what is no URL of the web, and any password.
func webURL(typed string) string {
	parsed, err := url.Parse(typed)
	if err != nil || parsed.Scheme != "https" && parsed.Scheme != "http" || parsed.Host == "" {
		return ""
	}
	parsed.User = nil
	return parsed.String()
}

// DocsDir returns the folder that the mkdocs.yml in p.Base describes, or "" if there is no such file or it cannot be read.
func (r *Reader) DocsDir(p Project) string {
	s := &search{Project: p, reader: r}
	for _, name := range mkdocsNames {
		file := filepath.Join(p.Base, name)
		if root, _, err := s.inherited(file, 0); root != nil && err == nil {
			return docsDir(file, root)
		}
	}
	return ""
}
