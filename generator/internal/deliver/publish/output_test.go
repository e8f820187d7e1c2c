package publish

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"
	"golang.org/x/sync/errgroup"

	"github.com/annals/annals/generator/internal/base/config"
)

type tree = map[string]string

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func stageSite(files afero.Fs, dir string, site tree) (*Output, error) {
	output, err := Open(files, dir, config.Default())
	if err != nil {
		return nil, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for name, text := range site {
		group.Go(func() error { return output.Write(name, []byte(text)) })
	}
	if err := group.Wait(); err != nil {
		output.Abort()
		return nil, err
	}
	return output, nil
}

func build(files afero.Fs, dir string, site tree) (Summary, error) {
	output, err := stageSite(files, dir, site)
	if err != nil {
		return Summary{}, err
	}
	return output.Commit()
}

func mustBuild(tb testing.TB, files afero.Fs, dir string, site tree) Summary {
	tb.Helper()
	summary, err := build(files, dir, site)
	check(tb, err)
	return summary
}

func put(t *testing.T, files afero.Fs, dir string, own tree) {
	t.Helper()
	for name, text := range own {
		check(t, files.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, afero.WriteFile(files, filepath.Join(dir, name), []byte(text), 0o644))
	}
}

// contents returns the files of a folder but the record. An empty folder is listed with a slash.
func contents(t *testing.T, files afero.Fs, dir string) tree {
	t.Helper()
	found := tree{}
	check(t, afero.Walk(files, dir, func(file string, info fs.FileInfo, err error) error {
		name, _ := filepath.Rel(dir, file)
		switch name = filepath.ToSlash(name); {
		case err != nil || name == config.RecordName:
		case info.IsDir() && isEmpty(files, file):
			found[name+"/"] = ""
		case info.Mode()&fs.ModeSymlink != 0:
			found[name] = "link"
		case !info.IsDir():
			data, _ := afero.ReadFile(files, file)
			found[name] = string(data)
		}
		return err
	}))
	return found
}

func expect(t *testing.T, files afero.Fs, dir string, parts ...tree) {
	t.Helper()
	want := tree{}
	for _, part := range parts {
		maps.Copy(want, part)
	}
	if diff := cmp.Diff(want, contents(t, files, dir)); diff != "" {
		t.Errorf("-want +got:\n%s", diff)
	}
}

// everyWay runs a test for each way of committing: by exchange, file by file on disk, and in memory.
func everyWay(t *testing.T, test func(t *testing.T, files afero.Fs, dir string)) {
	t.Run("folder", func(t *testing.T) {
		parent := t.TempDir()
		test(t, afero.NewOsFs(), filepath.Join(parent, "public"))
		if entries, _ := os.ReadDir(parent); len(entries) > 1 {
			t.Errorf("left beside the output: %v", entries)
		}
	})
	t.Run("working folder", func(t *testing.T) {
		t.Chdir(t.TempDir())
		test(t, afero.NewOsFs(), ".")
	})
	t.Run("memory", func(t *testing.T) { test(t, afero.NewMemMapFs(), "public") })
}

var (
	first  = tree{"index.html": "one", "kept/index.html": "same", "stale/deep/index.html": "x", "a": "file", "b/c": "in a folder"}
	second = tree{"index.html": "two", "kept/index.html": "same", "new/index.html": "y", "a/b": "in a folder", "b": "file"}
)

func TestRebuild(t *testing.T) {
	everyWay(t, func(t *testing.T, files afero.Fs, dir string) {
		before, after := maps.Clone(first), maps.Clone(second)
		if !onDisk(files) { // afero's memory lets a file and a folder share a name
			delete(before, "a")
			delete(before, "b/c")
		}
		mustBuild(t, files, dir, before)
		own := tree{"CNAME": "example.com", ".git/refs/main": "abc", "stale/mine.txt": "mine"}
		put(t, files, dir, own)
		check(t, files.Mkdir(filepath.Join(dir, ".git", "tags"), 0o700))
		kept, long := filepath.Join(dir, "kept", "index.html"), time.Date(2020, 1, 2, 3, 4, 5, 0, time.UTC)
		check(t, files.Chtimes(kept, long, long))

		summary := mustBuild(t, files, dir, after)
		expect(t, files, dir, after, own, tree{".git/tags/": ""})
		if want := (Summary{Files: 5, Pages: 3, Bytes: 23, Changed: 4, Removed: len(before) - 2}); summary != want {
			t.Errorf("got %+v, want %+v", summary, want)
		}
		if info, _ := files.Stat(kept); !info.ModTime().Equal(long) {
			t.Errorf("an unchanged file has the time %v", info.ModTime())
		}
		if info, _ := files.Stat(filepath.Join(dir, ".git", "tags")); runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
			t.Errorf("the user's folder has the mode %v", info.Mode())
		}
		if summary := mustBuild(t, files, dir, after); summary.Changed+summary.Removed != 0 {
			t.Errorf("the same site again: %+v", summary)
		}
	})
}

