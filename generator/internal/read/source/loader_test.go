package source

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/base/limits"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

func withSources(sources ...string) *config.Config {
	cfg := config.Default()
	cfg.Sources = sources
	return cfg
}

func TestLoadsOnlyWhatChanged(t *testing.T) {
	files := testkit.Files(t, "-- notes/1.0.0.md --\n- Stays. (#1)\n-- notes/1.1.0.md --\n- Edit 000.\n")
	loader, cfg := NewLoader(files), withSources("notes")
	stays := loader.Load(t.Context(), cfg).History.Releases[1].Notes[0]
	for i := range 200 {
		text := fmt.Sprintf("Edit %03d.", i) // always of one size, and within one tick of any clock
		write(t, files, "notes/1.1.0.md", []byte("- "+text))
		releases := loader.Load(t.Context(), cfg).History.Releases
		if releases[0].Notes[0].Text != text || releases[1].Notes[0] != stays {
			t.Fatalf("after %q: got %q, and the other file was read again: %v", text, releases[0].Notes[0].Text, releases[1].Notes[0] != stays)
		}
	}

	write(t, files, "notes/map.yaml", []byte("pr: 1\nreleasenote: {text: Mapped.}"))
	cfg.Repository = "https://example.com/a/b"
	if release := loader.Load(t.Context(), cfg).History.Releases[1]; release.Notes[0].Text != "Mapped." || release.Repository != cfg.Repository {
		t.Errorf("a new map and a new repository gave %q in %q", release.Notes[0].Text, release.Repository)
	}
	if stays.Text != "Stays." {
		t.Errorf("a later load changed an earlier result to %q", stays.Text)
	}

	loader.Load(t.Context(), withSources("notes/1.0.0.md"))
	if loader.documents.Len() != 1 || len(loader.merges) != 1 {
		t.Errorf("for one file, the loader holds %d documents and %d releases", loader.documents.Len(), len(loader.merges))
	}
}

func TestInterruptedLoad(t *testing.T) {
	loader := NewLoader(testkit.Files(t, "-- 1.0.0.md --\n- A note.\n"))
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if got := loader.Load(stopped, withSources(".")).Diagnostics; len(withCode(got, "interrupted")) != 1 {
		t.Errorf("got %v", got)
	}
	if got := loader.Load(t.Context(), withSources(".")); countNotes(got.History) != 1 {
		t.Errorf("the next load gave %s", describe(got))
	}
}

func TestIDsOutlastEdits(t *testing.T) {
	ids := func(list string) map[string]bool {
		found := map[string]bool{}
		for _, note := range load(t, testkit.Files(t, "-- CHANGELOG.md --\n## 1.0.0\n"+list), config.Flags{}).History.Releases[0].Notes {
			found[note.ID] = true
		}
		return found
	}
	after := ids("- New.\n- Reworded. (#7)\n- Has no\n  PR at all.\n")
	for id := range ids("- Has no PR at all.\n- As first written. (#7)\n") {
		if !after[id] {
			t.Errorf("%s is gone from %v", id, after)
		}
	}
}

func TestInvalidBytes(t *testing.T) {
	files := afero.NewMemMapFs()
	write(t, files, "CHANGELOG.md", []byte("## 1.0.0\r\n\r\n- Caf\xe9.\r\n"))
	result := load(t, files, config.Flags{})
	if warnings := withCode(result.Diagnostics, "encoding"); result.History.Releases[0].Notes[0].Text != "Caf\ufffd." || len(warnings) != 1 || warnings[0].Line != 3 {
		t.Errorf("got %s", describe(result))
	}
}

func TestOnlyOwesNothingToOtherReleases(t *testing.T) {
	const old = "## 1.0.0\n- A. (#1, @Example-Ada)\n"
	alone := load(t, testkit.Files(t, "-- CHANGELOG.md --\n"+old+"## 1.1.0\n"), config.Flags{})
	later := load(t, testkit.Files(t, "-- CHANGELOG.md --\n"+old+"## 1.1.0\n- B. (#2, @example-ada)\n- C. (#3, @example-ada)\n"), config.Flags{})
	if got, want := describe(later.Only(later.History.Releases[1:])), describe(alone.Only(alone.History.Releases[1:])); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	if got := later.History.Releases[1].Notes[0].Authors[0]; got != "example-ada" {
		t.Errorf("the whole history has %s", got)
	}
}

