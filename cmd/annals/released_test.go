package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// released holds what earlier releases took and made. See its README.
const released = "testdata/released"

func TestReleasedFilesAndURLs(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Files:               []string{released + "/first.txtar", released + "/second.txtar"},
		RequireExplicitExec: true,
		Cmds:                scriptCommands,
		Setup: func(env *testscript.Env) error {
			env.Setenv("CHECKOUT", checkout(t))
			return os.CopyFS(env.WorkDir, os.DirFS(released))
		},
	})
}

// A line reads "annals export: -o --output" or "annals diff: --format text|json".
func TestReleasedCommandsAndFlags(t *testing.T) {
	list, err := os.ReadFile(released + "/flags.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(list)) {
		path, spellings, _ := strings.Cut(line, ": ")
		root := newRoot(func() {})
		root.InitDefaultCompletionCmd()
		command, _, err := root.Find(strings.Fields(path)[1:])
		if err != nil || command.CommandPath() != path {
			t.Errorf("%s is gone", path)
			continue
		}
		command.InitDefaultHelpFlag()
		command.InitDefaultVersionFlag()
		for _, call := range calls(strings.Fields(spellings)) {
			if err := command.ParseFlags(call); err != nil {
				t.Errorf("%s %s: %v", path, call, err)
			}
		}
	}
}

// calls returns each spelling of a flag with each of its choices. Where it has none, "1" is a number, a name or an argument.
func calls(words []string) (all [][]string) {
	values := []string{"1"}
	if last := words[len(words)-1]; !strings.HasPrefix(last, "-") {
		words, values = words[:len(words)-1], strings.Split(last, "|")
	}
	for _, spelling := range words {
		for _, value := range values {
			all = append(all, []string{spelling, value})
		}
	}
	return all
}

func checkout(t *testing.T) string {
	t.Helper()
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	return root
}

// `hasfiles DIR LIST` checks that a folder has each file of a list.
func hasFiles(ts *testscript.TestScript, _ bool, args []string) {
	gone := slices.DeleteFunc(strings.Fields(ts.ReadFile(args[1])), func(name string) bool {
		_, err := os.Stat(filepath.Join(ts.MkAbs(args[0]), name))
		return err == nil
	})
	if len(gone) > 0 {
		ts.Fatalf("%s lacks:\n%s", args[0], strings.Join(gone, "\n"))
	}
}

// `covers OLD NEW` checks that two JSON texts are the same, but for keys that only NEW has.
func covers(ts *testscript.TestScript, _ bool, args []string) {
	var before, now any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &before))
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[1])), &now))
	if found := losses("", before, now); len(found) > 0 {
		ts.Fatalf("%s", strings.Join(found, "\n"))
	}
}

func losses(place string, before, now any) (found []string) {
	switch before := before.(type) {
	case map[string]any:
		if now, ok := now.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(before)) {
				found = append(found, losses(place+"."+key, before[key], now[key])...)
			}
			return found
		}
	case []any:
		if now, ok := now.([]any); ok && len(now) == len(before) {
			for i := range before {
				found = append(found, losses(fmt.Sprintf("%s[%d]", place, i), before[i], now[i])...)
			}
			return found
		}
	default:
		if before == now {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %v, and is %v", place, before, now)}
}
