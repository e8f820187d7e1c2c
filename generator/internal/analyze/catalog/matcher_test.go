//go:build slow

package catalog

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/annals/annals/generator/notes"
)

// hideNumbers makes a product of each series, with the notes of its x.y.0 and, on a branch beside them, those of
// its pre-releases. Only their text can join them. It returns the numbers that it took from each note.
func hideNumbers(series []*Series) (*notes.History, map[*notes.Note][]int) {
	history, hidden := &notes.History{}, map[*notes.Note][]int{}
	for _, s := range series {
		final := &notes.Release{Product: s.Name, Version: "1.1.0", Previous: "1.0.0"}
		branch := &notes.Release{Product: s.Name, Version: "1.0.1"}
		for _, release := range s.Releases {
			for _, entry := range release.Entries {
				if release.Parsed.IsPatch() || len(entry.PRs) == 0 {
					continue
				}
				note := &notes.Note{Text: entry.Text}
				if hidden[note] = entry.PRs; release.Prerelease {
					branch.Notes = append(branch.Notes, note)
				} else {
					final.Notes = append(final.Notes, note)
				}
			}
		}
		history.Releases = append(history.Releases, final, branch, &notes.Release{Product: s.Name, Version: "1.0.0"})
	}
	return history, hidden
}

func TestMatcherFindsHiddenNumbers(t *testing.T) {
	k := kubernetes(t)
	series := k.Products[0].Series
	history, hidden := hideNumbers(series[:1+slices.Index(series, k.release("1.20.0").Series)])
	c := New(history, k.Config)
	samePR := func(a, b *Entry) bool { return slices.Contains(hidden[a.Note], hidden[b.Note][0]) }

	var links, right, reworded, found float64
	for _, product := range c.Products {
		for _, final := range product.Releases[0].Entries {
			joined := c.ChangeOf(final).Entries
			isRight := len(joined) > 1 && samePR(final, joined[0])
			if len(joined) > 1 {
				links++
			}
			if isRight {
				right++
			}
			earlier := slices.DeleteFunc(slices.Clone(product.Releases[1].Entries), func(e *Entry) bool { return !samePR(final, e) })
			sameWords := func(e *Entry) bool { return slices.Equal(strings.Fields(e.Text), strings.Fields(final.Text)) }
			if len(earlier) > 0 && !slices.ContainsFunc(earlier, sameWords) {
				if reworded++; isRight {
					found++
				}
			}
		}
	}
	t.Logf("%.0f of %.0f links are right (%.2f%%); %.0f of %.0f reworded notes are found (%.1f%%)",
		right, links, 100*right/links, found, reworded, 100*found/reworded)
	if links < 2000 || right/links < 0.995 || found/reworded < 0.90 {
		t.Error("want at least 99.5% right and 90% found")
	}
}

var sampleSeed = flag.Uint64("sample", 0, "print 200 joins across branches whose texts differ, drawn with this seed, to be judged by reading")

// differingJoins returns, for each change, a pair of notes for every wording that only the text ties to its main note.
func differingJoins(c *Catalog) (pairs [][2]*Entry) {
	for _, change := range c.Changes() {
		var groups []*Entry // a note of each part that is joined for certain
		for _, entry := range slices.Backward(change.Entries) {
			if slices.ContainsFunc(groups, func(e *Entry) bool { return !c.TiedByText(e, entry) }) {
				continue
			}
			if len(groups) > 0 && !slices.ContainsFunc(groups, func(e *Entry) bool { return e.Text == entry.Text }) {
				pairs = append(pairs, [2]*Entry{groups[0], entry})
			}
			groups = append(groups, entry)
		}
	}
	return pairs
}

func TestKubernetesJoinsByTextStayWithinTheRules(t *testing.T) {
	k := kubernetes(t)
	pairs := differingJoins(k.Catalog)
	if len(pairs) < 200 {
		t.Fatalf("only %d joins have texts that differ", len(pairs))
	}
	for _, change := range k.Changes() {
		for i, entry := range change.Entries[1:] {
			if before := change.Entries[i]; before.Release == entry.Release && k.TiedByText(before, entry) {
				t.Errorf("text joins %s and %s", describeEntry(before), describeEntry(entry))
			}
		}
	}
	if *sampleSeed != 0 {
		for i, place := range rand.New(rand.NewPCG(*sampleSeed, 0)).Perm(len(pairs))[:200] {
			t.Logf("%d of %d\n%q\n%q", i+1, len(pairs), describeEntry(pairs[place][0]), describeEntry(pairs[place][1]))
		}
	}
}
