//go:build slow

package generator_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

const archivedChangelog = `## 1.1.0

- Currents have arrows.

## 1.0.0

- Gauges report in metres. ([#7](https://github.com/example/tidewatch/pull/7), [@example-bo](https://github.com/example-bo)) [SIG Gauges]
- Tables load lazily. ([#8](https://github.com/example/tidewatch/pull/8), [@example-ada](https://github.com/example-ada)) [SIG Tables]
- Tables mark the equinox. ([#9](https://github.com/example/tidewatch/pull/9), [@example-ada](https://github.com/example-ada)) [SIG Tables]
`

func TestSnapshotInABrowser(t *testing.T) {
	tab := browsertest.Open(t)
	dir := t.TempDir()
	t.Chdir(dir)
	saveFile(t, "CHANGELOG.md", archivedChangelog)
	saveFile(t, "annals.toml", "base_url = \"/notes/\"\n[archive]\ndir = \"kept\"\n")
	project := must(generator.Load(t.Context(), generator.Options{}))(t)
	made := must(project.Snapshot(t.Context(), "1.0.0", generator.SnapshotOptions{}))(t)

	// Unpacked, from the disk.
	must(0, os.Rename(unpacked(t, made.Written[0]), "my files"))(t)
	folder := "/" + strings.TrimPrefix(filepath.ToSlash(dir), "/") + "/my files/"
	useSnapshot(t, tab, (&url.URL{Scheme: "file", Path: folder}).String())

	// Published, under the site's policy.
	must(project.Build(t.Context(), generator.BuildOptions{}))(t)
	home := browsertest.Serve(t, "/notes/", http.Dir("public"))
	useSnapshot(t, tab, home+"archive/1.0.0/")
	tab.Click(".archived a")
	tab.Wait(`location.href === "` + home + `releases/1.0.0/" && document.readyState === "complete"`)

	t.Run("is accessible", func(t *testing.T) {
		tab := browsertest.Open(t)
		for _, path := range []string{"archive/", "archive/1.0.0/", "archive/1.0.0/releases/1.0.0/"} {
			tab.Go(home + path)
			browsertest.Audit(t, tab, browsertest.Screens)
		}
	})
}

// useSnapshot follows links, filters and searches. Whatever fails to load is an error in the console.
func useSnapshot(t *testing.T, tab *browsertest.Tab, root string) {
	t.Helper()
	arrive := func(place string) {
		t.Helper()
		tab.Wait(`location.href.startsWith("` + root + place + `") && document.readyState === "complete"`)
	}
	tab.Go(root + "index.html")
	tab.Click(`main a[href$="releases/1.0.0/index.html"]`)
	arrive("releases/1.0.0/")
	tab.Wait(`getComputedStyle(document.querySelector(".note")).listStyleType === "none"`)

	const shown = `[...document.querySelectorAll(".note")].filter(note => note.checkVisibility()).length`
	tab.Wait(shown + " === 3")
	tab.Click(`#_filters input[name="q"]`)
	tab.Press("metres")
	tab.Wait(shown + ` === 1 && location.search === "?q=metres"`)
	tab.Click(`.note a[href$="sig/gauges/index.html"]`)
	arrive("sig/gauges/")

	tab.Click("#search-input")
	tab.Press("equinox")
	tab.Wait(`document.querySelector(".search-result")?.textContent.includes("Tables mark the equinox")`)
	tab.Click(".search-result")
	tab.Wait(`!location.href.includes("sig/gauges") && document.querySelector("main")?.textContent.includes("Tables mark the equinox")`)
	arrive("")
}
