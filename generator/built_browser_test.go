//go:build slow

package generator_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

// serveWithHeaders serves public/ under root with the headers that its _headers asks for, and returns the home page's URL.
func serveWithHeaders(t *testing.T, root string) string {
	rules := string(must(os.ReadFile("public/_headers"))(t))
	files := http.StripPrefix(strings.TrimSuffix(root, "/"), http.FileServer(http.Dir("public")))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		applies := false
		for line := range strings.Lines(rules) {
			if name, value, isHeader := strings.Cut(strings.TrimSpace(line), ": "); !isHeader {
				prefix, isPattern := strings.CutSuffix(name, "*")
				applies = r.URL.Path == name || isPattern && strings.HasPrefix(r.URL.Path, prefix)
			} else if applies {
				w.Header().Add(name, value)
			}
		}
		files.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	return server.URL + root
}

func TestReaderMovesBetweenBuiltVersions(t *testing.T) {
	for root, path := range map[string]string{"/": "", "/sub/path/": "docs/"} {
		t.Run(root, func(t *testing.T) {
			tab := browsertest.Open(t)
			must(builtProject(t, root, fmt.Sprintf("path = %q\n", "/"+path)).Build(t.Context(), generator.BuildOptions{}))(t)
			home := serveWithHeaders(t, root)
			const panel = `document.getElementById("annals")?.shadowRoot`
			at := func(place, version, text string) {
				t.Helper()
				tab.Wait(fmt.Sprintf(`location.href == %q && window.manual == %q && %s?.textContent.includes(%q)`, home+place, version, panel, text))
			}
			click := func(selector string) {
				t.Helper()
				browsertest.Eval[bool](tab, fmt.Sprintf(`%s.querySelector(%q).click() ?? true`, panel, selector))
			}

			tab.Go(home + path + "boil.html#how")
			at(path+"boil.html#how", "next", "Version: Current")
			tab.Wait(`getComputedStyle(document.querySelector("h1")).color == "rgb(1, 2, 3)"`)
			click("summary")
			browsertest.AuditPart(t, tab, "#annals", browsertest.Screens[:2])
			tab.Resize(1280, 800)
			click(`li a[href*="v1.0"]`)
			at("v1.0/"+path+"boil.html#how", "1.0.1", "an old version")

			browsertest.Eval[bool](tab, panel+`.querySelector("input").focus() ?? true`)
			tab.Press("press\r")
			tab.Wait(fmt.Sprintf(`[...document.querySelectorAll("main .search-result")].map(a => a.href).join() == %q`, home+"v1.0/"+path+"boil.html#how"))
			tab.Click("main .search-result")
			at("v1.0/"+path+"boil.html#how", "1.0.1", "an old version")
			click(".banner a")
			at(path+"boil.html#how", "next", "Version: Current")

			// A single-page app moves on without loading a page.
			browsertest.Eval[bool](tab, `history.pushState({}, "", "timer.html"), document.querySelector("h1").append("!") ?? true`)
			at(path+"timer.html", "next", "Not in this version")
			click(".tools > a")
			tab.Wait(fmt.Sprintf(`location.href == %q`, home+"releases/"))
		})
	}
}

func TestTheSectionSurvivesRedirectsAndVersions(t *testing.T) {
	tab := browsertest.Open(t)
	initMkDocs(t)
	must(buildWithSetting(t, "path = \"/\"\n# versions", "versions"))(t)
	home := browsertest.Serve(t, "/", http.Dir("public"))
	at := func(place string) {
		t.Helper()
		tab.Wait(fmt.Sprintf(`location.href == %q && document.readyState == "complete"`, home+place))
	}
	tab.Go(home + "docs/")
	browsertest.Eval[string](tab, fmt.Sprintf(`location.href = %q`, home+"Boil/#cafe-mode"))
	at("docs/Boil/#cafe-mode")
	tab.Click(".doc-versions summary")
	tab.Click(`.doc-versions a[href*="v1.0"]`)
	at("v1.0/docs/Boil/#cafe-mode")
	tab.Click(".banner a")
	at("docs/Boil/#cafe-mode")
}

func TestMaterialPagesInBothModes(t *testing.T) {
	for _, name := range []string{"blocks", "inline"} {
		t.Run(name, func(t *testing.T) {
			tab, fixture := browsertest.Open(t), must(txtar.ParseFile("testdata/material/"+name+".txtar"))(t)
			t.Chdir(t.TempDir())
			must(0, os.CopyFS(".", must(txtar.FS(fixture))(t)))(t)
			saveFile(t, "docs/modes.md", "# Modes\n\n![light](lid.svg#only-light) ![dark](lid.svg#only-dark)\n")
			must(configured(t, "[docs]\ndir = \"docs\"\npath = \"/\"\n").Build(t.Context(), generator.BuildOptions{}))(t)
			home := browsertest.Serve(t, "/", http.Dir("public"))
			tab.Go(home)
			browsertest.Audit(t, tab, browsertest.Screens[:2])
			tab.Go(home + "modes/")
			for _, mode := range []string{"light", "dark"} {
				tab.PreferScheme(mode)
				tab.Wait(fmt.Sprintf(`[...document.images].filter(image => image.checkVisibility()).map(image => image.alt).join() == %q`, mode))
			}
		})
	}
}
