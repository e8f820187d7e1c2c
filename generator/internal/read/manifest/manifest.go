// Package manifest reads what package managers record: a package's name, and the members of a workspace.
package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"github.com/annals/annals/generator/internal/base/charset"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
)

// Ecosystem is the package manager that a manifest is for.
type Ecosystem string

// The ecosystems whose packages are treated in a way of their own.
const (
	Helm   Ecosystem = "helm"
	NPM    Ecosystem = "npm"
	Python Ecosystem = "python"
)

// Package is what the manifest in a folder says. It is the zero value for a folder without one.
type Package struct {
	Ecosystem Ecosystem
	// Name is empty if the manifest has none, or cannot be read.
	Name string
	// Private says that the package is not published, as examples and the roots of workspaces are not.
	Private bool
}

// Exists reports whether there is a manifest.
func (p Package) Exists() bool { return p.Ecosystem != "" }

// IsPublished reports whether the manifest names a package that others can install.
func (p Package) IsPublished() bool { return p.Name != "" && !p.Private }

// kind is one type of manifest.
type kind struct {
	// file is its name. With a leading dot it is an extension, and the rest of the file's name is the package's.
	file      string
	ecosystem Ecosystem
	// parse is nil for a manifest that is a program, or whose content is not needed.
	parse func(path string, text []byte) (Package, error)
}

// kinds are in order of precedence. package.json comes late, since projects in any language have one for their tools.
var kinds = []kind{
	{"Chart.yaml", Helm, parseYAML},
	{"pyproject.toml", Python, parsePyproject},
	{"Cargo.toml", "cargo", parseCargo},
	{"pubspec.yaml", "dart", parseYAML},
	{".cabal", "cabal", nil},
	{".gemspec", "ruby", nil},
	{"composer.json", "composer", parseJSON},
	{"go.mod", "go", parseGoMod},
	{"setup.py", Python, nil},
	{"package.json", NPM, parseJSON},
	{"mix.exs", "other", nil},
	{"pom.xml", "other", nil},
	{"build.gradle", "other", nil},
	{"build.gradle.kts", "other", nil},
	{"Package.swift", "other", nil},
}

func (k kind) matches(name string) bool {
	return name == k.file || k.file[0] == '.' && filepath.Ext(name) == k.file
}

// IsFile reports whether a file's name is that of a package's or a workspace's manifest.
func IsFile(name string) bool {
	return slices.ContainsFunc(kinds, func(k kind) bool { return k.matches(name) }) ||
		slices.ContainsFunc(workspaceKinds, func(k workspaceKind) bool { return k.file == name })
}

// Reader reads each folder's manifest once. It is not safe for concurrent use.
type Reader struct {
	files    afero.Fs
	packages map[string]Package
	// problems are keyed by folder.
	problems map[string]diag.List
}

// NewReader returns a reader of the manifests in files.
func NewReader(files afero.Fs) *Reader {
	return &Reader{files: files, packages: map[string]Package{}, problems: map[string]diag.List{}}
}

// Problems returns a warning for each manifest in a folder that was needed and could not be read.
func (r *Reader) Problems(dir string) diag.List { return r.problems[filepath.Clean(dir)] }

// validName is wider than any package manager's rule, but keeps out what is only a placeholder in a template.
var validName = regexp.MustCompile(`^[@\pL\d_][\pL\d_./+-]*$`)

// maxNameLength is npm's limit. As a count in validName, it would add 8 ms to the start of every command.
const maxNameLength = 214

// In returns the package in a folder. Of several manifests, the first that names a published package counts.
func (r *Reader) In(dir string) Package {
	dir = filepath.Clean(dir)
	found, known := r.packages[dir]
	if known {
		return found
	}
	entries, _ := afero.ReadDir(r.files, dir)
	for _, k := range kinds {
		at := slices.IndexFunc(entries, func(entry fs.FileInfo) bool { return entry.Mode().IsRegular() && k.matches(entry.Name()) })
		if at < 0 {
			continue
		}
		if p := r.read(k, dir, entries[at].Name()); p.IsPublished() || !found.Exists() || found.Name == "" && p.Name != "" {
			found = p
		}
		if found.IsPublished() {
			break
		}
	}
	r.packages[dir] = found
	return found
}

func (r *Reader) read(k kind, dir, name string) (p Package) {
	if k.parse == nil {
		p.Name = strings.TrimSuffix(name, k.file)
	} else {
		r.parse(dir, name, func(path string, text []byte) (err error) {
			p, err = k.parse(path, text)
			return err
		})
	}
	if p.Ecosystem = k.ecosystem; len(p.Name) > maxNameLength || !validName.MatchString(p.Name) {
		p.Name = ""
	}
	return p
}

// parse passes on the text of a file, if there is one, and records a failure. It follows no link out of the checkout.
func (r *Reader) parse(dir, name string, parse func(path string, text []byte) error) {
	file := filepath.Join(dir, name)
	data, err := limits.ReadFile(r.files, file)
	if errors.Is(err, fs.ErrNotExist) {
		return
	}
	if err == nil {
		err = limits.NewFence(r.files, dir).Check(file)
	}
	if err == nil {
		err = parse(file, charset.Decode(data).Bytes)
	}
	if err != nil && !slices.Contains(r.problems[dir], warning(file, err)) {
		r.problems[dir] = append(r.problems[dir], warning(file, err))
	}
}

func parsePyproject(path string, text []byte) (Package, error) {
	table, err := limits.TOML(path, 1, text)
	name := cmp.Or(stringAt(table, "project", "name"), stringAt(table, "tool", "poetry", "name"))
	isPrivate := valueAt(table, "tool", "uv", "package") == false ||
		slices.Contains(stringsAt(table, "project", "classifiers"), "Private :: Do Not Upload")
	return Package{Name: name, Private: isPrivate}, err
}

func parseCargo(path string, text []byte) (Package, error) {
	table, err := limits.TOML(path, 1, text)
	return Package{Name: stringAt(table, "package", "name"), Private: valueAt(table, "package", "publish") == false}, err
}

// parseYAML reads a Chart.yaml or a pubspec.yaml.
func parseYAML(path string, text []byte) (Package, error) {
	var spec struct {
		Name      string
		PublishTo string `yaml:"publish_to"`
	}
	err := decodeYAML(path, text, &spec)
	return Package{Name: spec.Name, Private: spec.PublishTo == "none"}, err
}

func parseJSON(_ string, text []byte) (Package, error) {
	var table map[string]any
	err := json.Unmarshal(text, &table)
	return Package{Name: stringAt(table, "name"), Private: table["private"] == true || table["private"] == "true"}, withJSONLine(text, err)
}

// parseGoMod names a module for the last part of its path, less any major version.
func parseGoMod(file string, text []byte) (Package, error) {
	parsed, err := modfile.ParseLax(file, text, nil)
	if err != nil || parsed.Module == nil {
		return Package{}, err
	}
	prefix, _, _ := module.SplitPathVersion(parsed.Module.Mod.Path)
	return Package{Name: path.Base(prefix)}, nil
}
