package generator_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
)

// Every later annals must open these archives, so they are never made again. The .txt beside each has its notes.
func TestSnapshotsOfEveryFormatOpen(t *testing.T) {
	paths, err := filepath.Glob("testdata/snapshots/*.zip")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found no snapshot (%v)", err)
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			if _, err := generator.Verify(path); err != nil {
				t.Fatal(err)
			}
			project, err := generator.Load(t.Context(), generator.Options{Sources: []string{path}, Output: t.TempDir()})
			if err != nil {
				t.Fatal(err)
			}
			var got bytes.Buffer
			for _, release := range project.History().Releases {
				for _, note := range release.Notes {
					fmt.Fprintln(&got, release.Version, release.Date, note.Kinds, note.PRs, note.Authors, note.SIGs, note.ActionRequired, strconv.Quote(note.Text))
				}
			}
			want, err := os.ReadFile(strings.TrimSuffix(path, ".zip") + ".txt")
			if diff := cmp.Diff(string(want), got.String()); err != nil || diff != "" {
				t.Errorf("%v -want +got:\n%s", err, diff)
			}
			if _, err := project.Build(t.Context(), generator.BuildOptions{}); err != nil {
				t.Error(err)
			}
		})
	}
}

func BenchmarkSnapshotsOfASeries(b *testing.B) {
	project, err := generator.Load(b.Context(), generator.Options{Sources: []string{testkit.Corpus(b, "kubernetes/changelog/CHANGELOG-1.21.md")}})
	if err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		if _, err := project.SnapshotAll(b.Context(), generator.SnapshotOptions{Dir: b.TempDir()}); err != nil {
			b.Fatal(err)
		}
	}
}
