//go:build slow

package search

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestQueries(t *testing.T) {
	testkit.Cases(t, "testdata/queries/*.txtar", func(t *testing.T, files afero.Fs) string {
		in := load(t, files)
		long := strings.Repeat("Other words come first. ", 20) + "Then install it. " + strings.Repeat("More words follow. ", 20)
		in.Docs = []Doc{{Title: "Installing", Path: "docs/start/", Anchor: "installing", Text: long}}
		b := open(t, serve(t, siteFiles(t, in)).url+"index.html")
		queries, err := afero.ReadFile(files, "queries")
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		for query := range strings.Lines(string(queries)) {
			out.WriteString(query)
			for _, line := range browsertest.Eval[[]string](b, "shown("+toJSON(t, query)+")") {
				fmt.Fprintln(&out, " ", line)
			}
		}
		return out.String()
	})
}

// manyNotes has the notes "WORD number 1" to "WORD number 35", with the PRs 1 to 35.
func manyNotes(t *testing.T, word string) map[urls.Path][]byte {
	t.Helper()
	text := "-- CHANGELOG.md --\n## 1.0.0\n"
	for i := 1; i <= 35; i++ {
		text += fmt.Sprintf("- %s number %d ([#%[2]d](https://github.com/example/app/pull/%[2]d))\n", word, i)
	}
	return siteFiles(t, load(t, testkit.Files(t, text)))
}

const (
	field    = `document.querySelector("input")`
	isOpen   = field + `.ariaExpanded === "true"`
	selected = `document.getElementById(` + field + `.getAttribute("aria-activedescendant"))?.textContent`
)

func TestDropdown(t *testing.T) {
	h := serve(t, manyNotes(t, "Heron"))
	b := open(t, h.url+"index.html")
	b.Click("input")
	if h.sent() > 0 {
		t.Error("the index was loaded before any typing")
	}
	b.Press("hero")
	b.Wait(isOpen + ` && document.querySelector("[role=status]").textContent === "35 results"`)
	b.Press(kb.ArrowUp)
	b.Wait(selected + ` === "See all 35 results"`)
	b.Press(kb.Escape)
	b.Wait(`!(` + isOpen + `) && ` + field + `.value === "hero"`)
	b.Press(kb.ArrowDown)
	b.Wait(isOpen)
	b.Press(kb.ArrowDown + kb.ArrowDown)
	b.Wait(selected + `.startsWith("Heron number 2 ")`)
	b.Press(kb.Enter)
	b.Wait(`location.pathname === "/notes/releases/1.0.0/index.html" && location.hash.endsWith("pr2")`)

	for typed, want := range map[string]string{"#7": "pr/7/index.html", "v1.0.0": "releases/1.0.0/index.html", "a&b": "search/index.html?q=a%26b"} {
		b.Go(h.url + "index.html")
		b.Click("input")
		b.Press(typed + kb.Enter)
		b.Wait("location.href === " + toJSON(t, h.url+want))
	}
}

