//go:build slow

package catalog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/analyze/evidence"
	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/notes"
)

// BenchmarkMatcherAgainstGit scores the joins by text on the changelogs that ANNALS_CLONES lists, each in a whole clone.
// The matcher sees only the texts. Git says which pairs of notes are the same work, and which are unrelated.
func BenchmarkMatcherAgainstGit(b *testing.B) {
	for _, path := range filepath.SplitList(os.Getenv("ANNALS_CLONES")) {
		b.Run(filepath.Base(filepath.Dir(path)), func(b *testing.B) {
			cfg := config.Default()
			cfg.Sources, cfg.GitEvidence = []string{path}, true
			read := source.NewLoader(afero.NewOsFs()).Load(b.Context(), cfg)
			if err := read.Diagnostics.Err(); err != nil {
				b.Fatal(err)
			}
			found, err := new(evidence.Finder).Find(b.Context(), read.Tagged)
			if err != nil {
				b.Fatal(err)
			}
			truth := New(read.History, cfg)
			truth.Consult(found)
			var s matcherScore
			for b.Loop() {
				s = score(truth, found)
			}
			b.ReportMetric(float64(s.joined), "joined-by-text")
			b.ReportMetric(float64(s.confirmed), "confirmed")
			b.ReportMetric(float64(s.refuted), "refuted")
			b.ReportMetric(float64(s.same), "joined-by-git")
		})
	}
}

type matcherScore struct{ joined, confirmed, refuted, same int }

// score counts pairs of notes in neighbouring series, where neither release contains the other.
func score(truth *Catalog, found *evidence.Evidence) (s matcherScore) {
	blind := New(textsOnly(truth), withStarts(truth))
	for _, a := range truth.Entries {
		work := found.Work(a.Note)
		if work == "" || a.Release.Series == nil || a.Release.Series == a.Release.Owner.Series[0] {
			continue
		}
		for _, release := range truth.Releases[a.Release.Series.Releases[0].Index-1].Series.Releases {
			for _, b := range release.Entries {
				other := found.Work(b.Note)
				if other == "" || !truth.parallel(a.Release, release) {
					continue
				}
				isJoined := blind.ChangeOf(blind.Entries[a.Index]) == blind.ChangeOf(blind.Entries[b.Index])
				if isJoined || work == other {
					s.count(isJoined, work == other, isJoined && found.Unrelated(a.Note, b.Note))
				}
			}
		}
	}
	return s
}

func (s *matcherScore) count(isJoined, isSame, isRefuted bool) {
	for counter, holds := range map[*int]bool{&s.joined: isJoined, &s.same: isSame, &s.confirmed: isJoined && isSame, &s.refuted: isRefuted} {
		if holds {
			*counter++
		}
	}
}

func textsOnly(c *Catalog) *notes.History {
	history := &notes.History{}
	for _, release := range c.Releases {
		bare := *release.Release
		bare.Notes = nil
		for _, note := range release.Notes {
			bare.Notes = append(bare.Notes, &notes.Note{Text: note.Text})
		}
		history.Releases = append(history.Releases, &bare)
	}
	return history
}

// withStarts configures the lineage that was inferred with the numbers.
func withStarts(c *Catalog) *config.Config {
	cfg := config.Default()
	cfg.Lineage = map[string]string{}
	for _, product := range c.Products {
		for _, series := range product.Series {
			if from := c.Start(series).From; from != nil {
				cfg.Lineage[strings.TrimPrefix(product.Name+"@"+series.Name, "@")] = from.Version
			}
		}
	}
	return cfg
}
