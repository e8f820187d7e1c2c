//go:build slow

package generator_test

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/annals/annals/generator"
)

// BenchmarkRealUpgrades scores the gate on testdata/upgrades.tsv. ANNALS_UPGRADES is a folder with a clone of each
// project, named as OWNER+NAME. Each row has a line that the upgrade breaks, and one that goes on working.
func BenchmarkRealUpgrades(b *testing.B) {
	data, err := os.ReadFile("testdata/upgrades.tsv")
	clones := os.Getenv("ANNALS_UPGRADES")
	if err != nil || clones == "" {
		b.Fatal("set ANNALS_UPGRADES to the folder of the clones", err)
	}
	for _, half := range []string{"tune", "held"} {
		b.Run(half, func(b *testing.B) {
			var score map[string]float64
			for b.Loop() {
				score = map[string]float64{"breaks-passed": 0, "working-removed": 0}
				for line := range strings.Lines(string(data)) {
					if row := strings.Split(strings.TrimSpace(line), "\t"); row[0] == half {
						b.Chdir(filepath.Join(clones, strings.ReplaceAll(row[1], "/", "+")))
						score["breaks-"+answerFor(b, row, row[6])]++
						score["working-"+answerFor(b, row, row[7])]++
					}
				}
			}
			for unit, count := range score {
				b.ReportMetric(count, unit)
			}
		})
	}
}

// answerFor returns what the gate says of one line. Its file is named for the project, in the place of an import.
func answerFor(b *testing.B, row []string, line string) string {
	b.Helper()
	file := filepath.Join(b.TempDir(), path.Base(row[1])+"."+row[5])
	project, err := generator.Load(b.Context(), generator.Options{Sources: row[2:3]})
	if err := errors.Join(err, os.WriteFile(file, []byte(line+"\n"), 0o600)); err != nil {
		b.Fatal(err)
	}
	plan, err := project.Plan(b.Context(), row[3], row[4], generator.PlanOptions{Uses: []string{file}})
	if err != nil {
		b.Fatal(err)
	}
	verdict, err := plan.Verdict([]string{"removal"}, nil)
	if err != nil {
		b.Fatal(err)
	}
	switch {
	case len(verdict.Failed) > 0:
		return "removed"
	case slices.ContainsFunc(verdict.Unchecked, func(d generator.Diagnostic) bool { return d.Line > 0 }):
		return "unchecked-at-line"
	case len(verdict.Unchecked) > 0:
		return "unchecked-elsewhere"
	}
	return "passed"
}
