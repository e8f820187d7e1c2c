//go:build slow

package generator_test

import (
	"fmt"
	"testing"

	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

func TestPreviewInABrowser(t *testing.T) {
	tab := browsertest.Open(t)
	tab.Go(startPreview(t, longChangelog("The first draft.")))
	defer tab.Go("about:blank") // or the end of the preview is an error in the console
	const panel = `document.querySelector("annals-preview")?.shadowRoot`
	shows := func(text string) string { return fmt.Sprintf("document.body.textContent.includes(%q)", text) }
	expect := func(script, want string) {
		t.Helper()
		if got := browsertest.Eval[string](tab, "String("+script+")"); got != want {
			t.Errorf("%s is %q, want %q", script, got, want)
		}
	}

	// A save reloads the page where it was.
	tab.Wait(`scrollTo({top: 3000, behavior: "instant"}), scrollY === 3000`)
	saveFile(t, "CHANGELOG.md", longChangelog("The second draft."))
	tab.Wait(shows("The second draft.") + ` && document.readyState === "complete"`)
	tab.Wait("scrollY === 3000")
	expect(panel, "undefined")

	// An error stands over the last good page, as text, until it is fixed.
	saveFile(t, "annals.toml", "# A slip.\ntitel = \"<b>Tides</b>\"\n")
	tab.Wait(panel + `?.querySelector("dialog.error[open]")`)
	expect(panel+`.querySelector(".place").textContent`, "annals.toml:2")
	expect(panel+`.querySelector("mark").lastChild.textContent`, `titel = "<b>Tides</b>"`)
	expect(shows("The second draft."), "true")
	saveFile(t, "annals.toml", "title = \"Tides\"\n")
	tab.Wait(`document.title.includes("Tides") && document.readyState === "complete" && !` + panel)
	tab.Wait("scrollY === 3000")

	// Warnings wait behind a button.
	saveFile(t, "CHANGELOG.md", longChangelog("See [the table](#nowhere)."))
	tab.Wait(shows("See the table.") + " && " + panel + `?.querySelector(".badge").textContent === "1 warning"`)
	expect(panel+`.querySelector("dialog").open`, "false")
	expect(panel+`.querySelector(".badge").click() ?? `+panel+`.querySelector("dialog[open] .place").textContent`, "CHANGELOG.md:203")
}
