//go:build slow

package site

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

const shownNotes = `[...document.querySelectorAll(".note")].filter(note => note.checkVisibility())`

func TestReaderUsesTheHistory(t *testing.T) {
	for _, root := range []string{"/", subPath} {
		t.Run(root, func(t *testing.T) {
			tab := browsertest.Open(t)
			site := history(t, root)
			home := browsertest.Serve(t, root, site.fileSystem())
			at := func(path string) {
				tab.Wait(fmt.Sprintf(`location.pathname == %q && document.readyState == "complete"`, root+path))
			}

			tab.Go(home)
			tab.Press("/")
			tab.Wait(`document.activeElement.id == "search-input"`)
			tab.Press(kb.Backspace + "#106923") // chromedp types the slash even though the page took the key
			tab.Wait(`document.querySelector('.site-header a[href$="/pr/106923/"]')`)
			tab.Press(kb.Enter)
			at("pr/106923/")

			tab.Go(home + "releases/1.27.0/")
			tab.Click("button.kind-bug")
			tab.Choose("sig", "network")
			tab.Click(`#_filters input[name=q]`)
			tab.Press("Proxy")
			tab.Wait(`location.search == "?q=Proxy&kind=bug&sig=network"`)
			var want []string
			release, _ := site.tree.Catalog.Find("1.27.0")
			for _, e := range release.Entries {
				if slices.Contains(e.Kinds, "bug") && slices.Contains(e.SIGs, "network") && strings.Contains(strings.ToLower(e.Text), "proxy") {
					want = append(want, e.ID)
				}
			}
			for _, when := range []string{"filtered", "reloaded"} {
				if got := browsertest.Eval[[]string](tab, shownNotes+".map(note => note.id)"); !slices.Equal(got, want) || len(got) == 0 {
					t.Errorf("%s: got %q, want %q", when, got, want)
				}
				tab.Wait(fmt.Sprintf(`document.querySelector("select[name=sig]").selectedOptions[0].text == "Network (%d)"`, len(want)))
				tab.Reload()
			}
			tab.Click(`#_filters [type=reset]`)
			// A large release folds its minor notes.
			browsertest.Eval[any](tab, `document.querySelectorAll(".flow details").forEach(fold => fold.open = true); 0`)
			tab.Wait(fmt.Sprintf(`location.search == "" && %s.length == %d`, shownNotes, len(release.Entries)))

			tab.Click(".switcher-button")
			tab.Press("v1.20.1" + kb.Enter)
			at("releases/1.20.1/")

			tab.Go(home)
			tab.Choose("from", "1.20.14")
			tab.Choose("to", "1.21.0")
			tab.Click(".picker button")
			at("upgrade/")
			tab.Wait(`document.querySelector('#upgrade-result #lost a[href$="/pr/106923/"]')`)

			tab.Click(`#upgrade-result nav a[href="#api"]`)
			tab.Wait(`location.hash == "#api" && Math.abs(document.querySelector("#api").getBoundingClientRect().top) < 200`)

			tab.Go(home + "gate/")
			tab.Click(".term-filter input")
			tab.Press("sidecar")
			tab.Wait(`[...document.querySelectorAll(".terms a")].filter(a => a.checkVisibility()).map(a => a.text).join() == "SidecarContainers"`)

			if foreign := browsertest.Eval[[]string](tab, `performance.getEntriesByType("resource").map(r => r.name).filter(n => !n.startsWith(location.origin))`); len(foreign) > 0 {
				t.Errorf("loaded from another host: %q", foreign)
			}
		})
	}
}

func TestPageBehaviour(t *testing.T) {
	tab := browsertest.Open(t)
	home := browsertest.Serve(t, "/", ownSite(t, "/").fileSystem())
	const background = `getComputedStyle(document.body).backgroundColor`

	tab.PreferScheme("light")
	tab.Go(home + "releases/1.2.0/#changed-1")
	tab.Wait(`document.querySelector("#search-input ~ .search-key")?.textContent == "/"`)
	tab.Wait(`document.querySelector(".section.dependencies details").open`)
	tab.Wait(`document.querySelector(".contents [aria-current]").text == "Dependencies"`)
	browsertest.Eval[any](tab, `scrollTo(0, 0); Object.defineProperty(navigator, "clipboard", {value: {writeText: async text => window.copied = text}}); 0`)
	tab.Wait(`document.querySelector(".contents [aria-current]").text == "Urgent Upgrade Notes"`)

	tab.Click(".note .copyable button")
	tab.Wait(`window.copied == "lantern-server --wake-after=5s"`)
	tab.Click(".note .permalink")
	tab.Wait(`window.copied == location.href && location.hash == "#v1.2.0-pr240"`)

	tab.Click(".mode")
	tab.Go(home + "releases/1.0.2/")
	tab.Wait(background + ` == "rgb(17, 19, 24)" && document.querySelector(".banner.danger").checkVisibility()`)

	tab.EmulatePrint()
	tab.Wait(background + ` == "rgb(255, 255, 255)" && !document.querySelector(".site-header").checkVisibility()`)
}

