package generator_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/annals/annals/generator"
)

// longChangelog has one release of many notes, the last of which is given.
func longChangelog(last string) string {
	var text strings.Builder
	text.WriteString("## 1.0.0\n\n")
	for i := range 200 {
		fmt.Fprintf(&text, "- Gauge %d reports in metres. ([#%[1]d](https://github.com/example/tidewatch/pull/%[1]d))\n", i+1)
	}
	return text.String() + "- " + last + "\n"
}

// startPreview serves a changelog from a new working folder, and returns the URL of its release.
func startPreview(t *testing.T, changelog string) string {
	t.Helper()
	t.Chdir(t.TempDir())
	saveFile(t, "CHANGELOG.md", changelog)
	return serveHere(t) + "releases/1.0.0/"
}

// serveHere returns the URL of the home page.
func serveHere(t *testing.T) string {
	t.Helper()
	ready, ended := make(chan string, 1), make(chan error, 1)
	go func() {
		ended <- generator.Serve(t.Context(), generator.Options{BaseURL: "/notes/"}, generator.ServeOptions{Ready: func(url string) { ready <- url }})
		close(ready)
	}()
	t.Cleanup(func() {
		if err := <-ended; err != nil {
			t.Error(err)
		}
	})
	home, started := <-ready
	if !started {
		t.FailNow()
	}
	return home
}

func awaitText(t *testing.T, url, text string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		response, err := http.Get(url)
		if err != nil {
			t.Fatal(err)
		}
		page, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if strings.Contains(string(page), text) {
			return
		}
	}
	t.Fatalf("%s never showed %q", url, text)
}

func TestPreviewKeepsNothingOfOldEdits(t *testing.T) {
	// Each draft is so large that keeping anything made from its text would show.
	const draftSize, edits = 100_000, 20
	url := startPreview(t, longChangelog("Nothing yet."))
	count := 0
	heapAfter := func(edits int) int64 {
		for range edits {
			count++
			mark := fmt.Sprintf("Draft %d.", count)
			saveFile(t, "CHANGELOG.md", longChangelog(mark+strings.Repeat(" and so on", draftSize/10)))
			awaitText(t, url, mark)
		}
		var memory runtime.MemStats
		runtime.GC()
		runtime.GC() // the first only moves what pools hold
		runtime.ReadMemStats(&memory)
		return int64(memory.HeapAlloc)
	}
	before := heapAfter(5)
	if growth := heapAfter(edits) - before; growth > edits*draftSize/2 {
		t.Errorf("the heap grew by %d bytes in %d edits", growth, edits)
	}
}

