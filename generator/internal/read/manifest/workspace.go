package manifest

import (
	"encoding/json"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/mod/modfile"

	"github.com/annals/annals/generator/internal/base/limits"
)

// workspaceKind is a file that may list members. Its parser returns their patterns, with "!" before each exclusion.
type workspaceKind struct {
	file  string
	parse func(path string, text []byte) ([]string, error)
}

var workspaceKinds = []workspaceKind{
	{"Cargo.toml", tomlMembers("workspace")},
	{"pyproject.toml", tomlMembers("tool", "uv", "workspace")},
	{"package.json", npmMembers},
	{"pnpm-workspace.yaml", yamlMembers},
	{"pubspec.yaml", yamlMembers},
	{"melos.yaml", yamlMembers},
	{"go.work", goMembers},
	{"cabal.project", cabalMembers},
}

// Workspace is what the manifests in one folder say of the packages below it.
// Its methods take slash-separated paths from that folder.
type Workspace struct{ members, excluded patterns }

// Exists reports whether any manifest lists members.
func (w Workspace) Exists() bool { return len(w.members.paths)+len(w.members.globs) > 0 }

// Has reports whether a folder is a member.
func (w Workspace) Has(dir string) bool { return w.members.match(dir) && !w.Excludes(dir) }

// Excludes reports whether a manifest says that a folder is no member. As in Cargo, naming a member outweighs that.
func (w Workspace) Excludes(dir string) bool { return w.excluded.match(dir) && !w.members.paths[dir] }

// Workspace reads the lists of members in a folder.
func (r *Reader) Workspace(dir string) Workspace {
	w := Workspace{patterns{paths: map[string]bool{}}, patterns{paths: map[string]bool{}}}
	for _, k := range workspaceKinds {
		r.parse(filepath.Clean(dir), k.file, func(path string, text []byte) error {
			listed, err := k.parse(path, text)
			for _, pattern := range listed {
				if rest, excludes := strings.CutPrefix(pattern, "!"); excludes {
					w.excluded.add(rest)
				} else {
					w.members.add(pattern)
				}
			}
			return err
		})
	}
	return w
}

// patterns keeps plain paths apart, so that a long list of them takes no longer to match than a short one.
type patterns struct {
	paths map[string]bool
	globs []string
}

func (p *patterns) add(pattern string) {
	switch pattern = path.Clean(strings.ReplaceAll(pattern, `\`, "/")); {
	case pattern == "." || !filepath.IsLocal(pattern):
	case strings.ContainsAny(pattern, "*?[{"):
		p.globs = append(p.globs, pattern)
	default:
		p.paths[pattern] = true
	}
}

func (p *patterns) match(dir string) bool {
	return p.paths[dir] || slices.ContainsFunc(p.globs, func(glob string) bool {
		matches, _ := doublestar.Match(glob, dir) // a malformed pattern matches nothing
		return matches
	})
}

// tomlMembers returns the parser of a table with members and exclude, as Cargo and uv have it.
func tomlMembers(keys ...string) func(string, []byte) ([]string, error) {
	return func(path string, text []byte) ([]string, error) {
		table, err := limits.TOML(path, 1, text)
		workspace := valueAt(table, keys...)
		listed := stringsAt(workspace, "members")
		for _, excluded := range stringsAt(workspace, "exclude") {
			listed = append(listed, "!"+excluded)
		}
		return listed, err
	}
}

// npmMembers reads npm's list, and Yarn's older {"packages": […]}.
func npmMembers(_ string, text []byte) ([]string, error) {
	var table map[string]any
	err := json.Unmarshal(text, &table)
	return append(stringsAt(table, "workspaces"), stringsAt(table, "workspaces", "packages")...), withJSONLine(text, err)
}

// yamlMembers reads the packages of pnpm and Melos, and the workspace of Dart's pub.
func yamlMembers(path string, text []byte) ([]string, error) {
	var manifest struct{ Packages, Workspace []string }
	err := decodeYAML(path, text, &manifest)
	return append(manifest.Packages, manifest.Workspace...), err
}

func goMembers(path string, text []byte) (listed []string, _ error) {
	work, err := modfile.ParseWork(path, text, nil)
	if err != nil {
		return nil, err
	}
	for _, use := range work.Use {
		listed = append(listed, use.Path)
	}
	return listed, nil
}

var (
	cabalComment = regexp.MustCompile(`(?m)(^|\s)--.*$`)
	// cabalField matches the field "packages:" with the indented lines that continue it.
	cabalField = regexp.MustCompile(`(?mi)^[ \t]*(?:optional-)?packages[ \t]*:(.*(?:\n+[ \t][^:\n]*$)*)`)
)

// cabalMembers reads a list of folders and of .cabal files.
func cabalMembers(_ string, text []byte) (listed []string, _ error) {
	for _, field := range cabalField.FindAllSubmatch(cabalComment.ReplaceAll(text, nil), -1) {
		for entry := range strings.FieldsSeq(strings.ReplaceAll(string(field[1]), ",", " ")) {
			if entry = strings.Trim(entry, `"`); path.Ext(entry) == ".cabal" {
				entry = path.Dir(entry)
			}
			listed = append(listed, entry)
		}
	}
	return listed, nil
}