func TestWithoutScripts(t *testing.T) {
	tab := browsertest.Open(t)
	tab.DisableScripts()
	tab.Go(browsertest.Serve(t, "/", ownSite(t, "/").fileSystem()) + "releases/latest/")
	tab.Wait(`location.pathname == "/releases/1.2.1/" && ` + shownNotes + `.length == 3 &&
		!document.querySelector("#_filters input").checkVisibility() && document.querySelector(".kind-counts").checkVisibility()`)
	tab.Click(".switcher-button")
	tab.Wait(`location.pathname == "/releases/" && document.readyState == "complete"`)
	tab.Click(`.menu a[href="/upgrade/"]`)
	tab.Wait(`location.pathname == "/upgrade/" && document.readyState == "complete"`)
	tab.Click(`a[href="/upgrade/1.1/1.2/"]`)
	tab.Wait(`document.querySelector("#action .note")`)
}

// visit is a page, and what a reader does or waits for there before it is judged.
type visit struct{ path, click, keys, wait string }

func TestEveryKindOfPageIsAccessible(t *testing.T) {
	judge := func(t *testing.T, site *built, screens []browsertest.Screen, visits []visit) {
		tab := browsertest.Open(t)
		home := browsertest.Serve(t, "/", site.fileSystem())
		for _, v := range visits {
			tab.Go(home + v.path)
			if v.click != "" {
				tab.Click(v.click)
				tab.Press(v.keys)
			}
			if v.wait != "" {
				tab.Wait(fmt.Sprintf("document.querySelector(%q)", v.wait))
			}
			browsertest.Audit(t, tab, screens)
		}
	}
	t.Run("example", func(t *testing.T) {
		judge(t, ownSite(t, "/"), browsertest.Screens, []visit{
			{path: ""}, {path: "releases/"}, {path: "series/1.2/"}, {path: "releases/1.2.0/"}, {path: "releases/1.0.1/"},
			{path: "releases/1.2.0-rc.1/", click: ".switcher-button", wait: ".switcher-list a"},
			{path: "stack/"}, {path: "pr/"}, {path: "sig/scheduling/"}, {path: "gate/prioritylanes/"}, {path: "upgrade/1.1/1.2/"}, {path: "404.html"},
			{path: "upgrade/?from=1.1.2&to=1.2.0", wait: "#upgrade-result .note"},
			{path: "docs/"}, {path: "docs/configuration/"},
		})
	})
	t.Run("Kubernetes", func(t *testing.T) {
		judge(t, history(t, "/"), browsertest.Screens[:2], []visit{
			{path: "", click: "#search-input", keys: "iptables sync", wait: ".site-header mark"},
			{path: "releases/1.27.3/"}, {path: "pr/"}, {path: "pr/106923/"}, {path: "sig/"}, {path: "sig/auth/"}, {path: "gate/"},
			{path: "sig/node/1.28/"}, {path: "browse/"}, {path: "kind/security/"},
			{path: "author/aojea/"}, {path: "cve/cve-2023-2728/"}, {path: "dependency/github.com-opencontainers-runc/"},
			{path: "search/?q=etcd+backup", wait: "#search-results mark"},
		})
	})
}

// These are too long for axe to judge in good time, and hold the most ragged text.
func TestLongPagesFitAPhone(t *testing.T) {
	tab := browsertest.Open(t)
	tab.Resize(375, 800)
	home := browsertest.Serve(t, "/", history(t, "/").fileSystem())
	for _, path := range strings.Fields(`releases/ releases/1.4.0/ releases/1.7.0/ releases/1.19.0/ releases/1.27.0/ sig/node/ component/kubeadm/
		pr/106000-106999/ author/ metric/ dependency/ upgrade/1.26/1.27/`) {
		tab.Go(home + path)
		if browsertest.Eval[bool](tab, `document.querySelectorAll("details").forEach(d => d.open = true);`+browsertest.ScrollsSideways) {
			t.Errorf("/%s scrolls sideways", path)
		}
	}
}

func TestAPagesStylesAndScriptsAreSmall(t *testing.T) {
	site, size, count := ownSite(t, "/"), 0, 0
	page := site.files["releases/1.2.0/index.html"]
	for _, href := range slices.Concat(slices.Collect(attributes(page, "src")), slices.Collect(attributes(page, "href"))) {
		if strings.HasSuffix(href, ".css") || strings.HasSuffix(href, ".js") {
			size, count = size+browsertest.GzippedSize(site.files[href[1:]]), count+1
		}
	}
	if t.Logf("%d files, %d bytes gzipped", count, size); count != 3 || size >= 30_000 {
		t.Fail()
	}
}
