package config

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	unreadable = diag.Define("config-unreadable", diag.Error)
	malformed  = diag.Define("config-syntax", diag.Error)
	unknownKey = diag.Define("config-unknown-key", diag.Error)
	badValue   = diag.Define("config-value", diag.Error)
	badFlag    = diag.Define("flag-value", diag.Error)

	// NoSource is the code for a project without release notes, and for a source that matches nothing.
	NoSource = diag.Define("no-source", diag.Error)
)

// Flags is what the command line says. An empty field leaves the configuration as it is.
type Flags struct {
	// File is the configuration to read in place of the working folder's annals.toml.
	File    string
	Sources []string
	// Product leaves out the other configured products, but for its app.
	Product string

	Release, BaseURL, Output string
	// Docs is a folder of built docs.
	Docs string
	Next bool
}

// Load reads the configuration, applies the flags and expands the patterns among the sources. Its error is a diag.List.
func Load(files afero.Fs, flags Flags) (*Config, error) {
	cfg := Default()
	doc, err := open(files, flags.File)
	if err != nil {
		return nil, err
	}
	if doc.path != "" {
		cfg.File, cfg.Dir = doc.path, filepath.Dir(doc.path)
		doc.decode(cfg)
	}
	if len(doc.problems) == 0 {
		doc.validate(cfg)
		cfg.resolvePaths()
		doc.problems = append(doc.problems, cfg.applyFlags(flags)...)
	}
	if len(doc.problems) == 0 {
		if len(flags.Sources) == 0 {
			cfg.narrow(flags.Product)
		}
		doc.expandSources(files, cfg, flags.Sources)
		cfg.readPins(files)
	}
	if len(doc.problems) > 0 {
		return nil, doc.problems.Sorted()
	}
	return cfg, nil
}

// open returns a document without a path if no configuration is named and the working folder has none.
func open(files afero.Fs, named string) (*document, error) {
	path := cmp.Or(named, FileName)
	if isDir, _ := afero.IsDir(files, path); isDir && named != "" {
		path = filepath.Join(path, FileName)
	}
	data, err := limits.ReadFile(files, path)
	if named == "" && errors.Is(err, fs.ErrNotExist) {
		return &document{}, nil
	}
	if refusal, ok := errors.AsType[diag.Diagnostic](err); ok {
		return nil, diag.List{refusal}
	}
	if err != nil {
		return nil, diag.List{unreadable.At(path, 0, "cannot read the configuration: %v", diag.Cause(err)).
			WithFix("Check the path and its permissions; `annals init` writes a new configuration.")}
	}
	return &document{path: path, data: data}, nil
}

func (c *Config) resolvePaths() {
	for _, path := range []*string{&c.Output, &c.Archive.Dir, &c.Docs.Dir, &c.Docs.Built} {
		if *path != "" {
			*path = c.resolve(*path)
		}
	}
}

// resolve makes a path of the configuration one that opens from the working folder. Either slash separates folders.
func (c *Config) resolve(path string) string {
	path = filepath.FromSlash(forwardSlashes.Replace(path))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.Dir, path)
}

func (c *Config) applyFlags(flags Flags) (problems diag.List) {
	c.Output = cmp.Or(flags.Output, c.Output)
	if flags.Docs != "" {
		c.Docs.Dir, c.Docs.Built = "", filepath.Clean(flags.Docs)
	}
	if flags.BaseURL != "" {
		var ok bool
		if c.BaseURL, ok = baseURL(flags.BaseURL); !ok {
			problems = append(problems, badFlag.At("", 0, "--base-url is not the URL of a site").WithFix(baseURLFix))
		}
	}
	c.Release, c.Next = flags.Release, c.Next || flags.Next
	_, name := SplitProduct(flags.Release)
	if name == AutoRelease && !c.Next {
		problems = append(problems, badFlag.At("", 0, "--release auto names the next release, which is not asked for").WithFix("Add --next."))
	}
	if _, ok := version.Parse(name); !ok && flags.Release != "" && name != notes.Unreleased && name != AutoRelease {
		problems = append(problems, badFlag.At("", 0, "--release %q is not a version", flags.Release).
			WithFix("Write it like 1.4.0, v2.0.0-rc.1 or name@1.4.0."))
	}
	return problems
}

// HasContent reports whether hand-written pages stand beside the configuration. Such a site needs no release notes.
func (c *Config) HasContent(files afero.Fs) bool {
	isDir, _ := afero.IsDir(files, filepath.Join(c.Dir, "content"))
	return c.File != "" && isDir || c.Docs.IsSet()
}

// OwnFolders are those beside the configuration whose every file becomes part of the site.
func (c *Config) OwnFolders() (folders []string) {
	if c.File != "" {
		for _, name := range []string{"content", "layouts", "themes", "static"} {
			folders = append(folders, filepath.Join(c.Dir, name))
		}
	}
	if c.Docs.IsSet() {
		folders = append(folders, cmp.Or(c.Docs.Dir, c.Docs.Built))
	}
	return folders
}

// LoadStack reads a configuration without looking at its sources. Its error is a diag.List.
func LoadStack(files afero.Fs, file string) (*Config, error) {
	cfg := Default()
	doc, err := open(files, file)
	if err != nil || doc.path == "" {
		return cfg, err
	}
	cfg.File, cfg.Dir = doc.path, filepath.Dir(doc.path)
	if doc.decode(cfg); len(doc.problems) == 0 {
		doc.validateStack(cfg)
	}
	if len(doc.problems) == 0 {
		cfg.readPins(files)
	}
	return cfg, doc.problems.Sorted().Err()
}

// narrow leaves, of the configured products, only one and its app, with the settings that may be theirs.
func (c *Config) narrow(name string) {
	wanted := c.Product(name)
	if wanted == nil {
		return
	}
	isOther := func(name string) bool {
		return !strings.EqualFold(name, wanted.Name) && !strings.EqualFold(name, wanted.App)
	}
	maps.DeleteFunc(c.Lineage, func(series, _ string) bool {
		product, _ := SplitProduct(series)
		return product != "" && isOther(product)
	})
	var kept []Product
	for _, product := range c.Products {
		if isOther(product.Name) {
			c.Omitted = append(c.Omitted, product.Name)
		} else {
			kept = append(kept, product)
		}
	}
	c.Products = kept
	c.Check.Disable = append(c.Check.Disable, "unused-setting", "date-unknown-release")
}
