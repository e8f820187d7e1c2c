// Package theme lays a user's templates, styles, scripts and strings over the built-in ones.
package theme

import (
	"bytes"
	"context"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/afero"

	"github.com/annals/annals"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/folder"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/base/publishable"
)

var badTheme = diag.Define("theme", diag.Error)

// File is a file of a theme.
type File struct {
	Data []byte
	// Origin is the path of the user's file, or the built-in one's path in the annals repository.
	Origin  string
	BuiltIn bool
	// layer is 0 for a built-in file, and higher for each theme that overrides the one before.
	layer int
}

// Theme is the files that give a site its look.
type Theme struct {
	// Files are named as in a Hugo theme: layouts/…, assets/… and i18n/….
	Files map[string]File
	// Static gives the path of each file that is copied as it is, by its name in the site.
	Static map[string]string
	// LeftOut are the paths of the files of static/ that may not be published.
	LeftOut []string
	Strings Strings

	accent string
	layers int
}

var builtIn = sync.OnceValues(func() (map[string]File, error) {
	files := map[string]File{}
	err := fs.WalkDir(annals.Defaults, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := annals.Defaults.ReadFile(path)
		files[strings.TrimPrefix(path, "themes/default/")] = File{Data: data, Origin: path, BuiltIn: true}
		return err
	})
	return files, err
})

// Load reads the built-in files, then themes/default/, the named theme, layouts/ and static/ beside annals.toml.
func Load(files afero.Fs, cfg *config.Config) (*Theme, error) {
	defaults, err := builtIn()
	if err != nil {
		return nil, err
	}
	t := &Theme{Files: maps.Clone(defaults), Static: map[string]string{}, accent: cfg.Theme.Accent}
	if cfg.File != "" {
		if err := t.layUsersFiles(files, cfg); err != nil {
			return nil, err
		}
	}
	t.Strings, err = loadStrings(t.Files, cfg)
	return t, err
}

func (t *Theme) layUsersFiles(files afero.Fs, cfg *config.Config) error {
	names := []string{"default"}
	if name := cfg.Theme.Name; name != "" && name != "default" {
		if found, _ := afero.DirExists(files, filepath.Join(cfg.Dir, "themes", name)); !found {
			return badTheme.At(cfg.File, 0, "there is no folder themes/%s", name).WithFix("Make it, or take name out of [theme].")
		}
		names = append(names, name)
	}
	fence, rule := limits.NewFence(files, cfg.Dir), publishable.New(files, cfg)
	var errs []error
	for _, name := range names {
		t.layers++
		for _, part := range []string{"layouts", "assets", "i18n"} {
			errs = append(errs, t.lay(files, fence, filepath.Join(cfg.Dir, "themes", name), part))
		}
		errs = append(errs, t.layStatic(rule, fence, filepath.Join(cfg.Dir, "themes", name)))
	}
	errs = append(errs, t.lay(files, fence, cfg.Dir, "layouts"), t.layStatic(rule, fence, cfg.Dir))
	return diag.Join(errs...)
}

func (t *Theme) layStatic(rule *publishable.Rule, fence limits.Fence, dir string) error {
	leftOut, err := rule.Walk(context.Background(), fence, filepath.Join(dir, "static"), func(name, path string, _ fs.FileInfo) error {
		t.Static[name] = path
		return nil
	})
	t.LeftOut = append(t.LeftOut, leftOut...)
	return err
}

func (t *Theme) lay(files afero.Fs, fence limits.Fence, dir, part string) error {
	return folder.Walk(files, fence, filepath.Join(dir, part), func(name, path string) error {
		if folder.IsHidden(name) {
			return nil
		}
		data, err := folder.ReadText(files, path)
		t.Files[part+"/"+name] = File{Data: data, Origin: path, layer: t.layers}
		return err
	})
}

// HasOwnTemplates reports whether the user has added or changed a template, or a string, which Hugo runs as one.
func (t *Theme) HasOwnTemplates() bool {
	defaults, _ := builtIn() // Load has seen it work
	return slices.ContainsFunc(slices.Concat(t.Names("layouts/"), t.Names("i18n/")), func(name string) bool {
		original, isBuiltIn := defaults[name]
		return !isBuiltIn || !bytes.Equal(original.Data, t.Files[name].Data)
	})
}

// Names returns the names of the files that start with prefix, sorted.
func (t *Theme) Names(prefix string) []string { return namesUnder(t.Files, prefix) }

func namesUnder(files map[string]File, prefix string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// OwnTemplatesMatch reports whether a template of the user's has a pattern.
func (t *Theme) OwnTemplatesMatch(pattern *regexp.Regexp) bool {
	return slices.ContainsFunc(t.Names("layouts/"), func(name string) bool { return !t.Files[name].BuiltIn && pattern.Match(t.Files[name].Data) })
}
