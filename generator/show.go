package generator

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/deliver/announce"
	"github.com/annals/annals/generator/internal/deliver/report"
	"github.com/annals/annals/generator/internal/render/site"
	"github.com/annals/annals/generator/notes"
)

// WriteRelease writes one release for use outside the site: grouped, what needs action first, and with absolute URLs.
// The format is "markdown", "text" or "json". A limit above 0 cuts the first two at a note, to at most so many characters.
func (p *Project) WriteRelease(w io.Writer, version, format string, limit int) error {
	release, err := p.catalog.Find(version)
	if err != nil {
		return err
	}
	shown := announce.Announcement{Release: release.Release, AsText: format == "text", Limit: max(limit, 0)}
	// What comes from commits or from fragments has no one file.
	name := release.Source.File
	if info, err := p.options.Files.Stat(p.read.Paths[name]); err == nil && !info.IsDir() {
		shown.File = urls.Path(cmp.Or(release.Paths[name], name)).Escaped()
	}
	if base := urls.NewBase(p.config.BaseURL); base.Origin != "" {
		shown.Page = base.Absolute(release.Path())
	}
	if shown.Lead, err = p.leadOf(release); err != nil {
		return err
	}
	switch {
	case format == "json" && limit > 0:
		return errors.New("JSON cannot be cut to a limit")
	case format == "json":
		whole := shown.WithAbsoluteLinks()
		whole.Title, whole.Summary = cmp.Or(shown.Lead.Title, whole.Title), cmp.Or(shown.Lead.Opening, whole.Summary)
		whole.Image = cmp.Or(shown.Lead.Cover, whole.Image)
		return report.WriteJSON(w, struct {
			Format int `json:"format"`
			*notes.Release
		}{1, whole})
	case format != "markdown" && format != "text":
		return fmt.Errorf("unknown format %q: use markdown, text or json", format)
	}
	text, err := shown.Write()
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}

// leadOf returns the announcement of a release, as its page has it.
func (p *Project) leadOf(release *catalog.Release) (announce.Lead, error) {
	if !p.config.HasContent(p.options.Files) && release.Summary == "" && release.Image == "" {
		return announce.Lead{}, nil
	}
	// Only the working tree's pages announce releases. Older manuals would need the whole history of git.
	cfg := *p.config
	cfg.Docs = config.Docs{Dir: cfg.Docs.Dir, Path: cfg.Docs.Path, Exclude: cfg.Docs.Exclude}
	releases := catalog.New(p.read.History, &cfg)
	pages, err := site.New(site.Input{Files: p.options.Files, Catalog: releases, Paths: p.read.Paths})
	if err != nil {
		return announce.Lead{}, err
	}
	found := pages.Announcement(releases.Releases[release.Index])
	if found == nil {
		return announce.Lead{}, nil
	}
	origin := urls.NewBase(cfg.BaseURL).Origin
	absolute := func(url string) string {
		switch {
		case url == "" || markup.IsExternal(url):
			return url
		case origin == "":
			return ""
		}
		return origin + url
	}
	return announce.Lead{Title: found.Title, Opening: found.Opening, Cover: absolute(found.Cover), More: absolute(found.Page.URL)}, nil
}
