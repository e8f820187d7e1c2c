package site

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

func TestAUsersFrameSeesEachPageAsItsOwn(t *testing.T) {
	site := mustBuild(t, testkit.Files(t, `-- annals.toml --
base_url = "https://example.com/notes/"
[docs]
dir = "docs"
-- CHANGELOG.md --
## 1.0.0
- Brews. (#7)
-- docs/index.md --
[Lid](lid.md)
-- docs/lid.md --
---
Owner: Ada
---
# The lid

It closes well.
-- content/about.md --
---
title: About
owner: Bo
---
Who we are.
-- layouts/baseof.html --
{{ .Store.Add "visits" 1 }}{{ $sheet := resources.FromString "own.css" "b{}" -}}
{{ (partial "annals/page.html" page).Title }}|{{ .Page.Title }}|{{ .Layout }}|{{ .Permalink }}|{{ .Store.Get "visits" }}|
{{- .Params.owner }}|{{ .WordCount }}|{{ .Content }}|{{ .RenderString "[a](https://example.org/)" }}|
{{- if eq .Layout "pr" }}{{ $sheet.RelPermalink }}{{ end }}
`), config.Flags{})
	const link = `<a href="https://example.org/">a</a>|`
	for name, want := range map[string]string{
		"releases/1.0.0/index.html": "1.0.0|1.0.0|release|https://example.com/notes/releases/1.0.0/|1||0||" + link,
		"docs/lid/index.html":       "The lid|The lid|doc|https://example.com/notes/docs/lid/|1|Ada|3|<p>It closes well.</p>|" + link,
		"about/index.html":          "About|About|doc|https://example.com/notes/about/|1|Bo|3|<p>Who we are.</p>|" + link,
		"own.css":                   "b{}",
	} {
		if got := strings.ReplaceAll(site.files[name], "\n", ""); got != want {
			t.Errorf("%s:\ngot  %s\nwant %s", name, got, want)
		}
	}
	if data, found, err := site.File(t.Context(), "own.css"); string(data) != "b{}" || !found || err != nil {
		t.Errorf("the preview gives own.css as %q, %v, %v", data, found, err)
	}
}
