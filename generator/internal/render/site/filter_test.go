//go:build slow

package site

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/annals/annals/generator/internal/base/markup"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestFilterByWords(t *testing.T) {
	tab, site := browsertest.Open(t), history(t, "/")
	home := browsertest.Serve(t, "/", site.fileSystem())
	shown := func(selector string) []string {
		return browsertest.Eval[[]string](tab, fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.id).sort()`, selector))
	}

	var want []string
	release, _ := site.tree.Catalog.Find("1.27.0")
	for _, entry := range release.Entries {
		if strings.Contains(strings.ToLower(markup.Plain(entry.Text)), "beta") {
			want = append(want, entry.ID)
		}
	}
	slices.Sort(want)
	tab.Go(home + "releases/1.27.0/?q=beta")
	if got := shown(".note"); !slices.Equal(got, want) || len(got) != 26 {
		t.Errorf("got %d: %q\nwant %q", len(got), got, want)
	}

	for _, c := range []struct {
		page, selector string
		want           []string
	}{
		{"1.27.3/?q=CVE-2023-2728", ".advisory, .note", []string{"cve-2023-2728"}},
		{"1.27.3/?kind=security", ".advisory, .note", []string{"cve-2023-2728"}},
		{"1.28.3/?kind=security", ".advisory, .note", []string{"v1.28.3-pr121196"}},
		{"1.28.3/?q=%23121196", ".advisory, .note", []string{"v1.28.3-pr121196"}},
		{"1.20.0/?q=docker-produced+images", ".section:has(> .prose.match)", []string{"dockershim-deprecation"}},
		{"1.28.3/?q=golang.org/x/crypto", ".flow > .section", []string{"dependencies"}},
	} {
		tab.Go(home + "releases/" + c.page)
		if got := shown(c.selector); !slices.Equal(got, c.want) {
			t.Errorf("%s shows %q, want %q", c.page, got, c.want)
		}
	}
	tab.Wait(`document.querySelector("#_filters output").textContent.endsWith(" notes and 1 other match")`)

	tab.Click(".switcher-button")
	tab.Press("1.2")
	tab.Wait(`[...document.querySelectorAll(".switcher-list b")].map(b => b.textContent).join() == "1.2"`)
	tab.Press(kb.Enter)
	tab.Wait(`location.pathname == "/releases/1.2.7/" && document.readyState == "complete"`)

	for _, index := range []string{"/gate/", "/flag/", "/cve/"} {
		tab.Click(`.site-header a[href="` + index + `"]`)
		tab.Wait(`document.readyState == "complete" && document.querySelector(".site-header [aria-current]").pathname == "` + index + `"`)
	}
}

func TestASIGNarrowsEvenAShortRelease(t *testing.T) {
	const trailer = "([#%d](https://github.com/example/app/pull/%[1]d), [@example-ada](https://github.com/example-ada))"
	site := buildChangelog(t, "## 1.0.0\n- Brews. "+fmt.Sprintf(trailer, 1)+" [SIG Node]\n- Pours. "+fmt.Sprintf(trailer, 2)+" [SIG Auth]\n")
	tab := browsertest.Open(t)
	tab.Go(browsertest.Serve(t, "/", site.fileSystem()) + "releases/1.0.0/?sig=auth")
	tab.Wait(shownNotes + `.map(note => note.id).join() == "v1.0.0-pr2"`)
}
