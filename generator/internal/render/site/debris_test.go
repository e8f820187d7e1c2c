package site

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

func TestDebrisFailsABuildInTests(t *testing.T) {
	for _, footer := range []string{
		`{{ T "annals_notes" (dict "Other" 2) }}`, `<a href="{{ "tel;x:1" }}">`, `{{ printf "%d" "two" }}`, `{{ T "annals_unheard_of" }}`,
	} {
		files := testkit.Files(t, "-- annals.toml --\n-- CHANGELOG.md --\n## 1.0.0\n- Brews.\n-- layouts/_partials/footer.html --\n"+footer)
		if _, err := build(files, config.Flags{}); err == nil || !strings.Contains(err.Error(), "has template debris") {
			t.Errorf("%s: %v", footer, err)
		}
	}
}

func TestANoteMayQuoteDebris(t *testing.T) {
	site := buildChangelog(t, "## 1.0.0\n- Stop printing `<no value>` and `%!s(MISSING)`.\n")
	if page := site.files["releases/1.0.0/index.html"]; !strings.Contains(page, "&lt;no value&gt;") {
		t.Errorf("the note lost its text:\n%s", page)
	}
}
