package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"annals": main})
}

// scriptCommands are the commands that scripts have besides testscript's own. Other test files add theirs.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		Cmds:                scriptCommands,
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("ANNALS_UPDATE") != "",
	})
}
