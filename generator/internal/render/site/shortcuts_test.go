package site

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/testkit"
)

// Any template of the user's switches off the shared frame, the joined lists and the direct access to a page's data.
func TestAnUnusedTemplateChangesNoByte(t *testing.T) {
	archives := []string{`-- CHANGELOG.md --
## 1.1.0
### Downloads
| filename | sha512 hash |
| --- | --- |
| [a.tgz](https://example.com/a.tgz) | 0123456789abcdef0123456789abcdef |
| [b.tgz](https://example.com/b.tgz) | fedcba9876543210fedcba9876543210 |
### Dependencies
#### Changed
- example.com/lid: v1.0.0 → v1.1.0
- example.com/spout: v2.0.0 → v2.1.0
-- annals.toml --
`}
	for _, name := range []string{"release", "backport", "products", "mkdocs"} {
		data, err := os.ReadFile("testdata/pages/" + name + ".txtar")
		if err != nil {
			t.Fatal(err)
		}
		_, files, _ := strings.Cut(string(data), "-- ") // after the case's comment
		archives = append(archives, "-- annals.toml --\n-- "+files)
	}
	for _, archive := range archives {
		plain := mustBuild(t, testkit.Files(t, archive), config.Flags{})
		own := mustBuild(t, testkit.Files(t, archive+"-- layouts/_partials/unused.html --\nx\n"), config.Flags{})
		if !own.tree.Theme.HasOwnTemplates() {
			t.Fatal("the template was not read")
		}
		if diff := cmp.Diff(own.files, plain.files); diff != "" {
			t.Errorf("-with the template +without:\n%s", diff)
		}
	}
}

func TestABackportsRelativeLinkStartsAtItsOwnFile(t *testing.T) {
	const note = "- Close the lid, as [the guide](guide.md) says. (#7)\n"
	site := mustBuild(t, testkit.Files(t, `-- annals.toml --
sources = ["notes"]
repository = "https://github.com/example/kettle"
-- notes/1.0/1.0.1.md --
`+note+`-- notes/1.1/1.1.1.md --
`+note), config.Flags{})
	for version, folder := range map[string]string{"1.0.1": "1.0", "1.1.1": "1.1"} {
		if page := site.files["releases/"+version+"/index.html"]; !strings.Contains(page, "/"+folder+`/guide.md"`) {
			t.Errorf("%s does not link the guide in %s/:\n%s", version, folder, page)
		}
	}
}

func TestHugoThatWasStartedAheadShowsTheNextSite(t *testing.T) {
	files := testkit.Files(t, "-- annals.toml --\n-- CHANGELOG.md --\n## 1.0.0\n- Brews.\n")
	var last *Site
	defer func() { last.Close() }()
	for _, step := range []struct{ file, text, want string }{
		{"CHANGELOG.md", "## 1.0.0\n- Boils.\n", "Boils."},
		{"CHANGELOG.md", "## 1.0.0\n- Pours. (#1)\n", `<a href="/pr/">`}, // the cached header has changed
		{"layouts/_partials/annals/note.html", "first {{ .ID }}", "first v1.0.0"},
		{"layouts/_partials/annals/note.html", "second {{ .ID }}", "second v1.0.0"},
	} {
		if err := afero.WriteFile(files, step.file, []byte(step.text), 0o644); err != nil {
			t.Fatal(err)
		}
		in, err := read(files, config.Flags{})
		if in.Previous = last; err == nil {
			last, err = New(in)
		}
		if err != nil {
			t.Fatal(err)
		}
		page, _, err := last.File(t.Context(), "releases/1.0.0/index.html")
		if err != nil || !strings.Contains(string(page), step.want) {
			t.Errorf("after %q the page lacks %q: %v\n%s", step.text, step.want, err, page)
		}
		last.ExpectRender()
	}
}
