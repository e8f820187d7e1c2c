//go:build slow

package site

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestSearchControlsAndTheQueryFollowEachOther(t *testing.T) {
	site := buildChangelog(t, `## 1.1.0
### Added
- Heron flies (#3) [SIG Node]
### Fixed
- Heron lands (#2) [SIG API Machinery]
## 1.0.0
### Fixed
- Heron swims (#1) [SIG API Machinery]
`)
	tab := browsertest.Open(t)
	tab.Go(browsertest.Serve(t, "/", site.fileSystem()) + "search/?q=heron+version:1.1")
	const (
		field = `document.querySelector("#search-page input")`
		state = `[...document.querySelectorAll(".search-controls select")].map(s => s.selectedOptions[0].text) + ": " +
			[...document.querySelectorAll(".search-text")].map(e => e.textContent.trim()).sort()`
	)
	tab.Wait(state + ` === "All SIGs,All kinds,1.1: Heron flies,Heron lands"`)
	browsertest.Audit(t, tab, browsertest.Screens[:2])
	tab.Choose("sig", "api-machinery")
	tab.Wait(state + ` === "API Machinery,All kinds,1.1: Heron lands" && ` + field + `.value === "heron version:1.1 sig:api-machinery"`)
	tab.Choose("version", "")
	tab.Wait(state + ` === "API Machinery,All kinds,All versions: Heron lands,Heron swims"`)
	tab.Wait(`location.search === "?q=heron%20sig%3Aapi-machinery"`)
	browsertest.Eval[any](tab, field+".focus(), "+field+".select()")
	tab.Press("kind:feature")
	tab.Wait(state + ` === "All SIGs,Feature,All versions: Heron flies"`)
}

func TestSearchLeadsToAScopedPackage(t *testing.T) {
	site := buildChangelog(t, `## @kettle/cli@1.1.0
- Uses @kettle/git for tags
## @kettle/git@1.0.0
- Reads tags
`)
	tab := browsertest.Open(t)
	tab.Go(browsertest.Serve(t, "/", site.fileSystem()) + "search/")
	tab.Click("#search-page input")
	tab.Press("@kettle/git" + kb.Enter)
	tab.Wait(`location.pathname === "/kettle-git/"`)
}

func TestATermsPageAndTheSearchCountAlike(t *testing.T) {
	site := history(t, "/")
	tab := browsertest.Open(t)
	root := browsertest.Serve(t, "/", site.fileSystem())
	for term, want := range map[string]string{"kind/security": "62", "sig/node": "", "author/dashpole": ""} {
		tab.Go(root + term + "/")
		onPage := browsertest.Eval[string](tab, `document.querySelector("main").innerText.match(/([\d,]+) changes/)[1].replace(",", "")`)
		if want != "" && onPage != want {
			t.Errorf("/%s/ counts %s changes, want %s", term, onPage, want)
		}
		tab.Go(root + "search/?q=" + strings.Replace(term, "/", ":", 1))
		tab.Wait(`document.querySelector("main").innerText.replaceAll(",", "").match(/(\d+) results/)?.[1] === "` + onPage + `"`)
	}
}
