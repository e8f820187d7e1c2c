//go:build slow

package generator_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
)

// buildWithMkDocs runs `mkdocs build` in each folder. One Python process does all, since starting it takes longest.
func buildWithMkDocs(t *testing.T, dirs ...string) {
	t.Helper()
	mkdocs, err := exec.LookPath("mkdocs")
	if err != nil {
		testkit.Missing(t, "mkdocs is not installed")
	}
	const script = `
import os, sys
from mkdocs.__main__ import cli
for folder in sys.argv[1:]:
    os.chdir(folder)
    cli(["build", "--quiet"], standalone_mode=False)
`
	python := filepath.Join(filepath.Dir(mkdocs), "python")
	if out, err := exec.CommandContext(t.Context(), python, append([]string{"-c", script}, dirs...)...).CombinedOutput(); err != nil {
		t.Fatalf("mkdocs: %v\n%s", err, out)
	}
}

var excludableFiles = []string{
	"top.md", "keys.md", "creds.json", "a.png", "drafts/top.md", "drafts/a/keys.md", "drafts/a.png", "a/internal/keys.md",
	"a/internal/a/top.md", "a/creds.json", "a/drafts/top.md", "internal/keys.md", "templates/top.md", "a/templates/a.png", "{a}.png",
}

func randomPatterns(random *rand.Rand) string {
	parts := []string{
		"*", "**", "**", "*.md", "*.json", "a", "a", "a*", "drafts", "internal", "templates", "top.md", "keys.*", "?.png", "[a-d]*",
		"[!k]*.md", "{a}.png", "d**s",
	}
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	var lines strings.Builder
	for range random.IntN(5) {
		pattern := pick(parts...)
		for range random.IntN(3) {
			pattern += "/" + pick(parts...)
		}
		fmt.Fprintf(&lines, "  %s%s%s%s\n", pick("", "", "!"), pick("", "", "/"), pattern, pick("", "", "/", " "))
	}
	return lines.String() + "  !/index.md\n"
}

func TestPublishesWhatMkDocsDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(20, 20))
	var dirs []string
	for range 150 {
		files, index := afero.NewMemMapFs(), ""
		write := func(name, text string) { must(0, afero.WriteFile(files, name, []byte(text), 0o644))(t) }
		for _, name := range excludableFiles {
			write("docs/"+name, "Text.\n")
			index += fmt.Sprintf("[A link](%s)\n", name)
		}
		write("docs/index.md", index)
		write("theme/main.html", "{{ page.content }}")
		write("annals.toml", "[docs]\ndir = \"docs\"\n")
		write("mkdocs.yml", "site_name: Kettle\nplugins: []\ntheme: {name: null, custom_dir: theme}\n"+
			"exclude_docs: |\n"+randomPatterns(random)+"draft_docs: |\n"+randomPatterns(random))
		dirs = append(dirs, t.TempDir())
		must(0, os.CopyFS(dirs[len(dirs)-1], afero.NewIOFS(files)))(t)
	}
	buildWithMkDocs(t, dirs...)
	kept := 0
	for _, dir := range dirs {
		t.Chdir(dir)
		must(must(generator.Load(t.Context(), generator.Options{}))(t).Build(t.Context(), generator.BuildOptions{}))(t)
		for _, name := range excludableFiles {
			built := strings.Replace(name, ".md", "/index.html", 1)
			_, theirs := os.Stat(filepath.Join("site", built))
			if _, ours := os.Stat(filepath.Join("public", "docs", built)); (ours == nil) != (theirs == nil) {
				t.Errorf("%s: annals publishes it: %t; MkDocs: %t\n%s", name, ours == nil, theirs == nil, must(os.ReadFile("mkdocs.yml"))(t))
			} else if ours != nil {
				kept++
			}
		}
	}
	if all := len(dirs) * len(excludableFiles); kept < all/5 || kept > all*4/5 {
		t.Errorf("the patterns keep back %d of %d files, which tests little", kept, all)
	}
}
