package evidence

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/repo"
	"github.com/annals/annals/generator/internal/testkit"
	"github.com/annals/annals/generator/internal/testkit/gittest"
	"github.com/annals/annals/generator/notes"
)

// lookUp builds a repository from a gittest script, and finds the evidence for releases that are tagged vVERSION.
func lookUp(t *testing.T, script string, releases ...*notes.Release) (*Evidence, *gittest.Repository) {
	t.Helper()
	built := gittest.Build(t, testkit.Files(t, "-- history --\n"+script))
	checkout := repo.NewFinder(afero.NewOsFs(), nil).Find(t.Context(), ".")
	var tips []string
	tipOf := map[string]string{}
	for _, tag := range checkout.Tags(t.Context()) {
		tips, tipOf[tag.Version.String()] = append(tips, tag.Commit), tag.Commit
	}
	history, err := checkout.History(t.Context(), tips)
	if err != nil {
		t.Fatal(err)
	}
	var tagged []repo.Release
	for _, release := range releases {
		tagged = append(tagged, repo.Release{Release: release, Tip: history.Find(tipOf[release.Version])})
	}
	found, err := new(Finder).Find(t.Context(), []repo.Releases{{Checkout: checkout, History: history, List: tagged}})
	if err != nil {
		t.Fatal(err)
	}
	return found, built
}

// backportForms are the ways in which a commit on a branch can show that it repeats the fix N of the trunk.
var backportForms = []string{
	"Port it (#2N)\n\n  (cherry picked from commit {fixN})\n  > fixN reworked",
	"Automated cherry pick of #1N: Fix N (#2N)\n  > fixN reworked",
	"Fix N (#1N) (#2N)\n  > fixN reworked",
	"Say nothing of it (#2N)\n  > fixN same",
}

// Each fix adds one file, so the tree of a tag is the truth about whether the release has the fix.
func TestAReleaseHasAFixIfItsTreeHasTheFile(t *testing.T) {
	for seed := range uint64(3) {
		random := rand.New(rand.NewPCG(seed, 1))
		patch := &notes.Release{Version: "1.0.1"}
		trunk, branch := "commit start\n  Start\ntag v1.0.0\n", "commit branch on start\n  Branch\n"
		for n := 10; n < 30; n++ {
			numbered := strings.NewReplacer("N", fmt.Sprint(n)).Replace
			patch.Notes = append(patch.Notes, &notes.Note{PRs: []int{200 + n}})
			if random.IntN(5) == 0 {
				branch += numbered("commit portN\n  Only here (#2N)\n  > fixN own\n")
				continue
			}
			trunk += numbered("commit fixN\n  Fix N (#1N)\n  > fixN same\n")
			branch += numbered("commit portN\n  " + backportForms[random.IntN(len(backportForms))] + "\n")
			if random.IntN(4) == 0 {
				trunk += numbered("commit undoN\n  Undo\n\n  This reverts commit {fixN}.\n  > fixN\n")
			}
		}
		minor := &notes.Release{Version: "1.1.0"}
		found, _ := lookUp(t, trunk+"tag v1.1.0\n"+branch+"tag v1.0.1\n", minor, patch)
		tree, err := exec.CommandContext(t.Context(), "git", "ls-tree", "--name-only", "v1.1.0").Output()
		if err != nil {
			t.Fatal(err)
		}
		for _, note := range patch.Notes {
			want := strings.Contains(string(tree), fmt.Sprint("fix", note.PRs[0]-200))
			if got := found.Has(minor, note); got != want || !found.Has(patch, note) {
				t.Errorf("seed %d: 1.1.0 has #%d: %v, want %v", seed, note.PRs[0], got, want)
			}
		}
	}
}

const twoBranches = `commit start
  Start
tag v1.0.0
commit lid
  Shut the lid (#11)
  > lid shut
commit spout
  Stop the leak (#12)
  > spout sealed
tag v1.1.0
commit picked on start
  Shut the lid

  Fixes #7
  (cherry picked from commit {lid})
  > lid closed
commit tank
  Stop the leak
  > tank welded
tag v1.0.1
`

func TestNotesFindTheirCommits(t *testing.T) {
	lid, spout := &notes.Note{PRs: []int{11}}, &notes.Note{PRs: []int{12}}
	byIssue := &notes.Note{Refs: []notes.Ref{{Type: notes.RefIssue, ID: "7"}}}
	byTitle, unknown := &notes.Note{Text: "Stop the leak."}, &notes.Note{Text: "Polish the brass."}
	minor := &notes.Release{Version: "1.1.0", Notes: []*notes.Note{lid, spout}}
	patch := &notes.Release{Version: "1.0.1", Notes: []*notes.Note{byIssue, byTitle, unknown}}
	first := &notes.Release{Version: "1.0.0"}
	found, built := lookUp(t, twoBranches, minor, patch, first)
	for claim, holds := range map[string]bool{
		"a pick is the work of its original":     found.Work(lid) != "" && found.Work(lid) == found.Work(byIssue),
		"each branch has it by its own commit":   built.WithNames(found.Commit(minor, byIssue)+found.Commit(patch, lid)) == "{lid}{picked}",
		"a title finds the commit of its branch": built.WithNames(found.Commit(patch, byTitle)) == "{tank}",
		"one title does not make one work":       found.Unrelated(spout, byTitle) && !found.Has(minor, byTitle),
		"a reworked pick is not unrelated":       !found.Unrelated(lid, byIssue),
		"nothing is claimed without a commit":    found.Work(unknown) == "" && !found.Has(patch, unknown) && !found.Unrelated(lid, unknown),
		"a patch does not lead to the trunk":     found.IsAncestor(first, minor) && !found.IsAncestor(patch, minor),
		"a release without a tag is unknown":     found.IsTagged(first) && !found.IsTagged(&notes.Release{}),
	} {
		if !holds {
			t.Errorf("it does not hold that %s", claim)
		}
	}
}
