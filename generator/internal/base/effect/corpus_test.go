//go:build slow

package effect_test

import (
	"cmp"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/effect"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/notes"
)

// notesByPlace reads the project that a file of the corpus belongs to, and adds its notes as "file<tab>line".
func notesByPlace(t *testing.T, file string, into map[string]*notes.Note) {
	t.Helper()
	parts := strings.Split(file, "/")
	project := path.Join(parts[:2]...)
	if _, read := into[project]; read {
		return
	}
	into[project] = nil
	cfg := config.Default()
	cfg.Sources, cfg.GitTags = []string{testkit.Corpus(t, project)}, false
	for _, release := range source.NewLoader(afero.NewOsFs()).Load(t.Context(), cfg).History.Releases {
		for _, note := range release.Notes {
			into[fmt.Sprintf("%s/%s\t%d", project, note.Source.File, note.Source.Line)] = note
		}
	}
}

// Each file is a random sample of 300 notes of twelve projects, model-labelled. The rules were tuned on the first two.
func TestLabelledSamples(t *testing.T) {
	samples, err := filepath.Glob("testdata/sample-*.tsv")
	if err != nil || len(samples) == 0 {
		t.Fatalf("there is no sample (%v)", err)
	}
	places := map[string]*notes.Note{}
	for _, sample := range samples {
		data, err := os.ReadFile(sample)
		if err != nil {
			t.Fatal(err)
		}
		var labelled, shown, right int
		for line := range strings.Lines(string(data)) {
			fields := strings.Fields(line)
			notesByPlace(t, fields[0], places)
			note, want := places[fields[0]+"\t"+fields[1]], fields[2]
			if note == nil {
				t.Errorf("%s has no note on line %s", fields[0], fields[1])
				continue
			}
			got := cmp.Or(effect.Of(note).String(), "none")
			if want != "none" {
				labelled++
			}
			if got != "none" {
				shown++
			}
			if got != "none" && got == want {
				right++
			}
		}
		t.Logf("%s: %d of %d are found, and %d of the %d shown are right", sample, right, labelled, right, shown)
		if right*10 < labelled*9 || right*10 < shown*9 {
			t.Errorf("%s: less than 90%% is found or right", sample)
		}
	}
}
