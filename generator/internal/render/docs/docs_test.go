package docs

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	toml "github.com/pelletier/go-toml/v2"
	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/base/publishable"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/gittest"
)

// TestWorkingTree shows, for each project, the navigation, the files that are published and the diagnostics.
// A case that has a "history" runs in a git checkout.
func TestWorkingTree(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		if inGit, _ := afero.Exists(files, "history"); inGit {
			gittest.Build(t, files)
			files = afero.NewOsFs()
		}
		return describe(NewReader(files).Working(configOf(t, files)))
	})
}

func configOf(t *testing.T, files afero.Fs) *config.Config {
	t.Helper()
	cfg := config.Default()
	cfg.File, cfg.Dir, cfg.Docs.Dir = "annals.toml", ".", "docs"
	data, _ := afero.ReadFile(files, cfg.File) // most cases need none
	if err := toml.Unmarshal(data, cfg); err != nil {
		t.Fatal(err)
	}
	if cfg.Docs.Built != "" {
		cfg.Docs.Dir = ""
	}
	return cfg
}

func describe(c *Content, err error) string {
	if err != nil {
		return filepath.ToSlash(err.Error())
	}
	var out strings.Builder
	var list func(pages []*Page, indent string)
	list = func(pages []*Page, indent string) {
		for _, page := range pages {
			fmt.Fprintln(&out, strings.TrimRight(fmt.Sprintf("%s%s /%s %s", indent, page.Label, page.Path, page.Leads), " "))
			list(page.Children, indent+"  ")
		}
	}
	list(c.Home.Children, "")
	for _, page := range c.Pages {
		if page.Unlisted {
			fmt.Fprintf(&out, "unlisted /%s\n", page.Path)
		}
		for _, alias := range page.Aliases {
			fmt.Fprintf(&out, "/%s leads to /%s\n", alias, page.Path)
		}
	}
	for _, redirect := range c.Redirects {
		if redirect.Page != nil {
			redirect.To = "/" + string(redirect.Page.Path)
		}
		fmt.Fprintf(&out, "/%s leads to %s\n", redirect.From, redirect.To)
	}
	files := c.Borrowed(func(name string) bool { return c.Files[name] != "" })
	maps.Copy(files, c.Files)
	maps.Copy(files, c.RootFiles)
	if c.Built != nil {
		maps.Copy(files, c.Built.Files)
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(&out, "file /%s\n", name)
	}
	for _, d := range append(publishable.Report(c.LeftOut), c.Diagnostics...) {
		fmt.Fprintln(&out, filepath.ToSlash(d.Error()))
	}
	return out.String()
}

// Each configuration either keeps docs/secret.md back, or stops the build at the line that cannot be read.
func TestExclusionsHoldOrStopTheBuild(t *testing.T) {
	for name, c := range map[string]struct{ files, stopsAt string }{
		"plain":           {files: "-- mkdocs.yml --\nexclude_docs: secret.md"},
		"yaml":            {files: "-- mkdocs.yaml --\ndraft_docs: secret.md"},
		"aside":           {files: "-- config/mkdocs.yml --\ndocs_dir: ../docs\nexclude_docs: secret.md"},
		"other name":      {files: "-- mkdocs.en.yml --\nexclude_docs: secret.md"},
		"inherited":       {files: "-- mkdocs.yml --\nINHERIT: a/base.yml\n-- a/base.yml --\nexclude_docs: secret.md"},
		"repeated key":    {files: "-- mkdocs.yml --\nsite_name: a\nsite_name: b\nexclude_docs: secret.md"},
		"alias":           {files: "-- mkdocs.yml --\nextra: {hidden: &a secret.md}\nexclude_docs: *a"},
		"merge":           {files: "-- mkdocs.yml --\nextra: &a {exclude_docs: secret.md}\n<<: *a"},
		"other tags":      {files: "-- mkdocs.yml --\nsite_url: !ENV URL\nf: !!python/name:a.b\nexclude_docs: secret.md"},
		"lists apart":     {files: "-- mkdocs.yml --\nexclude_docs: secret.md\ndraft_docs: '!secret.md'"},
		"comment":         {files: "-- mkdocs.yml --\nexclude_docs: |\n  secret.md  # not yet"},
		"windows":         {files: "-- mkdocs.yml --\n\ufeffexclude_docs: |\r\n  secret.md\r\n  other.md\r"},
		"plugin glob":     {files: "-- mkdocs.yml --\nplugins: [search, exclude: {glob: ['*[!x]ret.*']}]"},
		"plugin regex":    {files: "-- mkdocs.yml --\nplugins: {exclude: {regex: 'sec'}}"},
		"docusaurus":      {files: "-- docusaurus.config.ts --\n// exclude: more\nconst a = {include: ['*.md'], exclude: ['**/s*.{md,mdx}']}"},
		"annals":          {files: "-- annals.toml --\ndocs.exclude = ['/secret.*']"},
		"environment":     {"-- mkdocs.yml --\na: b\nexclude_docs: !ENV [HIDDEN, '']", "mkdocs.yml:2:"},
		"stated twice":    {"-- mkdocs.yml --\nexclude_docs: secret.md\nexclude_docs: a", "mkdocs.yml:2:"},
		"syntax":          {"-- mkdocs.yml --\nexclude_docs: secret.md\na: b: c", "mkdocs.yml:2:"},
		"list":            {"-- mkdocs.yml --\nexclude_docs: [secret.md]", "mkdocs.yml:1:"},
		"bad pattern":     {"-- mkdocs.yml --\nexclude_docs: |\n  a\n  secret[", "mkdocs.yml:3:"},
		"no parent":       {"-- mkdocs.yml --\n\nINHERIT: base.yml", "mkdocs.yml:2:"},
		"own parent":      {"-- mkdocs.yml --\nINHERIT: mkdocs.yml", "mkdocs.yml:1:"},
		"python regex":    {"-- mkdocs.yml --\nplugins:\n- exclude:\n    regex: ['(?!index)']", "mkdocs.yml:3:"},
		"unknown plugin":  {"-- mkdocs.yml --\nplugins:\n- file-filter", "mkdocs.yml:2:"},
		"broken aside":    {"-- config/mkdocs.yml --\ndocs_dir: ../docs\na: b: c", "config/mkdocs.yml:2:"},
		"script":          {"-- docusaurus.config.js --\nconst docs = {\n  exclude: [...usual, 'secret.md'],\n}", "docusaurus.config.js:2:"},
		"runaway aliases": {"-- mkdocs.yml --\na: &a [*a, *a]", "mkdocs.yml:1: error: YAML may nest"},
	} {
		t.Run(name, func(t *testing.T) {
			files := testkit.Files(t, c.files+"\n-- docs/index.md --\n-- docs/secret.md --\n")
			got, want := describe(NewReader(files).Working(configOf(t, files))), cmp.Or(c.stopsAt, "Docs /docs/\n")
			if !strings.HasPrefix(got, want) || strings.Contains(got, "/secret/") {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}
