//go:build slow

package upgradedata_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/annals/annals/generator"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/gittest"
)

func TestPageAndCommandAgreeOnWhatGitProves(t *testing.T) {
	script, err := os.ReadFile(filepath.Join(testkit.Root(), "generator", "testdata", "git", "backports.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	checkout := gittest.Build(t, testkit.Files(t, string(script)))
	s := openHere(t, generator.Options{Config: "on.toml"})

	s.visit("?from=1.0.1&to=1.1.0")
	s.want(t, "#lost .note-text", "Descale sooner.")
	s.want(t, "#confirmed .note-text", "Shut the lid. | Mend the handle. | Stop the drip. | Quiet the whistle. | Survive frost.")
	const proofs = "confirmed by git: {lid} | confirmed by git: {handle} | confirmed by git: {drip} | " +
		"confirmed by git: {whistle} | confirmed by git: {frost1}"
	if got := checkout.WithNames(s.texts("#confirmed .remarks")); got != proofs {
		t.Errorf("the proofs are %q, want %q", got, proofs)
	}
	for _, from := range s.project.History().Releases {
		for _, to := range s.project.History().Releases {
			s.wantSameAnswers(t, from.Version, to.Version)
		}
	}
}
