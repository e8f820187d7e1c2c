//go:build slow

package main

import (
	"cmp"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"
)

// actionStep is a step of a workflow or of a composite action.
type actionStep struct {
	Uses, Run string
	With, Env map[string]string
	Folder    string `yaml:"working-directory"`
}

// `action WORKFLOW` runs action.yml as GitHub's runner would, with the inputs that the workflow gives it.
func runAction(ts *testscript.TestScript, _ bool, args []string) {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []actionStep }
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(ts.Getenv("RELEASE")+"/action.yml")), &action))
	given := inputsOfAction(ts, args[0])
	var expressions []string
	for name, input := range action.Inputs {
		expressions = append(expressions, "${{ inputs."+name+" }}", cmp.Or(given[name], input.Default))
		delete(given, name)
	}
	if len(given) > 0 {
		ts.Fatalf("the action has no such inputs: %v", given)
	}
	expand := strings.NewReplacer(expressions...).Replace

	temporary := ts.Getenv("TMPDIR")
	for _, step := range action.Runs.Steps {
		added, _ := os.ReadFile(temporary + "/path") // there once a step has written it
		shell := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		shell.Dir = ts.MkAbs(expand(step.Folder))
		shell.Env = []string{
			"PATH=" + strings.ReplaceAll(string(added), "\n", ":") + ts.Getenv("PATH"),
			"HOME=" + ts.Getenv("HOME"), "ANNALS_RELEASES=" + ts.Getenv("ANNALS_RELEASES"),
			"RUNNER_TEMP=" + temporary, "GITHUB_PATH=" + temporary + "/path", "GITHUB_ACTION_PATH=" + ts.Getenv("RELEASE"),
		}
		for name, value := range step.Env {
			shell.Env = append(shell.Env, name+"="+expand(value))
		}
		if out, err := shell.CombinedOutput(); err != nil {
			ts.Fatalf("%s: %v\n%s", step.Run, err, out)
		}
	}
}

func inputsOfAction(ts *testscript.TestScript, name string) map[string]string {
	var workflow struct {
		Jobs map[string]struct{ Steps []actionStep }
	}
	text := strings.ReplaceAll(ts.ReadFile(name), "${{ steps.pages.outputs.base_url }}", "https://example.com/pages")
	ts.Check(yaml.Unmarshal([]byte(text), &workflow))
	steps := workflow.Jobs["publish"].Steps
	at := slices.IndexFunc(steps, func(step actionStep) bool { return step.Uses == "annals/annals@v1.2.3" })
	if at < 0 {
		ts.Fatalf("%s does not use the action of its release", name)
	}
	return steps[at].With
}
