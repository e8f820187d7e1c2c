package source

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/discover"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/gittest"
)

// A case builds a repository from its "history", if it has one. Each line of its "calls" is a config.Flags as JSON,
// a git command to run, or "cd FOLDER".
func TestRepositories(t *testing.T) {
	testkit.Cases(t, "testdata/repository/*.txtar", func(t *testing.T, files afero.Fs) string {
		transcript := gittest.Transcript(t, files, func(built *gittest.Repository, call string, out *strings.Builder) {
			switch words := strings.Fields(call); words[0] {
			case "git":
				built.Git(words[1:]...)
			case "cd":
				t.Chdir(words[1])
			default:
				out.WriteString(describeCall(t, call))
			}
		})
		return strings.ReplaceAll(transcript, "https://github.com/example/widget", "REPO")
	})
}

func describeCall(t *testing.T, call string) string {
	var flags config.Flags
	if err := json.Unmarshal([]byte(call), &flags); err != nil {
		t.Fatal(err)
	}
	result := load(t, afero.NewOsFs(), flags)
	if len(result.History.Releases) > 0 {
		checkReadsBack(t, result.History)
	}
	result.Diagnostics = append(result.Diagnostics, result.Unnoted...)
	return strings.ReplaceAll(describe(result), " Source={git 0}", "")
}

func TestGitRunsNoMoreOftenForALongerHistory(t *testing.T) {
	runsFor := func(releases int) int {
		script := "-- history --\n"
		for i := range releases {
			script += fmt.Sprintf("commit c%d\n  fix: mend part %[1]d (#1%[1]d)\n  > file %[1]d\ntag v1.%[1]d.0\n", i)
		}
		gittest.Build(t, testkit.Files(t, script+"-- annals.toml --\ngit_evidence = true\nnext = true\n"))
		cfg, err := discover.Configure(t.Context(), afero.NewOsFs(), config.Flags{})
		if err != nil {
			t.Fatal(err)
		}
		trace := filepath.Join(t.TempDir(), "trace")
		t.Setenv("GIT_TRACE", trace)
		if got := NewLoader(afero.NewOsFs()).Load(t.Context(), cfg); countNotes(got.History) != releases {
			t.Errorf("got %s", describe(got))
		}
		log, _ := os.ReadFile(trace)
		return strings.Count(string(log), "built-in: git")
	}
	if few, many := runsFor(2), runsFor(40); few == 0 || many != few {
		t.Errorf("git ran %d times for 2 releases, and %d times for 40", few, many)
	}
}
