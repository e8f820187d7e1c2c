package docs

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/gittest"
)

const withSnippets = "-- mkdocs.yml --\nmarkdown_extensions: [pymdownx.snippets: {restrict_base_path: false}]\n"

func TestSnippetsIncludeOnlyWhatMayBePublished(t *testing.T) {
	gittest.Build(t, testkit.Files(t, withSnippets+`-- history --
commit first
  > .gitignore *.pem
-- annals.toml --
docs.exclude = ["internal.md"]
-- key.pem --
secret
-- .env --
secret
-- docs/internal.md --
secret
-- part.md --
one
two
-- docs/index.md --
--8<-- "part.md"

--8<-- "key.pem"

--8<-- ".env"

--8<-- ".git/HEAD"

--8<-- "docs/internal.md"

--8<-- "part.md:missing"
`))
	files := afero.NewOsFs()
	c, err := NewReader(files).Working(configOf(t, files))
	if err != nil {
		t.Fatal(err)
	}
	document := c.Front().Document()
	var lines []int
	for _, omission := range document.Omissions {
		lines = append(lines, omission.Line)
	}
	if got := fmt.Sprint(document.Sections[0].Text, lines); got != "one two[3 5 7 9 11]" {
		t.Errorf("got %s", got)
	}
}

func TestAPageFollowsItsSnippet(t *testing.T) {
	files := testkit.Files(t, withSnippets+"-- docs/index.md --\n--8<-- \"part.md\"  \r\n")
	reader := NewReader(files)
	for _, saved := range []string{"first", "\ufeffsecond\r\n"} {
		if err := afero.WriteFile(files, "part.md", []byte(saved), 0o644); err != nil {
			t.Fatal(err)
		}
		c, err := reader.Working(configOf(t, files))
		if err != nil || c.Front().Outline().Sections[0].Text != strings.Trim(saved, "\ufeff\r\n") {
			t.Errorf("after saving %q: got %v, %v", saved, c.Front().Outline(), err)
		}
	}
}

func TestSnippetsThatMultiplyAreRefused(t *testing.T) {
	project := withSnippets + "-- docs/index.md --\n--8<-- \"0.md\"\n"
	for i := range 30 {
		project += fmt.Sprintf("-- %d.md --\n%s", i, strings.Repeat(fmt.Sprintf("--8<-- \"%d.md\"\n", i+1), 10))
	}
	files := testkit.Files(t, project)
	if got := describe(NewReader(files).Working(configOf(t, files))); !strings.Contains(got, "docs/index.md: error: its snippets make") {
		t.Errorf("got %s", got)
	}
}
