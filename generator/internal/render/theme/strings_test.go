package theme

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/diag"
	"github.com/annals/annals/generator/internal/testkit"
)

func loadThemed(t *testing.T, language, archive string) (*Theme, error) {
	t.Helper()
	cfg := config.Default()
	cfg.File, cfg.Language, cfg.Theme.Name = config.FileName, language, "mine"
	return Load(testkit.Files(t, archive+"-- themes/mine/static/a.txt --\n"), cfg)
}

func TestKeyDefinedTwiceInOneFolderIsAnError(t *testing.T) {
	_, err := loadThemed(t, "de", `-- themes/mine/i18n/de/a.toml --
annals_notes = "Notizen"
-- themes/mine/i18n/de/b.toml --
annals_notes_more = "x"
[annals_notes]
other = "Hinweise"
`)
	if err == nil {
		t.Fatal("got no error")
	}
	got := diag.First(err)
	if !strings.HasSuffix(got.File, "b.toml") || got.Line != 2 || got.Message != "annals_notes is already defined in a.toml" {
		t.Errorf("got %+v", got)
	}
}

func TestLaterThemeOrLanguageOverridesAKey(t *testing.T) {
	const own = "annals_search = 'own'\n"
	const other = "annals_search = 'other'\n"
	for name, archive := range map[string]string{
		"a file that sorts before the built-in one": "-- themes/default/i18n/en/a.toml --\n" + own,
		"a file with a built-in one's name":         "-- themes/default/i18n/en/pages.toml --\n" + own,
		"the named theme":                           "-- themes/default/i18n/en.toml --\n" + other + "-- themes/mine/i18n/en/a.toml --\n" + own,
		"the site's language":                       "-- themes/mine/i18n/en/a.toml --\n" + other + "-- themes/mine/i18n/de/a.toml --\n" + own,
		"the language's single file":                "-- themes/mine/i18n/de/a.toml --\n" + other + "-- themes/mine/i18n/de.toml --\n" + own,
	} {
		theme, err := loadThemed(t, "de", archive)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := theme.Strings.Text("search") + " " + theme.Strings.Text("releases"); got != "own Releases" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}
