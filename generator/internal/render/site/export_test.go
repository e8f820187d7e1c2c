//go:build slow

package site

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/afero"
	"golang.org/x/tools/txtar"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

// The configuration is the one that the manual gives.
const hostConfig = `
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
`

const hostSite = hostConfig + `-- layouts/baseof.html --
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

// hostWithExport writes a Hugo site from a txtar text, with the export of a project in its themes folder.
func hostWithExport(t *testing.T, host string, project afero.Fs, flags config.Flags) (dir string) {
	t.Helper()
	if _, err := exec.LookPath("hugo"); err != nil {
		testkit.Missing(t, "no hugo command: go install github.com/gohugoio/hugo at the version in go.mod")
	}
	dir = t.TempDir()
	write := func(name string, data []byte) error {
		if err := os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(dir, name), data, 0o644)
	}
	for _, file := range txtar.Parse([]byte(host)).Files {
		if err := write(file.Name, file.Data); err != nil {
			t.Fatal(err)
		}
	}
	in, err := read(project, flags)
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
	return dir
}

// runHost builds a Hugo site, with settings such as HUGO_UGLYURLS=true.
func runHost(t *testing.T, dir string, settings ...string) (*built, error) {
	t.Helper()
	hugo := exec.CommandContext(t.Context(), "hugo", "--source", dir)
	hugo.Env = append(os.Environ(), settings...)
	out, err := hugo.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%w\n%s", err, out)
	}
	if _, err := os.Stat(filepath.Join(dir, "go.mod")); err != nil && strings.Contains(string(out), "WARN") {
		t.Errorf("without another's theme, Hugo warns:\n%s", out)
	}
	files := readFolder(t, filepath.Join(dir, "public"))
	for name, text := range files {
		for _, mark := range debris {
			if strings.HasSuffix(name, ".html") && strings.Contains(text, mark) {
				t.Errorf("%s has %s", name, mark)
			}
		}
	}
	return &built{files: files}, nil
}

// notExported matches the line of feeds, and the headline of the example's announcement, which is a hand-written page.
var notExported = regexp.MustCompile(`<p class="facts"><span>RSS:.*?</p>| Urgent jobs go first`)

func TestExportMountsInAStockHugoSite(t *testing.T) {
	host, err := runHost(t, hostWithExport(t, hostSite, afero.NewOsFs(), config.Flags{File: filepath.Join(testkit.Root(), config.FileName)}))
	if err != nil {
		t.Fatal(err)
	}
	checkLinks(t, host.files, "/project/")
	own := ownSite(t, "/project/changes/")
	for _, name := range []string{"pr/219/index.html", "sig/scheduling/1.2/index.html", "gate/prioritylanes/index.html", "releases/index.html"} {
		mounted := host.files["changes/"+name]
		_, got, _ := strings.Cut(mainPart.FindString(mounted), "<h1>")
		_, want, _ := strings.Cut(mainPart.FindString(own.files[name]), "<h1>")
		want = notExported.ReplaceAllString(want, "")
		if got != want || got == "" || !strings.Contains(mounted, "Host's own frame") {
			t.Errorf("%s is\n%s\nwant\n%s", name, got, want)
		}
	}

	tab := browsertest.Open(t)
	tab.Go(browsertest.Serve(t, "/project/", host.fileSystem()) + "changes/search/?q=journal")
	tab.Wait(`document.querySelector('#search-results a[href*="/project/changes/releases/1.2.0/#"]')`)
}

const exportedNotes = `-- CHANGELOG.md --
## 1.2.1
### Added
- **théière:** Whistles. (#3)
### Fixed
- **théière:** Stops. (#2)
- Pours. (#4)
## 1.0.0
- Boils. (#1)
`

func TestExportWorksOrFailsClearlyUnderOtherPaths(t *testing.T) {
	host, err := runHost(t, hostWithExport(t, hostSite, testkit.Files(t, exportedNotes), config.Flags{}), "HUGO_UGLYURLS=true")
	if err != nil {
		t.Fatal(err)
	}
	checkLinks(t, host.files, "/project/")

	_, err = runHost(t, hostWithExport(t, hostSite, testkit.Files(t, exportedNotes), config.Flags{}), "HUGO_REMOVEPATHACCENTS=true")
	if err == nil || !strings.Contains(err.Error(), "not at /project/changes/component/theiere/: turn off") {
		t.Errorf("with removePathAccents: %v", err)
	}
}

// publishedTheme is a Hugo module that many sites use.
const publishedTheme = "github.com/imfing/hextra"

// The site takes back the theme's color-scheme, as many dark themes have none.
func TestExportInAPublishedThemeThatIsDarkAndGerman(t *testing.T) {
	settings := strings.Replace(hostConfig, `title = "Host"`, `title = "Host"
defaultContentLanguage = "de"
params.theme = { default = "dark", displayToggle = false }
params.search.enable = false
[[module.imports]]
path = "`+publishedTheme+`"`, 1)
	dir := hostWithExport(t, settings+`-- go.mod --
module example.com/host
-- assets/css/custom.css --
html { color-scheme: normal !important; }
`, testkit.Files(t, exportedNotes), config.Flags{})
	download := exec.CommandContext(t.Context(), "go", "get", publishedTheme+"@v0.13.0")
	download.Dir = dir
	if out, err := download.CombinedOutput(); err != nil {
		testkit.Missing(t, "cannot download the theme: "+string(out))
	}
	proxy, err := exec.CommandContext(t.Context(), "go", "env", "GOPROXY").Output()
	if err != nil {
		t.Fatal(err)
	}
	host, err := runHost(t, dir, "HUGO_BASEURL=/", "HUGO_MODULE_PROXY="+strings.TrimSpace(string(proxy)))
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.FileServer(host.fileSystem())) // the theme has inline scripts, which annals' policy forbids
	defer server.Close()

	tab := browsertest.Open(t)
	tab.Go(server.URL + "/changes/upgrade/")
	tab.Wait(`document.querySelector(".picker button").textContent == "Compare" && document.querySelector("#upgrade-result .note")`)
	browsertest.AuditPart(t, tab, ".annals", browsertest.Screens[:1])
	tab.Go(server.URL + "/changes/releases/1.2.1/")
	tab.Click("button.switcher-button")
	tab.Wait(`document.querySelector(".switcher-button").textContent == "Switch version" && document.querySelector(".switcher-list a")`)
	browsertest.AuditPart(t, tab, ".annals", browsertest.Screens[:1])
	tab.Errors() // the theme asks for icons that this site does not have
}

// docsyFrame has the class names of Docsy's plain frame, and does to the content what Docsy and Bootstrap do.
// The real theme needs Dart Sass and two packages from npm.
const docsyFrame = `-- layouts/baseof.html --
<!doctype html><html lang="en"><title>{{ .Title }}</title><link rel="icon" href="data:,">
<link rel="stylesheet" href="{{ "frame.css" | relURL }}"><nav id="bar">Host</nav>
<div class="td-default"><main>{{ block "main" . }}{{ end }}</main></div></html>
-- layouts/all.html --
{{ define "main" }}{{ .Content }}{{ end }}
-- static/frame.css --
#bar { position: fixed; top: 0; height: 4rem }
.td-default main section { padding: 5rem 0 }
.row { margin: 0 -1rem }
.row > * { padding: 0 1rem }
`

func TestExportClearsAFixedBarAndKeepsItsSpacing(t *testing.T) {
	host, err := runHost(t, hostWithExport(t, hostConfig+docsyFrame, testkit.Files(t, exportedNotes), config.Flags{}))
	if err != nil {
		t.Fatal(err)
	}
	home, tab := browsertest.Serve(t, "/project/", host.fileSystem()), browsertest.Open(t)
	for _, page := range []string{"", "releases/1.2.1/", "kind/bug/"} {
		tab.Go(home + "changes/" + page)
		faults := browsertest.Eval[[]string](tab, `[
			document.querySelector("h1").getBoundingClientRect().top < 64 && "the title is under the bar",
			...[...document.querySelectorAll("section")].map(section => getComputedStyle(section)).map(style =>
				(parseFloat(style.paddingBottom) > 40 || parseFloat(style.marginLeft) < 0) && "a section has the host's spacing"),
		].filter(Boolean)`)
		if len(faults) > 0 {
			t.Errorf("/%s: %q", page, faults)
		}
	}
}
