package changelog_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/annotation"
	"github.com/annals/annals/generator/internal/read/changelog"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

// caseInput returns a case's CHANGELOG.md, or its body of release 1.2.0.
func caseInput(t *testing.T, files afero.Fs) changelog.Input {
	t.Helper()
	in := changelog.Input{Path: "CHANGELOG.md", Name: "CHANGELOG.md", Trackers: []config.Tracker{{Prefix: "OPS", URL: "https://example.com/{number}/{id}"}}}
	if found, _ := afero.Exists(files, "body"); found {
		in.Path, in.Body, in.Version = "body", true, "1.2.0"
	}
	var err error
	if in.Text, err = afero.ReadFile(files, in.Path); err != nil {
		t.Fatal(err)
	}
	return in
}

// line shows the fields of a value that are set, but for the ones named.
func line(value any, without ...string) string {
	f := annotation.FieldsOf(value)
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(f)) {
		if text := string(f[key]); !slices.Contains(without, key) && key != "source" && text != `""` && text != "false" && text != "null" {
			parts = append(parts, key+"="+text)
		}
	}
	return strings.NewReplacer(`\u003c`, "<", `\u003e`, ">", `\u0026`, "&").Replace(strings.Join(parts, " "))
}

func describe(result Result) string {
	out := []string{line(result, "Releases", "Diagnostics")}
	for _, release := range result.Releases {
		out = append(out, "", fmt.Sprintf("%d: release %s", release.Source.Line, line(release, "notes", "sections", "downloads", "dependencies", "advisories")))
		for _, section := range release.Sections {
			out = append(out, strings.TrimRight("  section "+line(section, "prose"), " "))
			for _, prose := range section.Prose {
				out = append(out, fmt.Sprintf("    %d: prose %s", prose.Source.Line, line(prose)))
			}
			for _, note := range release.Notes {
				if slices.Equal(note.Section, section.Path) {
					out = append(out, strings.TrimRight(fmt.Sprintf("    %d: %q %s", note.Source.Line, note.Text, line(note, "text", "section")), " "))
				}
			}
		}
		out = slices.Concat(out, lines("download", release.Downloads), lines("dependency", release.Dependencies), lines("advisory", release.Advisories))
	}
	return strings.Join(out, "\n") + "\n" + result.Diagnostics.Sorted().Error()
}

func lines[T any](label string, values []T) []string {
	var out []string
	for _, value := range values {
		out = append(out, "  "+label+" "+line(value))
	}
	return out
}

func TestRead(t *testing.T) {
	testkit.Cases(t, "testdata/read/*.txtar", func(t *testing.T, files afero.Fs) string {
		t.Helper()
		result := readInput(caseInput(t, files))
		checkRoundTrip(t, result.Releases)
		return describe(result)
	})
}

func TestReadNote(t *testing.T) {
	const pull = "https://github.com/example/widget/pull/"
	for text, want := range map[string]notes.Note{
		"Plain.\r\n": {Text: "Plain."},
		"Kubeadm: wait\n\n  longer ([#1](" + pull + "1), [@example-ada](https://github.com/example-ada)) [SIG API Machinery and CLI]": {
			Text: "Kubeadm: wait\n\n  longer", PRs: []int{1}, Authors: []string{"example-ada"}, SIGs: []string{"api-machinery", "cli"}, Component: "kubeadm",
		},
		"ACTION REQUIRED: move (#2, @example-ada)": {Text: "ACTION REQUIRED: move", PRs: []int{2}, Authors: []string{"example-ada"}, ActionRequired: true},
		"There is NO ACTION REQUIRED":              {Text: "There is NO ACTION REQUIRED"},
		"Call inject(@Named)":                      {Text: "Call inject(@Named)"},
		"A leak, reported by @example-ada":         {Text: "A leak, reported by @example-ada"},
		"Drain first:\n```\ndrain\n```":            {Text: "Drain first:\n```\ndrain\n```"},
		"Use `(#3)`":                               {Text: "Use `(#3)`"},
	} {
		if diff := cmp.Diff(&want, changelog.ReadNote(text, "")); diff != "" {
			t.Errorf("%q: -want +got:\n%s", text, diff)
		}
	}
}

func TestRepository(t *testing.T) {
	const widget, other, remote = "https://github.com/example/widget", "https://github.com/example/other", "https://github.com/example/remote"
	for _, c := range []struct{ text, configured, remote, want string }{
		{"- A ([#1](" + widget + "/pull/1))", other, remote, other},
		{"- A ([#1](" + widget + "/pull/1))", "", remote, widget},
		{"- A ([#1](https://www.github.com/example/widget/pull/1))", "", "", widget},
		{"- Use [a fix](" + other + "/pull/1)", "", remote, remote},
		{"- Use [a fix](" + other + "/pull/1)", "", "", ""},
		{strings.Repeat("- Fix [a leak]("+other+"/pull/1)\n", 3), "", "", other},
		{"- A (#1)\n- B (#2)\n- C (#3)\n- Use [#9](" + other + "/pull/9)", "", remote, remote},
		{"- A (#1)\n- B (#2)\n- C (#3)\n- Use [#9](" + other + "/pull/9)", "", "", ""},
		{strings.Repeat("- A note\n", 30) + "- It needs [#9](" + other + "/issues/9)", "", remote, remote},
		{"- It lacks support in " + other + "/issues/9", "", "", ""},
		{"- A ([#1](" + remote + "/pull/1))\n" + strings.Repeat("- B ([#2]("+other+"/pull/2))\n", 2), "", remote, remote},
		{"- example.com/other: [v1 → v2](" + other + "/compare/v1...v2)", "", "", ""},
	} {
		result := readInput(changelog.Input{Text: []byte("## 1.0.0\n" + c.text), Repository: c.configured, Remote: c.remote})
		if got := result.Releases[0].Repository; got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestVersionFromOutside(t *testing.T) {
	for text, want := range map[string][]string{
		"# Changes since v1.5.0\n\n- A":       {"1.6.0"},
		"## Go 1.21\n\n- A":                   {"1.6.0"},
		"# Widget 1.6\n\n- A":                 {"1.6"},
		"# 1.6.1\n\n- A":                      {"1.6.1"},
		"":                                    {"1.6.0"},
		"### Fixed\n\n- A\n\n## 1.5.0\n\n- B": {"1.6.0", "1.5.0"},
		"### Fixed\n\n- A\n\n## 1.6.0\n\n- B": {"", "1.6.0"},
		"## 2024-01-02\n\n- A date is no version here\n": {"1.6.0"},
	} {
		var got []string
		for _, release := range readInput(changelog.Input{Text: []byte(text), Version: "1.6.0"}).Releases {
			got = append(got, release.Version)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestSpellingsOfUnreleased(t *testing.T) {
	for _, title := range []string{
		"[Unreleased]", "UNRELEASED", "Unreleased changes", "main / (unreleased)", "vNEXT", "Next release", "Upcoming", "master",
		"HEAD", "Not yet released", "In development", "[Unreleased] - YYYY-MM-DD", "Unreleased (2024-xx-xx)", "🚧 Unreleased", "未发布",
	} {
		releases := read("## " + title + "\n\n- A\n\n## 1.0.0\n\n- B").Releases
		if len(releases) != 2 || releases[0].Version != notes.Unreleased || len(releases[0].Notes) != 1 {
			t.Errorf("%q is not read as the unreleased notes", title)
		}
	}
}
