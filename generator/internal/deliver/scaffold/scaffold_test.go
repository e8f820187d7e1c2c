package scaffold

import (
	"regexp"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/gittest"
)

func TestEveryExampleIsValid(t *testing.T) {
	files := testkit.Files(t, "-- CHANGELOG.md --\n# The \"Widget\" \\ kit\n## 1.0.0\n-- cli/CHANGELOG.md --\n")
	if _, _, err := Write(t.Context(), files, "", ""); err != nil {
		t.Fatal(err)
	}
	text, _ := afero.ReadFile(files, config.FileName)
	text = regexp.MustCompile(`(?m)^# (\[|\S+ = )`).ReplaceAll(text, []byte("$1"))
	if err := afero.WriteFile(files, config.FileName, text, 0o644); err != nil {
		t.Fatal(err)
	}
	cfg, err := config.Load(files, config.Flags{})
	if err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	if cfg.Title != `The "Widget" \ kit` || len(cfg.Products) != 1 || cfg.Dates["1.0.0"] == "" {
		t.Errorf("got %+v", cfg)
	}
}

func TestEvidenceIsTurnedOnWhereThereAreReleaseBranches(t *testing.T) {
	const patched = "-- history --\ncommit start\n  Start\ntag v1.0.0\ncommit patch\n  Patch\ntag v1.0.1\n"
	for name, c := range map[string]struct {
		history, branch string
		want            bool
	}{
		"one line":           {patched + "commit next\n  Next\ntag v1.1.0\n", "release-1.1.0", false},
		"a tag off the line": {patched + "commit next on start\n  Next\ntag v1.1.0\n", "topic", true},
		"a series' branch":   {patched, "release/1.0.x", true},
	} {
		t.Run(name, func(t *testing.T) {
			gittest.Build(t, testkit.Files(t, c.history)).Git("branch", c.branch)
			files := afero.NewOsFs()
			if _, remarks, err := Write(t.Context(), files, "", ""); err != nil || len(remarks) > 0 {
				t.Fatal(err, remarks)
			}
			cfg, err := config.Load(files, config.Flags{})
			if err != nil || cfg.GitEvidence != c.want {
				t.Errorf("git_evidence should be %v: %v", c.want, err)
			}
		})
	}
}
