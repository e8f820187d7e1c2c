//go:build slow

package site

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

// badTargets is a script that lists those of the visible matches that are under 44 px high, or cut off at the side.
func badTargets(selector string) string {
	return fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility({visibilityProperty: true})).filter(e => {
		const box = e.getBoundingClientRect();
		return box.height < 44 || box.width < 44 || box.left < 0 || box.right > innerWidth;
	}).map(e => e.outerHTML.slice(0, 80))`, selector)
}

// inView is a script that reports whether the top of the first match is in the window, and under no other element.
func inView(selector string) string {
	return fmt.Sprintf(`(() => {
		const target = [...document.querySelectorAll(%q)].find(e => e.checkVisibility()), box = target.getBoundingClientRect();
		return target.contains(document.elementFromPoint(box.left + box.width / 2, box.top + 12));
	})()`, selector)
}

func TestAPhonesBarWorksWithoutScripts(t *testing.T) {
	tab := browsertest.Open(t)
	tab.Resize(375, 667)
	tab.DisableScripts()
	home := browsertest.Serve(t, "/", ownSite(t, "/").fileSystem())
	wantTargets := func(selector string) {
		t.Helper()
		if bad := browsertest.Eval[[]string](tab, badTargets(selector)); len(bad) > 0 {
			t.Errorf("too small, or cut off: %q", bad)
		}
	}

	tab.Go(home + "releases/1.1.0/")
	tab.Wait(inView(".note"))
	browsertest.Eval[any](tab, `scrollTo(0, 400)`)
	for _, part := range []string{".menu-button", "#search-input", ".switcher-button", ".contents-button"} {
		tab.Wait(inView(part))
	}
	wantTargets(".menu-button, #search-input, .switcher-button, .contents-button, .brand")
	tab.Click(".menu-button")
	tab.Wait(inView(".menu a"))
	wantTargets(".menu a")
	tab.Click(`.menu a[href="/docs/"]`)
	tab.Wait(`location.pathname == "/docs/" && document.readyState == "complete"`)

	tab.Click("main .menu-button")
	tab.Wait(inView(`.sidebar a[href="/releases/"]`))
	wantTargets(".sidebar a")
	tab.Click(`.sidebar a[href="/docs/theming/"]`)
	tab.Wait(`location.pathname == "/docs/theming/" && document.readyState == "complete"`)
	tab.Wait(inView(".doc-text p"))

	tab.Click(".contents-button")
	wantTargets(".contents a")
	tab.Click(`.contents a[href="#add-styles"]`)
	tab.Press(kb.Escape)
	tab.Wait(inView("#add-styles"))
}

func TestAPhonesBarWithScripts(t *testing.T) {
	tab := browsertest.Open(t)
	tab.Resize(375, 667)
	tab.PreferScheme("light")
	home := browsertest.Serve(t, "/", ownSite(t, "/").fileSystem())
	phone := []browsertest.Screen{{Scheme: "light", Width: 375}}

	tab.Go(home + "docs/theming/")
	tab.Wait(`[...document.querySelectorAll(".copyable")].every(({firstChild: code, lastChild: button}) =>
		code.getBoundingClientRect().right <= button.getBoundingClientRect().left) && document.querySelector(".copyable")`)
	tab.Click(".contents-button")
	browsertest.Audit(t, tab, phone)
	tab.Click(`.contents a[href="#add-styles"]`)
	tab.Wait(inView("#add-styles"))
	tab.Click("main .menu-button")
	tab.Wait(inView(`.sidebar li [aria-current]`))
	browsertest.Audit(t, tab, phone)
	tab.Click(".mode")
	tab.Wait(`document.documentElement.dataset.mode == "dark"`)

	tab.Go(home + "releases/1.2.0/")
	tab.Click(".switcher-button")
	tab.Press("1.1.2" + kb.Enter)
	tab.Wait(`location.pathname == "/releases/1.1.2/"`)
}

func TestALargeReleaseKeepsItsFiltersInView(t *testing.T) {
	tab := browsertest.Open(t)
	home := browsertest.Serve(t, "/", history(t, "/").fileSystem())
	for _, width := range []int64{1300, 375} {
		tab.Resize(width, 667)
		tab.Go(home + "releases/1.27.0/")
		tab.Wait(inView(".note") + ` && !document.querySelector("#bug-or-regression .note").checkVisibility()`)
		browsertest.Eval[any](tab, `scrollTo(0, 9000)`)
		tab.Wait(inView("#_filters input[name=q]"))
		tab.Click("button.kind-bug")
		tab.Wait(shownNotes + `.length == document.querySelector("button.kind-bug b").textContent && location.search == "?kind=bug"`)
		tab.Wait(shownNotes + `[0].getBoundingClientRect().top < innerHeight && ` + shownNotes + `[0].getBoundingClientRect().top > 0`)
	}

	folded := browsertest.Eval[string](tab, `document.querySelector("#other-cleanup-or-flake .note").id`)
	tab.Go(home + "releases/1.27.0/#" + folded)
	tab.Wait(inView(":target"))
}

func TestIndexesLeadOn(t *testing.T) {
	tab := browsertest.Open(t)
	home := browsertest.Serve(t, "/", history(t, "/").fileSystem())

	tab.Go(home + "pr/")
	tab.Click(".finder input")
	tab.Press("106923")
	tab.Wait(`document.querySelector('.finder a[href$="/pr/106923/"]')`)
	tab.Press(kb.Enter)
	tab.Wait(`location.pathname == "/pr/106923/"`)

	tab.Go(home + "author/")
	tab.Click(`.top a[href="/author/liggitt/"]`)
	tab.Wait(`location.pathname == "/author/liggitt/" && document.readyState == "complete"`)
	tab.Click(`.contents a[href="#_series-1.26"]`)
	tab.Wait(inView(`[id="_series-1.26"] .note`))
	tab.Click("#_filters input[name=q]")
	tab.Press("podsecurity")
	tab.Wait(shownNotes + `.length > 0 && ` + shownNotes + `.every(note => /podsecurity/i.test(note.textContent))`)
}
