package source

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/read/debian"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// A case's "flags" file holds a config.Flags as JSON on each line. Without it, the source is the whole folder.
func TestCases(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		return testkit.Calls(t, files, `{"Sources": ["."]}`, func(flags config.Flags) string {
			result := load(t, files, flags)
			if len(result.History.Releases) > 0 {
				checkReadsBack(t, result.History)
			}
			return describe(result)
		})
	})
}

// load also checks that a second load, from what the loader remembers, gives the same.
func load(t *testing.T, files afero.Fs, flags config.Flags) Result {
	t.Helper()
	cfg, err := discover.Configure(t.Context(), files, flags)
	if err != nil {
		t.Fatal(err)
	}
	loader := NewLoader(files)
	result := loader.Load(t.Context(), cfg)
	first := export(t, result.History)
	if again := loader.Load(t.Context(), cfg); !bytes.Equal(first, export(t, again.History)) || !slices.Equal(result.Diagnostics, again.Diagnostics) {
		t.Error("a second load differs from the first")
	}
	checkInvariants(t, result.History)
	return result
}

func write(tb testing.TB, files afero.Fs, path string, data []byte) {
	tb.Helper()
	if err := afero.WriteFile(files, path, data, 0o644); err != nil {
		tb.Fatal(err)
	}
}

func describe(result Result) string {
	var lines []string
	if result.Title != "" {
		lines = append(lines, "title: "+result.Title)
	}
	for _, preface := range result.History.Prefaces {
		lines = append(lines, "preface:"+fields(preface))
	}
	for _, r := range result.History.Releases {
		lines = append(lines, strings.TrimPrefix(r.Product+"@"+r.Version, "@")+fields(*r, "Product", "Version", "Notes", "Sections"))
		for _, section := range r.Sections {
			lines = append(lines, "  § "+strings.Join(section.Path, " > ")+fields(*section, "Path", "Anchors"))
			for _, note := range r.Notes {
				if slices.Equal(note.Section, section.Path) {
					lines = append(lines, fmt.Sprintf("    %s %q%s", note.ID, note.Text, fields(*note, "ID", "Text", "Section")))
				}
			}
		}
	}
	for _, d := range result.Diagnostics {
		lines = append(lines, strings.ReplaceAll(d.Error(), string(filepath.Separator), "/"))
	}
	return strings.Join(lines, "\n") + "\n"
}

// fields prints those fields of a struct that are not empty.
func fields(of any, except ...string) (text string) {
	for field, value := range reflect.ValueOf(of).Fields() {
		if printed := fmt.Sprint(value); !value.IsZero() && printed != "[]" && !slices.Contains(except, field.Name) {
			text += " " + field.Name + "=" + strings.ReplaceAll(printed, "\n", `\n`)
		}
	}
	return text
}

// checkInvariants holds a history to what the model promises.
func checkInvariants(t *testing.T, history *notes.History) {
	t.Helper()
	ids, versions := map[string]bool{}, map[string][]string{}
	for _, release := range history.Releases {
		versions[release.Product] = append(versions[release.Product], release.Version)
	}
	packages := map[string]bool{}
	for product, list := range versions {
		packages[product] = debian.IsPackage(list)
	}
	for i, release := range history.Releases {
		parsed, ok := version.Parse(release.Version)
		if !ok && release.Version != notes.Unreleased || release.Notes == nil {
			t.Errorf("%q is no version, or has nil for notes", release.Version)
		}
		if before := history.Releases[max(0, i-1)]; i > 0 && before.Product == release.Product && before.Version != notes.Unreleased {
			higher, _ := version.Parse(before.Version)
			order := version.Compare(higher, parsed)
			if packages[release.Product] {
				order = debian.Compare(before, release)
			}
			if !ok || order <= 0 {
				t.Errorf("%s stands before %s", before.Version, release.Version)
			}
		}
		counts := checkSections(t, release)
		for _, note := range release.Notes {
			if key := release.Product + " " + note.ID; ids[key] || note.ID != strings.ToLower(note.ID) {
				t.Errorf("the id %s is taken or has capitals", key)
			}
			ids[release.Product+" "+note.ID] = true
			if _, known := counts[pathKey(note.Section)]; !known {
				t.Errorf("%s: its section %q is not listed", note.ID, note.Section)
			}
			counts[pathKey(note.Section)]++
		}
		for _, section := range release.Sections {
			if slices.ContainsFunc(section.Prose, func(prose notes.Prose) bool { return prose.After > counts[pathKey(section.Path)] }) {
				t.Errorf("%s: prose of %q stands after more notes than there are", release.Version, section.Path)
			}
		}
	}
}

func pathKey(path []string) string { return fmt.Sprintf("%q", path) }

func checkSections(t *testing.T, release *notes.Release) map[string]int {
	t.Helper()
	seen := map[string]int{}
	for _, section := range release.Sections {
		_, twice := seen[pathKey(section.Path)]
		_, hasParent := seen[pathKey(section.Path[:max(0, len(section.Path)-1)])]
		if twice || len(section.Path) > 1 && !hasParent {
			t.Errorf("%s: the section %q stands twice, or before its parent", release.Version, section.Path)
		}
		seen[pathKey(section.Path)] = 0
	}
	return seen
}

func countNotes(history *notes.History) (count int) {
	for _, release := range history.Releases {
		count += len(release.Notes)
	}
	return count
}

func withCode(list diag.List, code string) diag.List {
	return slices.DeleteFunc(slices.Clone(list), func(d diag.Diagnostic) bool { return d.Code != code })
}

func export(tb testing.TB, history *notes.History) []byte {
	text, err := json.Marshal(map[string]any{"format": 1, "releases": history.Releases, "prefaces": history.Prefaces})
	if err != nil {
		tb.Fatal(err)
	}
	return text
}

func checkReadsBack(t *testing.T, history *notes.History) {
	t.Helper()
	files, want := afero.NewMemMapFs(), export(t, history)
	write(t, files, "export.json", want)
	again := load(t, files, config.Flags{Sources: []string{"export.json"}})
	if got := export(t, again.History); !bytes.Equal(got, want) || len(again.Diagnostics) > 0 {
		at := 0
		for at < min(len(got), len(want)) && got[at] == want[at] {
			at++
		}
		t.Errorf("the export does not read back: %v\nwant …%.400s\ngot  …%.400s", again.Diagnostics, want[max(0, at-200):], got[max(0, at-200):])
	}
}
