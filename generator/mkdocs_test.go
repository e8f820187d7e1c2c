package generator_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/annals/annals/generator"
)

const mkdocsProject = `
-- mkdocs.yml --
site_name: Kettle
site_url: https://kettle.example.com
repo_url: https://bob:secret@github.com/example/kettle
repo_name: The source
theme: {name: material, logo: logo.svg, palette: [{primary: white, accent: teal}]}
markdown_extensions: [pymdownx.snippets]
-- CHANGELOG.md --
## 1.0.0 (2024-01-01)
- First. See [how](docs/Boil.md#cafe-mode).
-- part.md --
Press the lever.
-- docs/index.md --
<h1>Kettle</h1>

[Boil](Boil.md#cafe-mode), [GitHub's way](Boil.md#café-mode) and [what is new](changes.md).
-- docs/Boil.md --
# Boil

## Café mode

--8<-- "part.md"

[Home](index.md)
-- docs/changes.md --
--8<-- "CHANGELOG.md"
-- docs/CNAME --
kettle.example.com
-- docs/logo.svg --
<svg xmlns="http://www.w3.org/2000/svg"/>
`

// initMkDocs sets annals up in a MkDocs project whose snippet has changed since its one tag.
func initMkDocs(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	must(0, os.CopyFS(".", must(txtar.FS(txtar.Parse([]byte(mkdocsProject))))(t)))(t)
	runGit(t, "init")
	runGit(t, "add", "-A")
	runGit(t, "commit", "-m", "First")
	runGit(t, "tag", "v1.0.0")
	saveFile(t, "part.md", "Press the button.\n")
	_, _, err := generator.Init(t.Context(), generator.InitOptions{})
	must(0, err)(t)
}

func buildWithSetting(t *testing.T, old, changed string) (generator.Built, error) {
	t.Helper()
	saveFile(t, "annals.toml", strings.Replace(string(must(os.ReadFile("annals.toml"))(t)), old, changed, 1))
	return must(generator.Load(t.Context(), generator.Options{Strict: true}))(t).Build(t.Context(), generator.BuildOptions{})
}

func TestInitKeepsTheURLsOfMkDocs(t *testing.T) {
	initMkDocs(t)
	must(buildWithSetting(t, "# versions", "versions"))(t)
	followLinks(t, "public", "/")
	expect(t, "public",
		[2]string{"index.html", `<a href="/Boil/#cafe-mode">Boil</a>`},
		[2]string{"index.html", `<a href="/releases/">what is new</a>`},
		[2]string{"index.html", `<img src="/logo.svg"`},
		[2]string{"index.html", `href="https://github.com/example/kettle">The source`},
		[2]string{"Boil/index.html", "the button"},
		[2]string{"v1.0/Boil/index.html", "the lever"},
		[2]string{"v1.0/Boil/index.html", `<a href="/v1.0/">Home</a>`},
		[2]string{"changes/index.html", `id="100-2024-01-01"`},
		[2]string{"releases/1.0.0/index.html", `href="/Boil/#cafe-mode"`},
		[2]string{"CNAME", "kettle.example.com"},
	)
	if count := strings.Count(string(must(os.ReadFile("public/index.html"))(t)), "<h1"); count != 1 {
		t.Errorf("the front page has %d titles", count)
	}

	saveFile(t, "docs/search.md", "# Search\n")
	if _, err := buildWithSetting(t, "", ""); !strings.Contains(fmt.Sprint(err), "this would replace /search/") {
		t.Errorf("got %v", err)
	}

	must(0, os.Remove("docs/search.md"))(t)
	must(buildWithSetting(t, `path = "/"`, `path = "/manual/"`))(t)
	followLinks(t, "public", "/")
	expect(t, "public", [2]string{"Boil/index.html", "url=/manual/Boil/"}, [2]string{"CNAME", "kettle.example.com"})
}
