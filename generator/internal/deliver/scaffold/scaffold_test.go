package scaffold

import (
	"regexp"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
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
