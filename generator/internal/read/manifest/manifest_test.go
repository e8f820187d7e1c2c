package manifest

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/testkit"
)

// Each folder at the top of a case is a project. The want lists its packages and its members.
func TestCases(t *testing.T) {
	testkit.Cases(t, "testdata/*.txtar", func(t *testing.T, files afero.Fs) string {
		var out strings.Builder
		r := NewReader(files)
		err := afero.Walk(files, ".", func(dir string, info fs.FileInfo, err error) error {
			if err != nil || !info.IsDir() || dir == "." {
				return err
			}
			top, below, _ := strings.Cut(filepath.ToSlash(dir), "/")
			w := r.Workspace(top)
			line := strings.Trim(fmt.Sprint(r.In(dir)), "{ }")
			line = strings.NewReplacer("false", "", "true", "private").Replace(line)
			if w.Has(below) {
				line += " member"
			} else if w.Excludes(below) {
				line += " excluded"
			}
			fmt.Fprintln(&out, strings.Join(strings.Fields(filepath.ToSlash(dir)+": "+line), " "))
			for _, problem := range r.Problems(dir) {
				fmt.Fprintln(&out, filepath.ToSlash(problem.Error()))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return out.String()
	})
}

func TestAListThatIsOnlyATagNamesNoMembers(t *testing.T) {
	if members, _ := yamlMembers("pnpm-workspace.yaml", []byte("packages: !!seq\n")); len(members) > 0 {
		t.Errorf("the members are %q", members)
	}
}