func TestOnlyTakesNoRepositoryFromOtherReleases(t *testing.T) {
	const later = "## [2.0.0]\n- B. ([#2](https://github.com/example/new/pull/2))\n- C. ([#3](https://github.com/example/new/pull/3))\n"
	const laterLink = "\n[2.0.0]: https://github.com/example/new/compare/v1.0.0...v2.0.0\n"
	for name, test := range map[string]struct{ old, settings, want string }{
		"no link":           {"## 1.0.0\n- A. (#1)\n", "", ""},
		"configured":        {"## 1.0.0\n- A. (#1)\n", `repository = "example/set"`, "https://github.com/example/set"},
		"a link in passing": {"## 1.0.0\n- Avoid [a fault](https://github.com/example/lib/issues/9) of lib. (#1)\n", "", ""},
		"since moved":       {"## 1.0.0\n- A. ([#1](https://github.com/example/old/pull/1))\n", "", "https://github.com/example/old"},
		"a defined link":    {"## [1.0.0]\n- A. (#1)\n\n[1.0.0]: https://github.com/example/new/compare/v0.9.0...v1.0.0\n", "", "https://github.com/example/new"},
	} {
		t.Run(name, func(t *testing.T) {
			oldest := func(changelog string) Result {
				all := load(t, testkit.Files(t, "-- annals.toml --\n"+test.settings+"\n-- CHANGELOG.md --\n"+changelog), config.Flags{})
				return all.Only(all.History.Releases[len(all.History.Releases)-1:])
			}
			// The blank lines keep the old release on its lines.
			before, after := oldest("\n\n\n"+test.old), oldest(later+test.old+laterLink)
			if got, want := describe(after), describe(before); got != want {
				t.Errorf("got\n%swant\n%s", got, want)
			}
			if got := after.History.Releases[0]; got.Repository != test.want || !slices.Equal(got.Notes[0].PRs, []int{1}) {
				t.Errorf("got %swant the repository %q and PR 1", describe(after), test.want)
			}
		})
	}
}

func TestOnlyTakesNoForgeFromOtherReleases(t *testing.T) {
	all := load(t, testkit.Files(t, `-- annals.toml --
repository = "https://code.example.com/tools/cup"
-- CHANGELOG.md --
## 2.0.0
- B. ([!2](https://code.example.com/tools/cup/-/merge_requests/2))
## 1.0.0
- A. (#1)
`), config.Flags{})
	if old := all.History.Releases[1]; old.Forge != "gitlab" || len(old.Notes[0].PRs) > 0 {
		t.Errorf("in the whole history #1 is GitLab's issue, but got\n%s", describe(all))
	}
	if alone := all.Only(all.History.Releases[1:]); alone.History.Releases[0].Forge != "" || len(alone.History.Releases[0].Notes[0].PRs) != 1 {
		t.Errorf("alone, nothing speaks of GitLab, but got\n%s", describe(alone))
	}
}

func TestOnlyKeepsTheAppOfAChart(t *testing.T) {
	all := load(t, testkit.Files(t, `-- annals.toml --
product = [{name = "chart", sources = ["chart/CHANGELOG.md"], app = "kettle"}, {name = "kettle", sources = ["kettle.md"]}]
-- chart/Chart.yaml --
{name: chart, version: 1.0.0, appVersion: 2.0.0}
-- chart/CHANGELOG.md --
## 1.0.0
-- kettle.md --
## 2.0.0
`), config.Flags{})
	if alone := all.Only(all.History.Releases[:1]); alone.History.Releases[0].AppVersion != "2.0.0" {
		t.Errorf("got\n%s", describe(alone))
	}
}

