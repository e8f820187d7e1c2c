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
	Uses, If, Run string
	With, Env     map[string]string
	Folder        string `yaml:"working-directory"`
}

// `action WORKFLOW` runs action.yml as GitHub's runner would, with the inputs that the workflow gives it.
// $BASE_SHA is the base of the pull request, and the job's summary goes to $WORK/summary.md.
func runAction(ts *testscript.TestScript, negated bool, args []string) {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []actionStep }
	}
	ts.Check(yaml.Unmarshal([]byte(ts.ReadFile(ts.Getenv("RELEASE")+"/action.yml")), &action))
	given := inputsOfAction(ts, args[0])
	var expressions []string
	for name, input := range action.Inputs {
		value := strings.ReplaceAll(cmp.Or(given[name], input.Default), "${{ github.event.pull_request.base.sha }}", ts.Getenv("BASE_SHA"))
		expressions = append(expressions, "${{ inputs."+name+" }}", value)
		delete(given, name)
	}
	if len(given) > 0 {
		ts.Fatalf("the action has no such inputs: %v", given)
	}
	expand := strings.NewReplacer(expressions...).Replace

	temporary := ts.Getenv("TMPDIR")
	for _, step := range action.Runs.Steps {
		if step.If != "" && step.If != expand("inputs.mode == '${{ inputs.mode }}'") {
			continue
		}
		added, _ := os.ReadFile(temporary + "/path") // there once a step has written it
		shell := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		shell.Dir = ts.MkAbs(expand(step.Folder))
		shell.Env = []string{
			"PATH=" + strings.ReplaceAll(string(added), "\n", ":") + ts.Getenv("PATH"),
			"HOME=" + ts.Getenv("HOME"), "ANNALS_RELEASES=" + ts.Getenv("ANNALS_RELEASES"),
			"RUNNER_TEMP=" + temporary, "GITHUB_PATH=" + temporary + "/path", "GITHUB_ACTION_PATH=" + ts.Getenv("RELEASE"),
			"GITHUB_STEP_SUMMARY=" + ts.Getenv("WORK") + "/summary.md",
		}
		for name, value := range step.Env {
			shell.Env = append(shell.Env, name+"="+expand(value))
		}
		if out, err := shell.CombinedOutput(); err != nil && negated {
			return
		} else if err != nil {
			ts.Fatalf("%s: %v\n%s", step.Run, err, out)
		}
	}
	if negated {
		ts.Fatalf("the action has passed")
	}
}

func inputsOfAction(ts *testscript.TestScript, name string) map[string]string {
	var workflow struct {
		Jobs map[string]struct{ Steps []actionStep }
	}
	text := strings.ReplaceAll(ts.ReadFile(name), "${{ steps.pages.outputs.base_url }}", "https://example.com/pages")
	ts.Check(yaml.Unmarshal([]byte(text), &workflow))
	steps := slices.Concat(workflow.Jobs["publish"].Steps, workflow.Jobs["plan"].Steps)
	at := slices.IndexFunc(steps, func(step actionStep) bool { return step.Uses == "annals/annals@v1.2.3" })
	if at < 0 {
		ts.Fatalf("%s does not use the action of its release", name)
	}
	return steps[at].With
}
