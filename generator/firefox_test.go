//go:build slow

package generator_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

// The other browser tests run in Chromium. Firefox is stricter with files on the disk, each of which it gives an origin of its own.
func TestSiteAndSnapshotInFirefox(t *testing.T) {
	firefox := browsertest.OpenFirefox(t)
	dir := t.TempDir()
	t.Chdir(dir)
	saveFile(t, "CHANGELOG.md", archivedChangelog)
	project := must(generator.Load(t.Context(), generator.Options{BaseURL: "/notes/"}))(t)
	must(project.Build(t.Context(), generator.BuildOptions{}))(t)
	made := must(project.Snapshot(t.Context(), "1.1.0", generator.SnapshotOptions{History: true}))(t)
	must(0, os.Rename(unpacked(t, made.Written[0]), "my files"))(t)

	smokeTest(firefox, browsertest.Serve(t, "/notes/", http.Dir("public")), "")
	onDisk := url.URL{Scheme: "file", Path: filepath.ToSlash(dir) + "/my files/"}
	smokeTest(firefox, onDisk.String(), "index.html")
}

// smokeTest follows a link, filters, searches and compares two releases. index is what a link to a folder ends in.
func smokeTest(firefox *browsertest.Firefox, root, index string) {
	const shown = `[...document.querySelectorAll(".note")].filter(note => note.checkVisibility()).length`
	firefox.Go(root + index)
	firefox.Click(`main a[href$="releases/1.0.0/` + index + `"]`)
	firefox.Wait(`location.href === "` + root + "releases/1.0.0/" + index + `" && document.readyState === "complete"`)
	firefox.Wait(shown + ` === 3 && getComputedStyle(document.querySelector(".note")).listStyleType === "none"`)

	firefox.Click(`#_filters input[name="q"]`)
	firefox.Press("metres")
	firefox.Wait(shown + ` === 1 && location.search === "?q=metres"`)

	firefox.Click("#search-input")
	firefox.Press("arrows")
	firefox.Wait(`document.querySelector(".search-result")?.textContent.includes("Currents have arrows")`)
	firefox.Click(".search-result")
	firefox.Wait(`location.href.startsWith("` + root + `releases/1.1.0/")`)

	firefox.Go(root + "upgrade/" + index + "?from=1.0.0&to=1.1.0")
	firefox.Wait(`document.querySelector("main").innerText.includes("Currents have arrows")`)
}
