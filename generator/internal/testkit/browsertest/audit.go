package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/annals/annals/generator/internal/testkit"
)

// Screen is a colour scheme at a width.
type Screen struct {
	Scheme string
	Width  int64
}

// Screens has both schemes at both widths. Its first two have each of them once, for pages that are slow to judge.
var Screens = []Screen{{"light", 1280}, {"dark", 375}, {"dark", 1280}, {"light", 375}}

// ScrollsSideways is a script that reports whether the page is wider than the window.
const ScrollsSideways = `document.documentElement.scrollWidth > document.documentElement.clientWidth`

// From file://, axe cannot fetch the style sheets again.
const violations = `axe.run(%q, {preload: location.protocol != "file:",
	runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], resultTypes: ["violations"]}).then(result =>
	result.violations.map(v => v.id + ": " + v.nodes.length + " such as " + v.nodes[0].html.slice(0, 150) + " " + v.nodes[0].failureSummary))`

// Audit fails the test if the open page breaks WCAG 2.2 AA, as axe-core judges it, or scrolls sideways.
func Audit(t testing.TB, tab *Tab, screens []Screen) {
	t.Helper()
	AuditPart(t, tab, "html", screens)
}

// AuditPart is Audit for what a CSS selector matches.
func AuditPart(t testing.TB, tab *Tab, selector string, screens []Screen) {
	t.Helper()
	axe, err := os.ReadFile(filepath.Join(testkit.Root(), "node_modules", "axe-core", "axe.min.js"))
	if err != nil {
		testkit.Missing(t, "no axe-core: run npm ci")
	}
	page := Eval[string](tab, string(axe)+`;document.querySelectorAll(".flow details").forEach(d => d.open = true); location.pathname`)
	for _, screen := range screens {
		tab.Resize(screen.Width, 800)
		tab.PreferScheme(screen.Scheme)
		for _, violation := range Eval[[]string](tab, fmt.Sprintf(violations, selector)) {
			t.Errorf("%s, %v: %s", page, screen, violation)
		}
		if Eval[bool](tab, ScrollsSideways) {
			t.Errorf("%s, %v: it scrolls sideways", page, screen)
		}
	}
}
