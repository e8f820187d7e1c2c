//go:build slow

package catalog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/afero"

	"github.com/annals/annals/generator/internal/base/config"
	"github.com/annals/annals/generator/internal/read/source"
	"github.com/annals/annals/generator/internal/testkit"
)

var loaded = map[string]*Catalog{}

func corpus(tb testing.TB, name string) *Catalog {
	tb.Helper()
	if loaded[name] == nil {
		cfg := config.Default()
		cfg.Sources, cfg.GitTags = []string{testkit.Corpus(tb, name)}, false
		read := source.NewLoader(afero.NewOsFs()).Load(tb.Context(), cfg)
		if err := read.Diagnostics.Err(); err != nil {
			tb.Fatal(err)
		}
		loaded[name] = New(read.History, cfg)
	}
	return loaded[name]
}

func kubernetes(tb testing.TB) *answerer {
	tb.Helper()
	return &answerer{Catalog: corpus(tb, "kubernetes/changelog"), t: tb}
}

func (a *answerer) upgrade(from, to string) *Upgrade {
	return a.Upgrade(a.release(from), a.release(to))
}

// placeOf says where an upgrade lists the change of a PR.
func placeOf(u *Upgrade, number int) string {
	var places []string
	look := func(label string, items []Item) {
		for _, item := range items {
			if slices.Contains(item.Change.PRs(), number) {
				places = append(places, label+when(item.BackIn != nil, ", back in "+names(item.BackIn)))
			}
		}
	}
	for _, group := range u.Gained {
		look("gained", group.Items)
	}
	look("lost", u.Lost)
	look("unknown", u.Unknown)
	return strings.Join(places, "; ")
}

func TestKubernetesBackportIsFollowedAcrossBranches(t *testing.T) {
	k := kubernetes(t)
	k.which(k.Repository + "#106923")
	want := `  1.20.14 #106923
  1.21.8 #106924 inferred
  1.22.5 #106925 inferred
  1.23.1 #106926 inferred
  1.24.0 #106891 inferred
  all since 1.24.0
`
	if got := k.out.String(); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestKubernetesUpgrades(t *testing.T) {
	k := kubernetes(t)
	for _, c := range []struct {
		from, to string
		pr       int
		want     string
	}{
		{"1.20.14", "1.21.0", 106923, "lost, back in 1.21.8"},
		{"1.20.14", "1.21.8", 106923, ""},
		{"1.20.14", "1.21.8", 106924, ""},
		{"1.20.1", "1.21.0", 97451, "gained"},
		{"1.20.1", "1.21.0", 97826, "gained"},
		{"1.20.2", "1.21.0", 97451, ""},
	} {
		if got := placeOf(k.upgrade(c.from, c.to), c.pr); got != c.want {
			t.Errorf("%s to %s, #%d: got %q, want %q", c.from, c.to, c.pr, got, c.want)
		}
	}
	if gainedBy(k.upgrade("1.27.2", "1.27.3"))["CVE-2023-2728"] != 1 {
		t.Error("1.27.3 does not bring CVE-2023-2728")
	}
}

func TestKubernetesSeriesStartFromTheMinorReleaseBefore(t *testing.T) {
	k := kubernetes(t)
	series := k.Products[0].Series
	for i, before := range series[1:] {
		if got := names(k.Start(series[i]).From); got != before.Name+".0" {
			t.Errorf("%s starts from %s", series[i].Name, got)
		}
	}
}

func TestKubernetesUpgradesHaveTheirProperties(t *testing.T) {
	k := kubernetes(t)
	random := rand.New(rand.NewPCG(4, 5))
	pick := func(releases []*Release) *Release { return releases[random.IntN(min(len(releases), 80))] }
	for range 40 {
		last := k.Releases[random.IntN(len(k.Releases))]
		other, middle := pick(k.Releases[max(0, last.Index-20):]), pick(k.Lineage(last))
		if broken := brokenProperty(k.Catalog, other, last) + brokenProperty(k.Catalog, last, last); broken != "" {
			t.Errorf("%s: %s", names(other, last), broken)
		}
		if first := pick(k.Lineage(middle)); !addsUp(k.Catalog, first, middle, last) {
			t.Errorf("%s do not add up", names(first, middle, last))
		}
	}
}

func TestALinearChangelogGainsExactlyTheReleasesBetween(t *testing.T) {
	c := corpus(t, "dialects/olivierlacan-keep-a-changelog")
	if len(c.Entries) < 50 {
		t.Fatalf("only %d notes were read", len(c.Entries))
	}
	for _, from := range c.Releases {
		for _, to := range c.Releases[:from.Index] {
			u := c.Upgrade(from, to)
			var got, want []int
			for _, group := range u.Gained {
				for _, item := range group.Items {
					for _, entry := range append(item.More, item.Entry) {
						got = append(got, entry.Index)
					}
				}
			}
			for _, release := range c.Releases[to.Index:from.Index] {
				for _, entry := range release.Entries {
					want = append(want, entry.Index)
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) || len(u.Lost)+len(u.Unknown) > 0 {
				t.Errorf("%s: gained %v, want %v; %d lost, %d unknown", names(from, to), got, want, len(u.Lost), len(u.Unknown))
			}
		}
	}
}

func BenchmarkKubernetesJoin(b *testing.B) {
	k := kubernetes(b)
	k.Changes()
	for _, previous := range []*Catalog{nil, k.Catalog} {
		b.Run(fmt.Sprint("reuse=", previous != nil), func(b *testing.B) {
			for b.Loop() {
				c := New(k.History, k.Config)
				c.Reuse(previous)
				c.Changes()
			}
		})
	}
}

func TestTheFinalReleaseHasTheSIGsOfItsPrereleases(t *testing.T) {
	nodeBugs, withoutSIG := 0, 0
	for _, e := range kubernetes(t).release("1.27.0").Entries {
		if slices.Contains(e.SIGs, "node") && slices.Contains(e.Kinds, "bug") {
			nodeBugs++
		}
		if len(e.SIGs) == 0 {
			withoutSIG++
		}
	}
	if nodeBugs != 17 || withoutSIG != 4 {
		t.Errorf("1.27.0 has %d fixes of SIG Node and %d notes without a SIG, want 17 and 4", nodeBugs, withoutSIG)
	}
}
