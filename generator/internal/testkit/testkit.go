// Package testkit is what the tests of several packages share: the corpus, txtar cases and their expected output.
package testkit

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"
	"golang.org/x/tools/txtar"
)

// Missing fails a test that lacks the corpus or a program. Only tests with the build tag "slow" may need one.
func Missing(tb testing.TB, message string) {
	tb.Helper()
	tb.Fatal(message + "\n.ci/run installs the programs that the slow tests need.")
}

// Root is the project's top folder.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..", "..")
}

// Corpus returns the path of a folder or file of the corpus of real release notes.
func Corpus(tb testing.TB, name string) string {
	tb.Helper()
	root := os.Getenv("ANNALS_CORPUS")
	if root == "" {
		root = filepath.Join("..", "shared", "corpus")
	}
	if !filepath.IsAbs(root) {
		root = filepath.Join(Root(), root)
	}
	path := filepath.Join(root, filepath.FromSlash(name))
	if _, err := os.Stat(path); err != nil {
		Missing(tb, "the corpus has no "+name+": set ANNALS_CORPUS to its folder")
	}
	return path
}

// Updating reports whether ANNALS_UPDATE asks for expected output to be rewritten.
func Updating() bool { return os.Getenv("ANNALS_UPDATE") != "" }

// Cases runs a subtest for each txtar file that pattern matches. run gets the archive's files but "want",
// and returns what "want" must hold.
func Cases(t *testing.T, pattern string, run func(t *testing.T, files afero.Fs) string) {
	t.Helper()
	paths, err := filepath.Glob(pattern)
	if err != nil || len(paths) == 0 {
		t.Fatalf("no case matches %s (%v)", pattern, err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			path, _ := filepath.Abs(path) // the case may change the working folder
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := ""
			if i := slices.IndexFunc(archive.Files, func(f txtar.File) bool { return f.Name == "want" }); i >= 0 {
				want = string(archive.Files[i].Data)
				archive.Files = slices.Delete(archive.Files, i, i+1)
			}
			got := strings.TrimRight(run(t, load(t, archive)), "\n") + "\n"
			if Updating() {
				archive.Files = append(archive.Files, txtar.File{Name: "want", Data: []byte(got)})
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-want +got:\n%s", diff)
			}
		})
	}
}

// Calls returns each line of a case's file "flags", followed by what answer makes of that line as JSON.
// Without the file, fallback is the only line.
func Calls[T any](t *testing.T, files afero.Fs, fallback string, answer func(flags T) string) string {
	t.Helper()
	calls, err := afero.ReadFile(files, "flags")
	if err != nil {
		calls = []byte(fallback + "\n")
	} else if err := files.Remove("flags"); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	for call := range strings.Lines(string(calls)) {
		var flags T
		if err := json.Unmarshal([]byte(call), &flags); err != nil {
			t.Fatal(err)
		}
		out.WriteString("> " + call + answer(flags))
	}
	return out.String()
}

// Files returns the files of a txtar text, in memory.
func Files(tb testing.TB, text string) afero.Fs {
	tb.Helper()
	return load(tb, txtar.Parse([]byte(text)))
}

func load(tb testing.TB, archive *txtar.Archive) afero.Fs {
	tb.Helper()
	files := afero.NewMemMapFs()
	for _, file := range archive.Files {
		if err := afero.WriteFile(files, file.Name, file.Data, 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	return files
}
