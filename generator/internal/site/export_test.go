package site

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"golang.org/x/tools/txtar"

	"github.com/annals/annals/generator/internal/browsertest"
	"github.com/annals/annals/generator/internal/config"
	"github.com/annals/annals/generator/internal/testkit"
)

// The configuration is the one that the manual gives.
const hostSite = `
-- hugo.toml --
baseURL = "https://example.com/project/"
title = "Host"

[[module.imports]]
path = "release-notes"
mounts = [
  { source = "content", target = "content/changes" },
  { source = "layouts", target = "layouts" },
  { source = "assets", target = "assets" },
  { source = "i18n", target = "i18n" },
]
-- layouts/baseof.html --
<!doctype html><html lang="en"><title>{{ .Title }}</title><link rel="icon" href="{{ "icon.svg" | relURL }}">
<nav>Host's own frame {{ range site.Sections }}<a href="{{ .RelPermalink }}">{{ .Title }}</a>{{ end }}</nav>
<main>{{ block "main" . }}{{ end }}</main></html>
-- layouts/all.html --
{{ define "main" }}{{ .Content }}{{ end }}
-- static/icon.svg --
<svg xmlns="http://www.w3.org/2000/svg"/>
-- content/guide/_index.md --
---
title: Guide
---
See [the newest release]({{< relref "/changes/releases/1.2.1" >}}).
`

func TestExportMountsInAStockHugoSite(t *testing.T) {
	hugo, err := exec.LookPath("hugo")
	if err != nil {
		testkit.Missing(t, "no hugo command: go install github.com/gohugoio/hugo at the version in go.mod")
	}
	dir := t.TempDir()
	write := func(name string, data []byte) error {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), data, 0o644)
	}
	for _, file := range txtar.Parse([]byte(hostSite)).Files {
		if err := write(file.Name, file.Data); err != nil {
			t.Fatal(err)
		}
	}
	in, err := read(afero.NewOsFs(), config.Flags{File: filepath.Join(testkit.Root(), config.FileName)})
	if err != nil {
		t.Fatal(err)
	}
	in.Embedded = true
	site, err := New(in)
	if err == nil {
		err = site.Export(t.Context(), func(name string, data []byte) error { return write("themes/release-notes/"+name, data) })
	}
	if err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(hugo, "--source", dir, "--panicOnWarning").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}

	host := &built{files: readFolder(t, filepath.Join(dir, "public"))}
	checkLinks(t, host.files, "/project/")
	own := ownSite(t, "/project/changes/")
	for _, name := range []string{"pr/219/index.html", "sig/scheduling/1.2/index.html", "gate/prioritylanes/index.html", "releases/index.html"} {
		mounted := host.files["changes/"+name]
		_, got, _ := strings.Cut(mainPart.FindString(mounted), "<h1>")
		_, want, _ := strings.Cut(mainPart.FindString(own.files[name]), "<h1>")
		if got != want || got == "" || !strings.Contains(mounted, "Host's own frame") {
			t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
		}
	}

	tab := browsertest.Open(t)
	tab.Go(browsertest.Serve(t, "/project/", host.fileSystem()) + "changes/search/?q=journal")
	tab.Wait(`document.querySelector('#search-results a[href*="/project/changes/releases/1.2.0/#"]')`)
}
