package changelog_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/testkit"
)

var markdownExample = regexp.MustCompile("(?s)\n```markdown\n(.*?\n)```\n")

// The case has no input of its own: it holds what the examples of the manual's page are read as.
func TestExamplesOfTheManual(t *testing.T) {
	testkit.Cases(t, "testdata/manual.txtar", func(t *testing.T, _ afero.Fs) string {
		page, err := os.ReadFile(filepath.Join(testkit.Root(), "content", "docs", "markdown.md"))
		if err != nil {
			t.Fatal(err)
		}
		var out []string
		for _, example := range scan.Submatches(markdownExample, string(page)) {
			result := read(example)
			if len(result.Releases) == 0 || len(result.Releases[0].Notes) == 0 || len(result.Diagnostics) > 0 {
				t.Errorf("this example has no note, or a fault:\n%s", example)
			}
			out = append(out, "======== "+describe(result))
		}
		return strings.Join(out, "\n")
	})
}
