package generator_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/gittest"
)

// A case builds a repository from its "history". Each line of its "calls" is one of
//
//	CONFIG diff FROM TO
//	CONFIG which PR
//	CONFIG page PATH     the words about git on a built page
func TestAnswersFromGit(t *testing.T) {
	pattern, _ := filepath.Abs("testdata/git/*.txtar")
	testkit.Cases(t, pattern, func(t *testing.T, files afero.Fs) string {
		return gittest.Transcript(t, files, func(_ *gittest.Repository, call string, out *strings.Builder) {
			if err := answer(t, out, strings.Fields(call)); err != nil {
				t.Fatal(err)
			}
		})
	})
}

var aboutGit = regexp.MustCompile(`(?:<a href="[^"]*">\(?)?(?:[Cc]onfirmed|shown) by git[^<]*`)

func answer(t *testing.T, out *strings.Builder, words []string) error {
	project, err := generator.Load(t.Context(), generator.Options{Config: words[0]})
	if err != nil {
		return err
	}
	for _, problem := range project.Diagnostics() {
		out.WriteString(problem.Error() + "\n")
	}
	switch words[1] {
	case "diff":
		plan, err := project.Plan(t.Context(), words[2], words[3], generator.PlanOptions{})
		if err != nil {
			return err
		}
		return plan.Write(out, "text")
	case "which":
		return project.Which(out, words[2], "text")
	}
	if _, err := os.Stat("public"); err != nil {
		if _, err := project.Build(t.Context(), generator.BuildOptions{}); err != nil {
			return err
		}
	}
	page, err := os.ReadFile(filepath.Join("public", words[2], "index.html"))
	out.WriteString(strings.Join(aboutGit.FindAllString(string(page), -1), "\n") + "\n")
	return err
}
