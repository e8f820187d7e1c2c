package generator

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/deliver/announce"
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
	if site := urls.NewBase(p.config.BaseURL); site.Origin != "" {
		shown.Page = site.Absolute(release.Path())
	}
	switch {
	case format == "json" && limit > 0:
		return errors.New("JSON cannot be cut to a limit")
	case format == "json":
		return writeIndented(w, struct {
			Format int `json:"format"`
			*notes.Release
		}{1, shown.WithAbsoluteLinks()})
	case format != "markdown" && format != "text":
		return fmt.Errorf("unknown format %q: use markdown, text or json", format)
	}
	text, err := shown.Write()
	if err == nil {
		_, err = io.WriteString(w, text)
	}
	return err
}
