package generator

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/annals/annals/generator/internal/base/atomicfile"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/deliver/publish"
	"github.com/annals/annals/generator/internal/deliver/report"
	"github.com/annals/annals/generator/internal/render/export/exact"
	"github.com/annals/annals/generator/internal/render/site"
	"github.com/annals/annals/generator/notes"
)

var badExport = diag.Define("export", diag.Error)

// WriteJSON writes the whole history as `annals export` does.
func (p *Project) WriteJSON(w io.Writer) error {
	return report.WriteJSON(w, struct {
		Format int `json:"format"`
		*notes.History
	}{1, p.History()})
}

// WriteMarkdown writes the whole history as one changelog, which reads back to the same notes.
func (p *Project) WriteMarkdown(w io.Writer) error { return exact.Write(w, p.History()) }

// Export writes a file in the format "json" or "markdown", or for "hugo" a folder that a Hugo site can mount.
// It replaces a file only if that is an earlier export and loses no release. If it fails, what was at path is as it was.
func (p *Project) Export(ctx context.Context, format, path string) error {
	switch format {
	case "json":
		return p.exportFile(ctx, path, p.WriteJSON)
	case "markdown":
		return p.exportFile(ctx, path, p.WriteMarkdown)
	case "hugo":
		return p.exportHugo(ctx, path)
	}
	return fmt.Errorf("unknown format %q: use json, markdown or hugo", format)
}

func (p *Project) exportFile(ctx context.Context, path string, write func(io.Writer) error) error {
	var out bytes.Buffer
	if err := write(&out); err != nil {
		return err
	}
	if err := p.checkReplaceable(ctx, path, out.Bytes()); err != nil {
		return err
	}
	if err := atomicfile.Write(p.options.Files, path, out.Bytes()); err != nil {
		return badExport.At(path, 0, "cannot write the export: %v", err).WithFix("Give -o the name of a file that you may write.")
	}
	return nil
}

func (p *Project) exportHugo(ctx context.Context, dir string) error {
	pages, err := site.New(site.Input{Files: p.options.Files, Catalog: p.catalog, Title: p.read.Title, Embedded: true})
	if err != nil {
		return err
	}
	output, err := publish.Open(p.options.Files, dir, p.exportPlace(dir))
	if err != nil {
		return err
	}
	defer output.Abort()
	if err := pages.Export(ctx, output.Write); err != nil {
		return err
	}
	_, err = output.Commit()
	return err
}

// exportPlace returns the configuration that says which folders a Hugo export must not overlap. themes/ beside annals.toml
// may also be the Hugo site's, so an export may go to themes/NAME unless annals itself reads that theme.
func (p *Project) exportPlace(dir string) *config.Config {
	themes := limits.RealPath(p.options.Files, filepath.Join(p.config.Dir, "themes"))
	name := filepath.Base(dir)
	isRead := strings.EqualFold(name, "default") || strings.EqualFold(name, p.config.Theme.Name)
	if isRead || limits.RealPath(p.options.Files, filepath.Dir(filepath.Clean(dir))) != themes {
		return p.config
	}
	withoutOwnFolders := *p.config
	withoutOwnFolders.File = ""
	return &withoutOwnFolders
}