func TestSearchPageFromFiles(t *testing.T) {
	dir := t.TempDir()
	for name, data := range manyNotes(t, "Heron") {
		file := filepath.Join(dir, string(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, data, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	const count = `document.querySelectorAll("#search-results li").length`
	b := open(t, "file://"+filepath.ToSlash(dir)+"/search/index.html?q=heron")
	b.Wait(count + " === 10")
	b.Click(".search-more")
	b.Wait(count + ` === 30 && document.activeElement.textContent.startsWith("Heron number 11 ")`)
	b.Click(".search-more")
	b.Wait(count + ` === 35 && document.querySelector(".search-more").hidden`)
	b.Click("input")
	b.Press(kb.End + " 17")
	b.Wait(count + ` === 1 && location.search === "?q=heron%2017"`)
}

func TestEnterOnTheSearchPageOpensANamedPage(t *testing.T) {
	h := serve(t, siteFiles(t, load(t, testkit.Files(t, `-- CHANGELOG.md --
## @scope/package@1.2.0
- Brews ([#7](https://github.com/example/app/pull/7))
## @scope/other@1.2.0
- Pours
`))))
	b := browsertest.Open(t)
	for typed, want := range map[string]string{"PR 7": "pr/7/", "@scope/package@1.2.0": "scope-package/releases/1.2.0/"} {
		b.Go(h.url + "search/index.html")
		b.Click("input")
		b.Press(typed + kb.Enter)
		b.Wait("location.href === " + toJSON(t, h.url+want+"index.html"))
	}
	b.Go(h.url + "search/index.html")
	b.Click("input")
	b.Press("brews <2 @every" + kb.Enter)
	b.Wait(`document.querySelector("[role=status]").textContent.endsWith("has some. Filters: <2 Taken as words: @every")`)
}

func TestSearchSaysThatItLoadsAndWhatItCorrected(t *testing.T) {
	const status = `document.querySelector("[role=status]").textContent`
	for _, page := range []string{"index.html", "search/index.html"} {
		h := serve(t, manyNotes(t, "Heron"))
		release := h.holdIndex(t)
		b := browsertest.Open(t)
		// Go would wait for the index, which the search page asks for at once.
		browsertest.Eval[any](b, "location.href = "+toJSON(t, h.url+page))
		b.Wait(field + `.autocapitalize === "off" || ` + field + `.autocapitalize === "none"`)
		b.Click("input")
		b.Press("hreon 7")
		b.Wait(status + ` === "Loading…" && document.querySelector(".search-summary").checkVisibility()`)
		release()
		b.Wait(status + ` === "1 result Corrected to: heron"`)
	}
}

func TestCachedIndexOfAnOlderBuild(t *testing.T) {
	h := serve(t, manyNotes(t, "Heron"))
	b := open(t, h.url+"index.html")
	if got := browsertest.Eval[[]string](b, `shown("plover 3 kind:none")`); len(got) != 0 {
		t.Fatal(got)
	}
	// The page now holds the old table but no document.
	h.deploy(manyNotes(t, "Plover"))
	if got := browsertest.Eval[[]string](b, `shown("number 3")`); len(got) != 1 || !strings.HasPrefix(got[0], "Plover") {
		t.Errorf("after a new build: %q", got)
	}
	h.deploy(map[urls.Path][]byte{"index.html": []byte(homePage), "assets/main.js": bundle(t, "testdata/probe.ts")})
	b.Go(h.url + "index.html")
	b.Click("input")
	b.Press("heron")
	b.Wait(`document.querySelector(".search-summary").textContent.includes("could not be loaded")`)
	for _, message := range b.Errors() {
		if !strings.Contains(message, string(urls.SearchData)) {
			t.Error(message)
		}
	}
}

func TestBothTokenizersAgree(t *testing.T) {
	var texts []string
	for text := range tokenCases {
		texts = append(texts, text)
	}
	for i, in := 0, loadKubernetes(t); i < len(in.Catalog.Entries); i += 10 {
		texts = append(texts, in.Plain(in.Catalog.Entries[i]))
	}
	b := open(t, serve(t, manyNotes(t, "Heron")).url+"index.html")
	for i, got := range browsertest.Eval[[][]string](b, toJSON(t, texts)+".map(terms)") {
		got = slices.DeleteFunc(got, func(term string) bool { return len([]rune(term)) > longestTerm })
		slices.Sort(got)
		if want := slices.Compact(slices.Sorted(slices.Values(terms(texts[i])))); !slices.Equal(got, want) {
			t.Errorf("%s\nTypeScript: %q\nGo:         %q", texts[i], got, want)
		}
	}
}

func TestScriptIsSmall(t *testing.T) {
	size := browsertest.GzippedSize(bundle(t, filepath.Join(themeFolder, "assets", "ts", "search.ts")))
	t.Logf("%d bytes, gzipped", size)
	if size > 8000 {
		t.Errorf("the script and its strings take %d bytes, gzipped", size)
	}
}
