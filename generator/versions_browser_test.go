//go:build slow

package generator_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestReaderMovesBetweenVersions(t *testing.T) {
	for _, root := range []string{"/", "/sub/path/"} {
		t.Run(root, func(t *testing.T) {
			tab := browsertest.Open(t)
			project := taggedProject(t, fmt.Sprintf("base_url = %q\n%s", root, threeSeries))
			must(project.Build(t.Context(), generator.BuildOptions{}))(t)
			followLinks(t, "public", root)
			home := browsertest.Serve(t, root, http.Dir("public"))
			at := func(place, text string) {
				t.Helper()
				tab.Wait(fmt.Sprintf(`location.href.startsWith(%q) && document.readyState == "complete" && document.body.innerText.includes(%q)`, home+place, text))
			}
			audit := func() { t.Helper(); browsertest.Audit(t, tab, browsertest.Screens[:2]); tab.Resize(1280, 800) }

			tab.Go(home + "docs/boil/")
			tab.Click(`label[for="__tabbed_1_2"]`)
			at("docs/boil/", "by voice")
			tab.Click(".doc-versions summary")
			audit()
			tab.Click(`.doc-versions a[href*="v1.1"]`)
			at("v1.1/docs/boil/", "with the lever")

			// Each version finds its own page of those with the word, and all find the note.
			const found = `[...new Set([...document.querySelectorAll("%s .search-result")].map(a => a.pathname))].sort().join() == %q`
			tab.Click("#search-input")
			tab.Press("boiling")
			tab.Wait(fmt.Sprintf(found, ".site-header", root+"releases/1.0.0/,"+root+"v1.1/docs/boil/"))
			tab.Press("\r")
			at("v1.1/search/?q=boiling", "Search in 1.1")
			tab.Wait(fmt.Sprintf(found, "main", root+"releases/1.0.0/,"+root+"v1.1/docs/boil/"))
			tab.Click(`main .search-result[href*="docs"]`)
			at("v1.1/docs/boil/", "an old version")
			audit()
			tab.Click(".banner a")
			at("docs/boil/", "Current")
			tab.Wait(`document.querySelector(".doc-versions summary").textContent == "Version: Current"`)
			tab.Click("#search-input")
			tab.Press("boiling")
			tab.Wait(fmt.Sprintf(found, ".site-header", root+"docs/boil/,"+root+"releases/1.0.0/"))

			tab.Go(home + "v1.1/docs/timer/")
			tab.Click(".doc-versions summary")
			at("v1.1/docs/timer/", "Not in this version. Nearest: Kettle")

			dir, _ := unpackedSnapshot(t, project, "1.0.0")
			home = (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/"}).String()
			tab.Go(home + "index.html")
			tab.Click(`.menu a[href$="docs/index.html"]`)
			at("docs/index.html", "Kettle")
			tab.Wait(`document.images.length == 3 && [...document.images].every(image => image.naturalWidth > 0)`)
			tab.Click("#search-input")
			tab.Press("lever")
			tab.Click(".search-result")
			at("docs/boil/index.html", "with the lever.")
			audit()
		})
	}
}

func TestUpgradeListsThePagesThatChange(t *testing.T) {
	tab := browsertest.Open(t)
	must(taggedProject(t, threeSeries).Build(t.Context(), generator.BuildOptions{}))(t)
	home := browsertest.Serve(t, "/", http.Dir("public"))
	for page, want := range map[string]string{
		"upgrade/1.0/1.1/":             "Added pages 2 /v1.1/docs/broken/ /v1.1/docs/timer/ Changed pages 1 /v1.1/about/",
		"upgrade/?from=1.0.1&to=1.1.0": "Added pages 2 /v1.1/docs/broken/ /v1.1/docs/timer/ Changed pages 1 /v1.1/about/",
		"upgrade/?from=1.0.0&to=2.0.0": "Added pages 1 /v2.0/docs/timer/ " +
			"Changed pages 4 /v2.0/about/ /v2.0/docs/ /v2.0/docs/boil/ /v2.0/docs/care/descale/ Removed pages 1 /v1.0/docs/whistle/",
	} {
		tab.Go(home + page)
		tab.Wait(`document.querySelector("#manual a")`)
		got := browsertest.Eval[string](tab, `[...document.querySelectorAll("#manual :is(h3, a)")].map(e => e.pathname ?? e.textContent).join(" ")`)
		if got != want {
			t.Errorf("%s lists %q, want %q", page, got, want)
		}
	}
}