func TestFolderOfSnapshots(t *testing.T) {
	files := testkit.Files(t, "-- CHANGELOG.md --\n## 1.2.0\n- C. (#3)\n## 1.1.0\n- B.\n\nProse.\n## 1.0.0\n- A.\n-- archive/SHA256SUMS --\n")
	whole := load(t, files, config.Flags{}).History
	snapshot := func(name, container string, releases []*notes.Release) {
		encoded, err := archive.EncodeHistory(&notes.History{Releases: releases})
		var packed bytes.Buffer
		if err == nil {
			err = archive.Write(&packed, container, name, archive.Manifest{Version: releases[0].Version}, map[string][]byte{archive.NotesName: encoded})
		}
		if err != nil {
			t.Fatal(err)
		}
		write(t, files, "archive/"+name+"."+container, packed.Bytes())
	}
	snapshot("widget-1.0.0", archive.Zip, whole.Releases[2:])
	snapshot("widget-1.1.0-history", archive.TarGz, whole.Releases[1:])
	snapshot("widget-1.2.0-history", archive.Zip, whole.Releases)
	for _, sources := range [][]string{{"archive"}, {"archive", "CHANGELOG.md"}} {
		if got := load(t, files, config.Flags{Sources: sources}); !bytes.Equal(export(t, got.History), export(t, whole)) || len(got.Diagnostics) > 0 {
			t.Errorf("%v gives\n%s", sources, describe(got))
		}
	}

	snapshot("widget-1.1.0", archive.Zip, []*notes.Release{whole.Releases[1], {Version: "1.0.0", Notes: []*notes.Note{{Text: "Reworded."}}}})
	got := load(t, files, config.Flags{Sources: []string{"archive"}})
	if !bytes.Equal(export(t, got.History), export(t, whole)) || len(withCode(got.Diagnostics, "copy-differs")) != 1 {
		t.Errorf("a release's own snapshot must win, with a warning; got\n%s", describe(got))
	}
}

// hugeFiles claims that every file is larger than a source may be.
type hugeFiles struct{ afero.Fs }

type hugeFile struct{ afero.File }

type hugeInfo struct{ fs.FileInfo }

func (h hugeFiles) Open(name string) (afero.File, error) {
	file, err := h.Fs.Open(name)
	return hugeFile{file}, err
}

func (h hugeFile) Stat() (fs.FileInfo, error) {
	info, err := h.File.Stat()
	return hugeInfo{info}, err
}

func (hugeInfo) Size() int64 { return limits.MaxFileSize + 1 }

func TestLimits(t *testing.T) {
	var releases strings.Builder
	for i := range limits.MaxReleases + 1 {
		fmt.Fprintf(&releases, `{"version": "%d"},`, i)
	}
	one := func(name, text string) afero.Fs { return testkit.Files(t, "-- "+name+" --\n"+text) }
	for want, files := range map[string]afero.Fs{
		"at most 128 MB":         hugeFiles{one("in", "- A note.")},
		"at most 50000 releases": one("in", `{"format": 1, "releases": [`+strings.TrimSuffix(releases.String(), ",")+"]}"),
		"folders may nest":       one("in/"+strings.Repeat("a/", limits.MaxDepth+1)+"1.0.md", "- A note."),
		"exceeded max depth":     one("in", `{"1": {"text": "a", "x": `+strings.Repeat("[", 20000)),
		"YAML may nest":          one("in", "pr: 1\nx: "+strings.Repeat("[", 200)+strings.Repeat("]", 200)),
		"aliases may make":       one("in", "pr: 1\nx: &a "+strings.Repeat("a", 9999)+"\ny: ["+strings.Repeat("*a, ", 99)+"]"),
		"at most 1 MB":           one("in", "pr: 1\n"+strings.Repeat("# a comment\n", 100_000)),
	} {
		if err := NewLoader(files).Load(t.Context(), withSources("in")).Diagnostics.Err(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want a refusal with %q, got %v", want, err)
		}
	}
}

