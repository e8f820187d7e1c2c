package generator_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/annals/annals/generator"
)

const builtDocs = "base_url = \"https://example.com%s\"\n[archive]\ndir = \"snapshots\"\nunpack = []\n[docs]\nbuilt = \"site\"\n%s"

// buildManual does as a docs tool would. Its pages need their inline script and style.
func buildManual(t *testing.T, version string, pages map[string]string) {
	t.Helper()
	must(0, os.RemoveAll("site"))(t)
	must(0, os.MkdirAll("site/_static", 0o755))(t)
	saveFile(t, "site/_static/version.css", "/* "+version+" */")
	for name, text := range pages {
		saveFile(t, "site/"+name+".html", fmt.Sprintf(`<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Kettle %s</title>
<link rel="icon" href="data:,"><link rel="stylesheet" href="_static/version.css"><style>h1 { color: rgb(1, 2, 3) }</style>
<script>window.manual = %[1]q</script></head><body><main><h1>%s</h1><h2 id="how">How</h2><p>%s</p></main></body></html>`, version, name, text))
	}
}

// builtProject has the manuals of 1.0.0, 1.0.1 and 2.0.0 in snapshots, and today's in site/.
func builtProject(t *testing.T, root, settings string) *generator.Project {
	t.Helper()
	t.Chdir(t.TempDir())
	saveFile(t, "CHANGELOG.md", "## 2.0.0 (2024-03-01)\n- Add a timer.\n## 1.0.1 (2024-02-01)\n- Fix the lid.\n## 1.0.0 (2024-01-01)\n- First.\n")
	project := configured(t, fmt.Sprintf(builtDocs, root, "versions = 2\n"+settings))
	for version, pages := range map[string]map[string]string{
		"1.0.0": {"index": "Welcome.", "boil": "Rub two sticks."},
		"1.0.1": {"index": "Welcome.", "boil": "Press the lever.", "whistle": "It whistles."},
		"2.0.0": {"index": "Welcome.", "boil": "Press the button.", "timer": "Set it."},
	} {
		buildManual(t, version, pages)
		must(project.Snapshot(t.Context(), version, generator.SnapshotOptions{}))(t)
	}
	buildManual(t, "next", map[string]string{"index": `<a href="../releases/">Notes</a>`, "boil": "Press the screen.", "timer": "Set it."})
	return project
}

func TestBuiltDocsAreServedFromSnapshots(t *testing.T) {
	project := builtProject(t, "/sub/", "")
	built := must(project.Build(t.Context(), generator.BuildOptions{}))(t)
	if len(built.Diagnostics) > 0 {
		t.Error(built.Diagnostics)
	}
	expect(t, "public",
		[2]string{"docs/boil.html", "the screen"},
		[2]string{"v2.0/docs/boil.html", "the button"},
		[2]string{"v1.0/docs/boil.html", "the lever"},
		[2]string{"v1.0/docs/_static/version.css", "1.0.1"},
		[2]string{"v1.0/docs/boil.html", `<link rel="canonical" href="https://example.com/sub/docs/boil.html"><script defer src="/sub/assets/built.`},
		[2]string{"v1.0/docs/boil.html", "NOT ../assets/"},
		[2]string{"sitemap.xml", "/sub/docs/timer.html"},
		[2]string{"sitemap.xml", "NOT v1.0/docs/boil.html"},
		[2]string{"upgrade/1.0/2.0/index.html", `href="/sub/v2.0/docs/timer.html"`},
		[2]string{"upgrade/1.0/2.0/index.html", `href="/sub/v2.0/docs/boil.html"`},
		[2]string{"upgrade/1.0/2.0/index.html", `href="/sub/v1.0/docs/whistle.html"`},
		[2]string{"upgrade/1.0/2.0/index.html", `NOT href="/sub/v2.0/docs/"`},
		[2]string{"_headers", "/sub/releases/*\n  Content-Security-Policy"},
	)

	// The same snapshots serve a manual that has moved to the root.
	buildManual(t, "next", map[string]string{"index": "At the root."})
	must(configured(t, fmt.Sprintf(builtDocs, "/", "versions = 2\npath = \"/\"\n")).Build(t.Context(), generator.BuildOptions{}))(t)
	expect(t, "public", [2]string{"index.html", "At the root."}, [2]string{"v1.0/boil.html", "the lever"}, [2]string{"releases/index.html", "2.0.0"})

	must(0, os.Remove("snapshots/notes-1.0.0.zip"))(t)
	must(0, os.Remove("snapshots/notes-1.0.1.zip"))(t)
	if _, err := project.Build(t.Context(), generator.BuildOptions{}); !strings.Contains(fmt.Sprint(err), "no snapshot with a built manual of the series 1.0") {
		t.Errorf("got %v", err)
	}
	// Today's build is not the manual of an old release.
	made := must(project.SnapshotAll(t.Context(), generator.SnapshotOptions{}))(t)
	if _, err := project.Build(t.Context(), generator.BuildOptions{}); err == nil || !strings.Contains(made.Warnings.Error(), "no manual: 1.0.1, 1.0.0") {
		t.Errorf("got %v and %v", err, made.Warnings)
	}
}

func TestBadBuiltDocsLeaveTheLastSite(t *testing.T) {
	t.Chdir(t.TempDir())
	saveFile(t, "CHANGELOG.md", "## 1.0.0 (2024-01-01)\n- First.\n")
	project := configured(t, fmt.Sprintf(builtDocs, "/sub/", "versions = 1\n"))
	buildManual(t, "1.0.0", map[string]string{"index": `<img src="/assets/lid.png"><a href="../../up.html">Up</a><a href="/sub/releases/">Notes</a>`})
	built := must(project.Build(t.Context(), generator.BuildOptions{}))(t)
	made := must(project.Snapshot(t.Context(), "1.0.0", generator.SnapshotOptions{Dir: t.TempDir()}))(t)
	want := []string{
		`site/index.html: warning: the link to "/assets/lid.png" does not fit /sub/docs/, where these docs are served (and 1 more) [docs-base]`,
		`site/index.html: warning: the link to "/assets/lid.png" does not fit /sub/v1.0/docs/, where these docs are served (and 1 more) [docs-base]`,
	}
	if diff := cmp.Diff(want, lines(append(built.Diagnostics.Only(generator.SeverityWarning), made.Warnings...))); diff != "" {
		t.Error(diff)
	}
	for _, step := range []struct {
		change func() error
		want   string
	}{
		{func() error { return os.Symlink(filepath.Join("..", "CHANGELOG.md"), "site/notes.txt") }, "link does not lead to a file of site"},
		{func() error { return os.RemoveAll("site") }, "there is no folder site"},
		{func() error { return os.Mkdir("site", 0o755) }, "site has no index.html"},
	} {
		must(0, step.change())(t)
		if _, err := project.Build(t.Context(), generator.BuildOptions{}); !strings.Contains(fmt.Sprint(err), step.want) {
			t.Errorf("got %v, want %s", err, step.want)
		}
		expect(t, "public", [2]string{"docs/index.html", "lid.png"})
	}
}
