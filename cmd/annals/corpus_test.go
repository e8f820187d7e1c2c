//go:build slow

package main

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestAnOperatorsPlanOnKubernetes(t *testing.T) {
	t.Parallel()
	kubernetes := corpus(t, "kubernetes")
	testscript.Run(t, testscript.Params{
		Files:               []string{"testdata/corpus/uses.txtar"},
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("KUBERNETES", kubernetes)
			return nil
		},
	})
}

// corpus does what testkit.Corpus does, which is internal to the generator.
func corpus(t *testing.T, name string) string {
	t.Helper()
	path := filepath.Join(cmp.Or(os.Getenv("ANNALS_CORPUS"), "../shared/corpus"), name)
	if !filepath.IsAbs(path) {
		path = filepath.Join("..", "..", path)
	}
	path, _ = filepath.Abs(path)
	if _, err := os.Stat(path); err != nil {
		t.Fatal("the corpus has no " + name + ": set ANNALS_CORPUS to its folder")
	}
	return path
}
