package generator_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator"
)

// removalsChangelog has the releases 1.0.0 to 1.N.0, each with some removals that show a block of code.
func removalsChangelog(product string, releases, notes int) string {
	var text strings.Builder
	for minor := releases; minor >= 0; minor-- {
		fmt.Fprintf(&text, "## 1.%d.0\n\n", minor)
		for i := range notes {
			fmt.Fprintf(&text, "- Remove the `--%s-%d-%d` flag, as @ada asked (#%d)\n\n  ```\n  - an item\n  </details>\n  ```\n",
				product, minor, i, 1000*minor+i+1)
		}
	}
	return text.String()
}

func TestTheStackFitsInAComment(t *testing.T) {
	t.Parallel()
	files, config := afero.NewMemMapFs(), ""
	for name, notes := range map[string]int{"large": 150, "larger": 200, "small": 1} {
		config += fmt.Sprintf("[[product]]\nname = %q\nsources = [\"%[1]s.md\"]\nrunning = \"1.0.0\"\n", name)
		if err := afero.WriteFile(files, name+".md", []byte(removalsChangelog(name, 2, notes)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if err := afero.WriteFile(files, "annals.toml", []byte(config), 0o644); err != nil {
		t.Fatal(err)
	}
	for _, conditions := range [][]string{nil, {"removal"}} {
		how := generator.StackOptions{PlanOptions: generator.PlanOptions{FailOn: conditions}}
		plans, err := generator.PlanStack(t.Context(), generator.Options{Files: files}, how)
		if err != nil {
			t.Fatal(err)
		}
		var out strings.Builder
		if err := plans.Write(&out, "markdown"); err != nil {
			t.Fatal(err)
		}
		comment := out.String()
		if len(comment) > 65_536 || len(comment) < 60_000 {
			t.Errorf("%v: the comment has %d bytes", conditions, len(comment))
		}
		wanted := map[string]int{"\n<details>": 3, "</details>": 3, "The rest does not fit": 2, "`--small-1-0` flag": 1, "@ada": 0}
		for text, want := range wanted {
			if got := strings.Count(comment, text); got != want {
				t.Errorf("%v: the comment has %q %d times, want %d", conditions, text, got, want)
			}
		}
		if strings.Count(comment, "```")%2 != 0 {
			t.Errorf("%v: a block of code is cut", conditions)
		}
	}
}