func TestAbortedAndKilledBuildsLeaveTheLastSite(t *testing.T) {
	everyWay(t, func(t *testing.T, files afero.Fs, dir string) {
		last, next := tree{"index.html": "one", "old/index.html": "x"}, tree{"index.html": "two"}
		mustBuild(t, files, dir, last)
		output, err := stageSite(files, dir, next)
		check(t, err)
		output.Abort()
		expect(t, files, dir, last)

		output, err = stageSite(files, dir, tree{"index.html": "killed", "killed.html": "x"})
		check(t, err)
		output.unlock()
		mustBuild(t, files, dir, next)
		expect(t, files, dir, next)
	})
}

// dying fails every change after some, as if the program had been killed there.
type dying struct {
	afero.Fs
	changes int
}

func (d *dying) change(do func() error) error {
	if d.changes--; d.changes < 0 {
		return errors.New("killed")
	}
	return do()
}

func (d *dying) Rename(from, to string) error {
	return d.change(func() error { return d.Fs.Rename(from, to) })
}

func (d *dying) Remove(name string) error { return d.change(func() error { return d.Fs.Remove(name) }) }

func TestTheNextBuildFinishesAKilledCommit(t *testing.T) {
	disk, third := afero.NewOsFs(), tree{"index.html": "three"}
	for changes, done := 0, false; !done; changes++ {
		dir := t.TempDir()
		mustBuild(t, disk, dir, first)
		_, err := build(&dying{disk, changes}, dir, second)
		done = err == nil
		mustBuild(t, disk, dir, third)
		got := contents(t, disk, dir)
		maps.DeleteFunc(got, func(name, _ string) bool { return strings.HasSuffix(name, "/") })
		if diff := cmp.Diff(third, got); diff != "" {
			t.Fatalf("killed after %d changes: -want +got:\n%s", changes, diff)
		}
	}
}

func TestTheUsersFilesAreNeverReplacedOrRemoved(t *testing.T) {
	everyWay(t, func(t *testing.T, files afero.Fs, dir string) {
		mustBuild(t, files, dir, tree{"CNAME": "ours", "index.html": "one"})
		own := tree{"CNAME": "changed by the user", "mine.html": "mine", "folder/mine": "mine"}
		put(t, files, dir, own)
		for _, name := range []string{"mine.html", "mine.html/index.html", "folder"} {
			if _, err := build(files, dir, tree{name: "ours"}); err == nil || !strings.Contains(err.Error(), "[foreign-file]") {
				t.Errorf("%s: got %v", name, err)
			}
		}
		mustBuild(t, files, dir, tree{"index.html": "two"})
		expect(t, files, dir, own, tree{"index.html": "two"})
	})
}

func TestLinks(t *testing.T) {
	disk := afero.NewOsFs()
	t.Chdir(t.TempDir())
	check(t, os.Symlink("real", "public"))
	mustBuild(t, disk, "public", tree{"index.html": "one", "moved/index.html": "x"})
	check(t, os.Rename("real/moved", "outside"))
	check(t, os.Symlink("../outside", "real/moved"))
	if _, err := build(disk, "public", tree{"moved/index.html": "y"}); err == nil {
		t.Error("wrote through a link")
	}
	mustBuild(t, disk, "public", tree{"index.html": "two"})
	check(t, os.Remove(filepath.Join("real", config.RecordName)))
	expect(t, disk, ".", tree{"public": "link", "real/index.html": "two", "real/moved": "link", "outside/index.html": "x"})

	cfg := config.Default()
	cfg.Sources = []string{"public/index.html"}
	if _, err := Open(disk, "real", cfg); err == nil {
		t.Error("accepted a folder that holds a source behind a link")
	}
}

