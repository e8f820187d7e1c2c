package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"annals": main, "annals-worker": work})
}

// scriptCommands are the commands that scripts have besides testscript's own.
var scriptCommands = map[string]func(ts *testscript.TestScript, negated bool, args []string){
	"call": call, "status": status,
	"awaitfile": awaitFile, "backdate": backdate, "backdated": backdated, "expand": expandFile, "nowhere": nowhere,
	"repeat": repeat, "sametree": sameTree, "truncate": truncate, "unzip": unzip, "zip": zipFolder,
	"age-clones": ageClones, "commit": commitAll, "git-server": gitServer, "mock-forge": mockForge,
	"await": await, "freeport": freePort, "previews": previews,
	"covers": covers, "hasfiles": hasFiles,
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		Cmds:                scriptCommands,
		RequireExplicitExec: true,
		UpdateScripts:       os.Getenv("ANNALS_UPDATE") != "",
	})
}
