package snapshot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/archive"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/notes"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T any](t *testing.T, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

func catalogOf(names ...string) *catalog.Catalog {
	history := &notes.History{}
	for _, name := range names {
		product, number := config.SplitProduct(name)
		history.Releases = append(history.Releases, &notes.Release{Product: product, Version: number, Prerelease: strings.Contains(number, "-")})
	}
	return catalog.New(history, &config.Config{File: "annals.toml", Archive: config.Archive{Dir: "kept"}})
}

// writerOf makes snapshots whose one page shows the manual of the day.
func writerOf(files afero.Fs, manual string) *Writer {
	return &Writer{
		Files: files, Dir: "kept", Container: archive.Zip, Progress: func(string, int, int) {},
		Check: func([]*catalog.Release) error { return nil },
		Render: func(_ context.Context, release *catalog.Release, emit Emit) (*notes.History, error) {
			if release.Version == "6.6.6" {
				return nil, errors.New("a template failed")
			}
			return Detach([]*notes.Release{release.Release}), emit("index.html", []byte("<head></head>"+bannerMarker+manual))
		},
	}
}

func listing(t *testing.T, files afero.Fs) (names []string) {
	t.Helper()
	entries, err := afero.ReadDir(files, "kept")
	check(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func manualIn(t *testing.T, files afero.Fs, name string) string {
	t.Helper()
	page, _, err := archive.ReadFile(files, filepath.Join("kept", name), "index.html")
	check(t, err)
	_, manual, _ := strings.Cut(string(page), bannerMarker)
	return manual
}

func expectTrueSums(t *testing.T, files afero.Fs) {
	t.Helper()
	want := ""
	for _, name := range listing(t, files) {
		if data, _ := afero.ReadFile(files, filepath.Join("kept", name)); name != sumsName {
			want += archive.Checksum(data) + "  " + name + "\n"
		}
	}
	got, _ := afero.ReadFile(files, filepath.Join("kept", sumsName))
	expect(t, string(got), want)
}

func TestAnArchiveIsARecord(t *testing.T) {
	files := afero.NewMemMapFs()
	_, err := writerOf(files, "old").All(t.Context(), catalogOf("unreleased", "1.0.0"))
	check(t, err)
	check(t, afero.WriteFile(files, "kept/.notes-1.1.0.zip.1234.partial", nil, 0o644))

	c, writer := catalogOf("1.2.0", "1.1.0", "1.0.0", "@scope/cli@1.0.0"), writerOf(files, "new")
	c.Releases[0].Upcoming = true
	result, err := writer.All(t.Context(), c)
	check(t, err)
	expect(t, result, Result{Written: []string{filepath.Join("kept", "notes-1.1.0.zip"), filepath.Join("kept", "notes-scope-cli-1.0.0.zip")}, Kept: 1})
	expect(t, listing(t, files), []string{sumsName, "notes-1.0.0.zip", "notes-1.1.0.zip", "notes-scope-cli-1.0.0.zip"})
	expectTrueSums(t, files)

	if _, err := writer.One(t.Context(), c.Releases[2]); err == nil || !strings.Contains(err.Error(), "[snapshot-exists]") {
		t.Errorf("got %v", err)
	}
	expect(t, manualIn(t, files, "notes-1.0.0.zip"), "old")
	writer.Force = true
	_, err = writer.One(t.Context(), c.Releases[2])
	check(t, err)
	expect(t, manualIn(t, files, "notes-1.0.0.zip"), "new")
	expectTrueSums(t, files)
}

func TestDamageIsNotRecordedAsTheTruth(t *testing.T) {
	files := afero.NewMemMapFs()
	_, err := writerOf(files, "").All(t.Context(), catalogOf("1.0.0"))
	check(t, err)
	before, _ := afero.ReadFile(files, "kept/"+sumsName)
	check(t, afero.WriteFile(files, "kept/notes-1.0.0.zip", []byte("PK"), 0o644))
	result, err := writerOf(files, "").All(t.Context(), catalogOf("1.0.0"))
	check(t, err)
	after, _ := afero.ReadFile(files, "kept/"+sumsName)
	expect(t, after, before)
	expect(t, len(result.Warnings), 1)
	if _, err := OpenShelf(files, catalogOf("1.0.0"), nil); err == nil || !strings.Contains(err.Error(), "truncated") {
		t.Errorf("got %v", err)
	}
}

func TestSumsKeepOtherLines(t *testing.T) {
	const others = "# Checked on release\r\n0a1b  app.deb\n2c3d *app.tar.gz\nSHA256 (app.rpm) = 4e5f"
	files := afero.NewMemMapFs()
	check(t, afero.WriteFile(files, "kept/"+sumsName, []byte("ffff *./notes-1.0.0.zip\r\n"+others), 0o644))
	check(t, afero.WriteFile(files, "kept/app.tar.gz", []byte("binaries"), 0o644))
	check(t, afero.WriteFile(files, "kept/unlisted.zip", []byte("binaries"), 0o644))
	result, err := writerOf(files, "").One(t.Context(), catalogOf("1.0.0").Releases[0])
	check(t, err)
	snapshot, _ := afero.ReadFile(files, result.Written[0])
	got, _ := afero.ReadFile(files, "kept/"+sumsName)
	expect(t, string(got), others+"\n"+archive.Checksum(snapshot)+"  notes-1.0.0.zip\n")
	expect(t, len(result.Warnings), 0)
}

func TestAFailureLeavesNoFile(t *testing.T) {
	files := afero.NewMemMapFs()
	writer := writerOf(files, "")
	_, renderErr := writer.All(t.Context(), catalogOf("6.6.6"))
	writer.Container = "rar"
	if _, packErr := writer.All(t.Context(), catalogOf("1.0.0")); renderErr == nil || packErr == nil {
		t.Errorf("got %v and %v", renderErr, packErr)
	}
	expect(t, listing(t, files), nil)
}

func TestShelf(t *testing.T) {
	files := afero.NewMemMapFs()
	versions := []string{"2.0.0-rc.1", "1.1.2-rc.1", "1.1.1", "1.1.0", "1.0.0", "cli@1.0.0"}
	writer := writerOf(files, "manual")
	_, err := writer.All(t.Context(), catalogOf(slices.Insert(slices.Clone(versions), 5, "0.9.0")...))
	check(t, err)
	c := catalogOf(versions...)
	writer.Container = archive.TarGz
	_, err = writer.One(t.Context(), c.Releases[2])
	check(t, err)

	banner := func(release *catalog.Release, _ string) []byte { return []byte("[" + release.Name() + "]") }
	var shelf *Shelf
	for _, test := range []struct {
		unpack, want []string
		warnings     int
	}{
		{nil, []string{"1.0.0", "1.1.1", "2.0.0-rc.1", "cli/1.0.0"}, 1},
		{[]string{}, nil, 1},
		{[]string{"1.1", "v1.1.0", "cli@1", "3.0"}, []string{"1.1.0", "1.1.1", "cli/1.0.0"}, 2},
	} {
		c.Config.Archive.Unpack = test.unpack
		shelf, err = OpenShelf(files, c, shelf)
		check(t, err)
		built := map[string]string{}
		var mutex sync.Mutex
		check(t, shelf.Build(t.Context(), banner, func(name string, _ int64, content io.Reader) error {
			data, err := io.ReadAll(content)
			check(t, err)
			mutex.Lock()
			defer mutex.Unlock()
			built[name] = string(data)
			return nil
		}))
		var want []string
		for _, release := range c.Releases {
			want = append(want, "archive/"+stem(release)+".zip")
		}
		for _, folder := range test.want {
			want = append(want, "archive/"+folder+"/index.html", "archive/"+folder+"/"+archive.NotesName)
			expect(t, built["archive/"+folder+"/index.html"], fmt.Sprintf("<head>%s</head>[%s]manual", noIndex, strings.ReplaceAll(folder, "/", "@")))
		}
		slices.Sort(want)
		expect(t, slices.Sorted(maps.Keys(built)), want)
		expect(t, len(shelf.Diagnostics), test.warnings)
		for _, name := range append(want, "archive/1.1.2-rc.1/index.html", "archive/1.1.1/"+archive.ManifestName) {
			data, found, err := shelf.File(name, banner)
			check(t, err)
			expect(t, []any{string(data), found}, []any{built[name], built[name] != ""})
		}
	}
}

func TestPagesWithoutAMarker(t *testing.T) {
	for page, want := range map[string]string{
		`<HEAD lang=en></HEAD><body class="a"><header>`: `<HEAD lang=en>` + noIndex + `</HEAD><body class="a">!<header>`,
		`<!doctype html><header>`:                       `<!doctype html>` + noIndex + `<header>`,
		noIndex + bannerMarker:                          noIndex + "!",
	} {
		expect(t, string(markArchived([]byte(page), []byte("!"))), want)
	}
}

func TestLaterBackportsDoNotChangeALineage(t *testing.T) {
	release := func(number, date string, pr int) *notes.Release {
		return &notes.Release{Version: number, Date: date, Notes: []*notes.Note{{Text: "A fix.", PRs: []int{pr}}}}
	}
	scope := func(releases ...*notes.Release) (versions []string) {
		c := catalog.New(&notes.History{Releases: releases}, config.Default())
		wanted, err := c.Find("1.1.0")
		check(t, err)
		for _, contained := range Scope(c, wanted, true) {
			versions = append(versions, contained.Version)
		}
		return versions
	}
	a, b, c := release("1.0.0", "2024-01-01", 1), release("1.0.1", "2024-02-01", 2), release("1.1.0", "2024-03", 3)
	want := []string{"1.1.0", "1.0.1", "1.0.0"}
	expect(t, scope(c, b, a), want)
	expect(t, scope(release("1.1.1", "2024-04-01", 4), c, release("1.0.2", "2024-04-01", 4), b, a), want)
}

func TestDetachKeepsLinkedAnchorsAndItsInput(t *testing.T) {
	made := func(line int, anchors ...string) []*notes.Release {
		at := notes.Position{File: "CHANGELOG.md", Line: line}
		return []*notes.Release{{
			Version: "1.0.0", Source: at,
			Notes:      []*notes.Note{{Text: "See [this](#%E6%BD%AE-2).", Source: at}},
			Sections:   []*notes.Section{{Anchors: anchors, Prose: []notes.Prose{{Text: "Prose.", Source: at}}}},
			Advisories: []notes.Advisory{{Anchors: anchors, Source: at}},
		}}
	}
	input := made(7, "changed-10", "潮-2")
	expect(t, Detach(input).Releases, made(0, "潮-2"))
	expect(t, input, made(7, "changed-10", "潮-2"))
}