func TestRefusedPlaces(t *testing.T) {
	t.Chdir(t.TempDir())
	disk := afero.NewOsFs()
	put(t, disk, ".", tree{"site/annals.toml": "", "notes/1.0.md": "", "file": "", "bare/HEAD": "", "bare/objects/a": "", "bare/refs/a": ""})
	cfg := &config.Config{File: "site/annals.toml", Dir: "site", Sources: []string{"notes"}}
	for dir, want := range map[string]string{
		".": "holds notes", "notes/": "holds notes", "site": "holds site/annals.toml", "..": "holds notes",
		"site/static/out": "lies in " + filepath.Join("site", "static"), "file": "it is a file",
		".git": "where git keeps", "site/.GIT/hooks": "where git keeps", "bare": "where git keeps", "bare/refs/x": "where git keeps",
	} {
		if _, err := Open(disk, dir, cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", dir, err, want)
		}
	}
	for _, name := range []string{"../x", "/x", "", config.RecordName, "a\nb"} {
		if _, err := build(disk, "public", tree{name: ""}); err == nil {
			t.Errorf("wrote %q", name)
		}
	}
	expect(t, disk, ".", tree{"site/annals.toml": "", "notes/1.0.md": "", "file": "", "bare/HEAD": "", "bare/objects/a": "", "bare/refs/a": ""})
}

func TestBuildsIntoOneFolderTakeTurns(t *testing.T) {
	disk, dir := afero.NewOsFs(), filepath.Join(t.TempDir(), "public")
	var group errgroup.Group
	for _, site := range []tree{first, second, first, second} {
		group.Go(func() error { _, err := build(disk, dir, site); return err })
	}
	check(t, group.Wait())
	if got := contents(t, disk, dir); !maps.Equal(got, first) && !maps.Equal(got, second) {
		t.Errorf("a mixture: %v", got)
	}
}

func BenchmarkBuild(b *testing.B) {
	site, page := tree{}, strings.Repeat("x", 6000)
	for i := range 19_000 {
		site[fmt.Sprintf("pr/%d/index.html", i)] = page
	}
	dir := b.TempDir()
	runs := 0
	b.Run("empty folder", func(b *testing.B) {
		for b.Loop() {
			runs++
			mustBuild(b, afero.NewOsFs(), filepath.Join(dir, fmt.Sprint(runs)), site)
		}
	})
	b.Run("one change", func(b *testing.B) {
		for b.Loop() {
			site["index.html"] += "x"
			mustBuild(b, afero.NewOsFs(), filepath.Join(dir, fmt.Sprint(runs)), site)
		}
	})
}

func TestALargeFileIsWrittenOnlyIfItChanged(t *testing.T) {
	files, dir := afero.NewOsFs(), filepath.Join(t.TempDir(), "public")
	for i, step := range []struct {
		letter  string
		changed int
	}{{"a", 1}, {"a", 0}, {"b", 1}} {
		text := strings.Repeat(step.letter, largestInMemory+1)
		output, err := stageSite(files, dir, tree{"index.html": fmt.Sprint(i)})
		check(t, err)
		check(t, output.Copy("archive/film.mp4", int64(len(text)), strings.NewReader(text)))
		summary, err := output.Commit()
		check(t, err)
		got, err := os.ReadFile(filepath.Join(dir, "archive", "film.mp4"))
		if err != nil || string(got) != text || summary.Changed != 1+step.changed || summary.Bytes != int64(1+len(text)) {
			t.Errorf("build %d gives %d bytes, %+v and %v", i, len(got), summary, err)
		}
	}
	if summary := mustBuild(t, files, dir, tree{"index.html": "2"}); summary.Removed != 1 {
		t.Errorf("without the file, a build gives %+v", summary)
	}
}