func TestManyOtherFilesAreCounted(t *testing.T) {
	files := testkit.Files(t, "-- 1.0.0.md --\n- A note.\n")
	for i := range 50 {
		write(t, files, fmt.Sprint(i, ".dat"), nil)
	}
	got := load(t, files, config.Flags{Sources: []string{"."}}).Diagnostics.Only(diag.Info)
	if len(got) != 21 || !strings.Contains(got[20].Message, "30 more files") {
		t.Errorf("got %v", got)
	}
}

// fuzzFile reads any content beside a sound file of notes. It must be refused, or give a sound history that reads back.
func fuzzFile(f *testing.F, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		files := testkit.Files(t, "-- 1.0.0.json --\n"+`{"1": {"text": "A note."}}`)
		write(t, files, name, data)
		if result := load(t, files, config.Flags{Sources: []string{"."}}); result.Diagnostics.Err() == nil {
			checkReadsBack(t, result.History)
		}
	})
}

func FuzzJSON(f *testing.F) {
	fuzzFile(f, "notes.json",
		`{"2": {"text": "a: b", "markdown": "c", "author": "example-ada", "pr_url": "https://github.com/example/a/pull/2", "kinds": ["bug"], "release_version": "1.0"}}`,
		`[[{"tag_name": "a@1.0.0", "name": "1.0.0 (b)", "body": "## Fixed\r\n- c (#1)", "published_at": "2024-01-02T00:00:00Z", "assets": [{"digest": "a:b"}]}]]`,
		`{"format": 1, "releases": [{"version": "v2", "notes": [{"text": "a", "section": ["b", "c"]}], "sections": [{"prose": [{"text": "d", "after": 9}]}]}]}`,
		"\xff\xfe{\x00}\x00")
}

func FuzzYAML(f *testing.F) {
	fuzzFile(f, "data.yaml",
		"pr: 1\nreleasenote:\n  text: |\n    a\n  kinds: [bug]\n  sigs: !!seq\n---\npr: 1\ndatafields:\n  cve: {id: CVE-2099-0001, score: 1.5}\n",
		"%YAML 1.2\n---\npr: &a 1\nreleasenote: {<<: {text: *a}}\n...\n",
		"schedules:\n- release: 1.0\n  releaseDate: 2024-01-02\n  previousPatches: [{release: 1.0.1, targetDate: TBD}]\nbranches: ~\n")
}

func TestAnOldFileIsReadAgainOnceItsTimeOrSizeChanges(t *testing.T) {
	files, hourAgo := afero.NewMemMapFs(), time.Now().Add(-time.Hour)
	loader := NewLoader(files)
	for _, step := range []struct {
		text string
		time time.Time
	}{{"One.", hourAgo}, {"Two.", hourAgo.Add(time.Second)}, {"Three.", hourAgo.Add(time.Second)}} {
		write(t, files, "1.0.0.md", []byte("- "+step.text))
		if err := files.Chtimes("1.0.0.md", step.time, step.time); err != nil {
			t.Fatal(err)
		}
		if got := loader.Load(t.Context(), withSources("1.0.0.md")).History.Releases[0].Notes[0].Text; got != step.text {
			t.Errorf("got %q, want %q", got, step.text)
		}
	}
}

func TestAnUnreadDateRefusesThePlansThatItDecides(t *testing.T) {
	const changelog = "-- CHANGELOG.md --\n## 1.1.0 - 2023-03-01\n## 1.0.1 - 2023-02-30\n## 1.0.0 - 2023-01-01\n"
	result := load(t, testkit.Files(t, changelog), config.Flags{})
	releases := result.History.Releases
	const want = "without the dates, it is not known whether 1.1.0 has the changes of 1.0.1: 2023-02-30 is not a day of the calendar"
	if got := result.IncompleteBetween(releases[2], releases[0]); len(got) != 1 || got[0].Message != want {
		t.Errorf("across the series: got %v", got)
	}
	if got := result.IncompleteBetween(releases[2], releases[1]); len(got) > 0 {
		t.Errorf("within one series: got %v", got)
	}
}