// A save of a page lists no folder and reads no notes again, unless it must.
func TestPreviewFollowsPages(t *testing.T) {
	t.Chdir(t.TempDir())
	saveFile(t, "annals.toml", "[docs]\ndir = \"docs\"\n")
	saveFile(t, "CHANGELOG.rst", "1.0.0\n=====\n\n.. include:: docs/bell.md\n")
	if err := errors.Join(os.Mkdir("docs", 0o755), os.Symlink("lid.md", "docs/twin.md")); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"lid", "spout", "bell"} {
		saveFile(t, "docs/"+name+".md", "- About the "+name+".\n")
	}
	home := serveHere(t)
	saveFile(t, "docs/lid.md", "# A tight lid\n\nIt closes.\n")
	awaitText(t, home+"docs/lid/", "It closes.")
	awaitText(t, home+"docs/twin/", "It closes.")
	awaitText(t, home+"docs/spout/", "A tight lid")

	saveFile(t, "docs/.spout.md.tmp", "It pours.\n")
	if err := os.Rename("docs/.spout.md.tmp", "docs/spout.md"); err != nil {
		t.Fatal(err)
	}
	awaitText(t, home+"docs/spout/", "It pours.")

	saveFile(t, "docs/boil.log", "Boiled at noon.\n")
	saveFile(t, "docs/lid.md", "See [a log](boil.log).\n")
	awaitText(t, home+"docs/boil.log", "Boiled at noon.")

	saveFile(t, "docs/bell.md", "- It whistles.\n")
	awaitText(t, home+"releases/1.0.0/", "It whistles.")

	saveFile(t, "docs/handle.md", "It stays cool.\n")
	awaitText(t, home+"docs/handle/", "It stays cool.")
	if err := os.Remove("docs/handle.md"); err != nil {
		t.Fatal(err)
	}
	awaitText(t, home+"docs/handle/", "Page not found")

	// A page moves to a new folder, that folder is renamed, and the page is saved as Vim does it.
	must(0, errors.Join(os.Mkdir("docs/parts", 0o755), os.Rename("docs/spout.md", "docs/parts/spout.md")))(t)
	awaitText(t, home+"docs/parts/spout/", "It pours.")
	awaitText(t, home+"docs/spout/", "Page not found")
	must(0, os.Rename("docs/parts", "docs/pieces"))(t)
	awaitText(t, home+"docs/pieces/spout/", "It pours.")
	must(0, os.Rename("docs/pieces/spout.md", "docs/pieces/spout.md~"))(t)
	saveFile(t, "docs/pieces/spout.md", "It drips.\n")
	awaitText(t, home+"docs/pieces/spout/", "It drips.")

	// A page that was broken is fixed, and then becomes a draft.
	saveFile(t, "docs/pieces/spout.md", "---\ntitle: [\n---\n")
	awaitText(t, home+"docs/lid/", "front matter")
	saveFile(t, "docs/pieces/spout.md", "It is dry.\n")
	awaitText(t, home+"docs/pieces/spout/", "It is dry.")
	saveFile(t, "docs/pieces/spout.md", "---\ndraft: true\n---\n")
	awaitText(t, home+"docs/pieces/spout/", "Page not found")
}

func TestPreviewFollowsManifests(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, dir := range []string{"lid", "spout/docs"} {
		must(0, os.MkdirAll("packages/"+dir, 0o755))(t)
	}
	name := func(dir, name string) { saveFile(t, "packages/"+dir+"/package.json", `{"name": "`+name+`"}`) }
	for _, dir := range []string{"lid", "spout"} {
		name(dir, dir)
	}
	saveFile(t, "packages/lid/CHANGELOG.md", "## 1.0.0\n- It closes.\n")
	saveFile(t, "packages/spout/docs/CHANGELOG.md", "## 1.0.0\n- It pours.\n")
	saveFile(t, "annals.toml", `sources = ["packages/lid/CHANGELOG.md", "packages/spout/docs/CHANGELOG.md"]`)
	home := serveHere(t)
	name("lid", "cover")
	awaitText(t, home+"cover/releases/1.0.0/", "It closes.")
	name("spout", "nozzle")
	awaitText(t, home+"nozzle/releases/1.0.0/", "It pours.")
}

func TestPreviewFollowsTheManifestsOfPackagesWithOnlyTags(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	runGit(t, "init")
	for _, dir := range []string{"cover", "spout"} {
		must(0, os.MkdirAll("packages/"+dir, 0o755))(t)
		saveFile(t, "packages/"+dir+"/package.json", `{"name": "`+dir+`"}`)
		runGit(t, "add", "-A")
		runGit(t, "commit", "-m", "feat: polish the "+dir)
	}
	runGit(t, "tag", "cover@1.0.0")
	runGit(t, "tag", "spout@1.0.0")
	home := serveHere(t)
	// The second edit comes after the reload that the first list of these manifests causes.
	for _, dirs := range [][2]string{{"spout", "cover"}, {"cover", "spout"}} {
		saveFile(t, "packages/"+dirs[0]+"/package.json", `{"name": "cover"}`)
		saveFile(t, "packages/"+dirs[1]+"/package.json", `{"name": "spout"}`)
		awaitText(t, home+"cover/releases/1.0.0/", "olish the "+dirs[0])
	}
}
