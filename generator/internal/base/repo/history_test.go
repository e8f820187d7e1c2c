package repo

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"
)

// tangledHistory is the input of git fast-import for commits with merges and tags, whose clocks often stand still or go back.
func tangledHistory(random *rand.Rand) string {
	const commits, day = 120, 86_400
	var stream strings.Builder
	for mark := 1; mark <= commits; mark++ {
		time := 1_700_000_000 + (mark/4+random.IntN(3)*random.IntN(9))*day
		fmt.Fprintf(&stream, "commit refs/heads/b%d\nmark :%[1]d\ncommitter Ada Example <ada@example.com> %d +0000\n", mark, time)
		fmt.Fprintf(&stream, "data 4\n%03d\n", mark)
		if mark > 1 {
			fmt.Fprintf(&stream, "from :%d\n", max(1, mark-1-random.IntN(4)))
		}
		if mark > 8 && random.IntN(3) == 0 {
			fmt.Fprintf(&stream, "merge :%d\n", mark-5-random.IntN(4))
		}
		if random.IntN(8) == 0 {
			fmt.Fprintf(&stream, "reset refs/tags/v1.%d.0\nfrom :%[1]d\n\n", mark)
		}
	}
	return stream.String()
}

func TestHistoryIsThatOfOneGitLog(t *testing.T) {
	random := rand.New(rand.NewPCG(14, 14))
	for round := range 10 {
		dir := t.TempDir()
		git := func(input string, args ...string) []string {
			run := command(t.Context(), dir, args...)
			run.Stdin = strings.NewReader(input)
			out, err := run.Output()
			if err != nil {
				t.Fatalf("git %v: %v", args, err)
			}
			return strings.Fields(string(out))
		}
		git("", "init")
		git(tangledHistory(random), "fast-import")
		checkout := NewFinder(afero.NewOsFs(), nil).Find(t.Context(), dir)
		var tips []string
		for _, tag := range checkout.Tags(t.Context()) {
			tips = append(tips, tag.Commit)
		}
		history, err := checkout.History(t.Context(), tips)
		if err != nil {
			t.Fatal(err)
		}
		var logged []*Commit
		for _, hash := range git(strings.Join(tips, "\n")+"\n", "log", "--format=%H", "--stdin") {
			commit := history.Find(hash)
			if commit == nil || commit.Message == "" {
				t.Fatalf("round %d: %s was not read", round, hash)
			}
			commit.placed, logged = false, append(logged, commit)
		}
		if !slices.Equal(history.Commits, childrenFirst(logged)) {
			t.Fatalf("round %d: the commits are not in git's order", round)
		}
	}
}
