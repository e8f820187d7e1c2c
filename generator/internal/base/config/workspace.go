package config

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/limits"
)

// manifests are the files in which package managers list the members of a workspace, and how to read their patterns.
var manifests = []struct {
	name     string
	patterns func(path string, text []byte) []string
}{
	{"Cargo.toml", cargoMembers},
	{"package.json", npmMembers},
	{"pnpm-workspace.yaml", pnpmMembers},
	{"go.work", goMembers},
}

// workspaceMembers returns the folders of the packages of the workspace at dir. A broken manifest is its own tool's to report.
func workspaceMembers(files afero.Fs, dir string) (members []string) {
	var excluded []string
	for _, manifest := range manifests {
		path := filepath.Join(dir, manifest.name)
		text, err := limits.ReadFile(files, path)
		if err != nil {
			continue
		}
		for _, pattern := range manifest.patterns(path, text) {
			pattern, excludes := strings.CutPrefix(pattern, "!")
			if strings.HasSuffix(pattern, "**") {
				pattern += "/*"
			}
			switch {
			case !filepath.IsLocal(pattern):
			case excludes:
				excluded = append(excluded, expand(files, filepath.Join(dir, pattern))...)
			default:
				members = append(members, expand(files, filepath.Join(dir, pattern))...)
			}
		}
	}
	slices.Sort(members)
	return slices.DeleteFunc(slices.Compact(members), func(member string) bool {
		return member == dir || slices.Contains(excluded, member) || IsForeignFolder(filepath.Base(member))
	})
}

func cargoMembers(path string, text []byte) (patterns []string) {
	manifest, _ := limits.TOML(path, 1, text)
	workspace, _ := manifest["workspace"].(map[string]any)
	for _, excluded := range stringsOf(workspace["exclude"]) {
		patterns = append(patterns, "!"+excluded)
	}
	return append(patterns, stringsOf(workspace["members"])...)
}

// npmMembers reads npm's list, and Yarn's older {"packages": […]}.
func npmMembers(_ string, text []byte) []string {
	var manifest struct{ Workspaces any }
	_ = json.Unmarshal(text, &manifest)
	if nested, ok := manifest.Workspaces.(map[string]any); ok {
		return stringsOf(nested["packages"])
	}
	return stringsOf(manifest.Workspaces)
}

func pnpmMembers(path string, text []byte) []string {
	var manifest struct{ Packages []string }
	if documents, err := limits.YAML(path, 1, text); err == nil && len(documents) > 0 {
		_ = limits.DecodeYAML(documents[0], &manifest)
	}
	return manifest.Packages
}

// goUse matches "use ./a", and a line of a block of them.
var goUse = regexp.MustCompile(`(?m)^\s*(?:use\s+)?"?(\./[^\s"]+)"?\s*(?://.*)?$`)

func goMembers(_ string, text []byte) (patterns []string) {
	for _, match := range goUse.FindAllSubmatch(text, -1) {
		patterns = append(patterns, string(match[1]))
	}
	return patterns
}

func stringsOf(list any) (texts []string) {
	values, _ := list.([]any)
	for _, value := range values {
		if text, ok := value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
