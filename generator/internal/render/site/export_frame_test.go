//go:build slow

package site

import (
	"strings"
	"testing"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/browsertest"
)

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
	settings, _, _ := strings.Cut(hostSite, "-- layouts/baseof.html --")
	host, err := runHost(t, hostWithExport(t, settings+docsyFrame, testkit.Files(t, exportedNotes), config.Flags{}))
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
