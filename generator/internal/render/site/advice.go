package site

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
)

var unusedContent = diag.Define("content-unused", diag.Info)

// advice is for a newcomer who has written pages, but not the file that makes annals read them.
func (s *Site) advice() diag.List {
	cfg := s.tree.Catalog.Config
	holdsNotes := slices.ContainsFunc(cfg.Sources, func(source string) bool {
		return strings.HasPrefix(filepath.ToSlash(filepath.Clean(source))+"/", "content/")
	})
	if found, _ := afero.DirExists(s.files, "content"); !found || cfg.File != "" || holdsNotes {
		return nil
	}
	return diag.List{unusedContent.At("content", 0, "these pages are published only beside an annals.toml: `annals init` writes one")}
}
