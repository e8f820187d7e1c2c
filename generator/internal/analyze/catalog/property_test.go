package catalog

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
)

// randomHistory has branches, backports, pre-releases, notes of several PRs, and wrong dates and previous releases.
func randomHistory(random *rand.Rand) string {
	var out strings.Builder
	var versions []string
	for minor := range 1 + random.IntN(6) {
		for _, rest := range []string{"0-rc.1", "0-rc.2", "0", "1", "2", "3"} {
			if random.IntN(3) > 0 {
				versions = append(versions, fmt.Sprintf("1.%d.%s", minor, rest))
			}
		}
	}
	for _, version := range append(versions, "unreleased") {
		fmt.Fprint(&out, "= ", version, when(random.IntN(9) == 0, " yanked"), when(random.IntN(15) == 0, " upcoming"),
			when(random.IntN(2) == 0, fmt.Sprintf(" 2024-0%d-01", 1+random.IntN(9))))
		if len(versions) > 0 && random.IntN(3) == 0 {
			fmt.Fprint(&out, " since=", versions[random.IntN(len(versions))])
		}
		fmt.Fprintln(&out, when(random.IntN(4) == 0, fmt.Sprint("\nadvisory CVE-2024-", random.IntN(4))))
		for range random.IntN(4) {
			for range random.IntN(3) {
				fmt.Fprintf(&out, "#%d ", 1+random.IntN(90))
			}
			topic := random.IntN(25)
			fmt.Fprintf(&out, "%sMend gear%d of wheel%d%s\n", when(random.IntN(9) == 0, fmt.Sprintf("<%d ", 1+random.IntN(90))), topic, topic, when(random.IntN(2) == 0, " now"))
		}
	}
	return out.String()
}

func forRandomCatalogs(t *testing.T, check func(c *Catalog, fail func(format string, args ...any))) {
	t.Helper()
	for seed := range uint64(60) {
		history := randomHistory(rand.New(rand.NewPCG(seed, 0)))
		check(sketch(history, nil), func(format string, args ...any) {
			t.Fatalf("seed %d: %s, in\n%s", seed, fmt.Sprintf(format, args...), history)
		})
	}
}

// gainedBy counts the gained changes and advisories of an upgrade.
func gainedBy(u *Upgrade) map[any]int {
	gained := map[any]int{}
	for _, group := range u.Gained {
		for _, item := range group.Items {
			gained[item.Change]++
		}
	}
	for _, item := range u.Advisories {
		gained[item.ID]++
	}
	return gained
}

// brokenProperty returns the first property that the upgrade between two releases breaks.
func brokenProperty(c *Catalog, a, b *Release) string {
	u := c.Upgrade(a, b)
	gained := gainedBy(u)
	missing := len(u.Lost) + len(u.Unknown) + len(u.LostAdvisories)
	for _, item := range u.UnknownAdvisories {
		if c.Contains(a, item.Release) { // the others are not missing: neither end has their fix
			missing++
		}
	}
	switch {
	case a == b && len(gained)+missing+len(u.UnknownAdvisories)+len(u.Bypassed)+len(u.Dependencies)+len(u.Passed) > 0:
		return "it is not empty"
	case c.Contains(b, a) && missing > 0:
		return "something is lost along a lineage"
	case slices.ContainsFunc(slices.Collect(maps.Values(gained)), func(count int) bool { return count > 1 }):
		return "a change is gained twice"
	case slices.ContainsFunc(slices.Concat(u.Lost, u.Unknown), func(item Item) bool { return gained[item.Change] > 0 }):
		return "a change is both gained and lost"
	case slices.ContainsFunc(c.Vulnerabilities(a.Owner), func(v *Vulnerability) bool { return c.Exposure(v, a) == Affected && !mentions(u, v) }):
		return "an advisory that affects the start is not in the answer"
	case u.SafeTarget == nil && !u.Downgrade && len(u.Lost)+len(u.LostAdvisories) > 0:
		return "no safe target is named"
	}
	if u.SafeTarget != nil {
		if safe := c.Upgrade(a, u.SafeTarget); len(safe.Lost)+len(safe.LostAdvisories) > 0 {
			return "the safe target loses something"
		}
	}
	return ""
}

func mentions(u *Upgrade, v *Vulnerability) bool {
	all := slices.Concat(u.Advisories, u.OpenAdvisories, u.UnknownAdvisories)
	return slices.ContainsFunc(all, func(item AdvisoryItem) bool { return item.ID == v.ID })
}

// addsUp reports whether a to c gains what a to b and b to c do.
func addsUp(catalog *Catalog, a, b, c *Release) bool {
	sum := gainedBy(catalog.Upgrade(a, b))
	for change, count := range gainedBy(catalog.Upgrade(b, c)) {
		sum[change] += count
	}
	whole := gainedBy(catalog.Upgrade(a, c))
	for _, v := range catalog.Vulnerabilities(a.Owner) {
		if !v.Presumed() { // it may come and go between the ends
			delete(sum, v.ID)
			delete(whole, v.ID)
		}
	}
	return maps.Equal(sum, whole)
}

func TestEveryUpgradeHasItsProperties(t *testing.T) {
	forRandomCatalogs(t, func(c *Catalog, fail func(string, ...any)) {
		for _, a := range c.Releases {
			for _, b := range c.Releases {
				if broken := brokenProperty(c, a, b); broken != "" {
					fail("%s: %s", names(a, b), broken)
				}
			}
		}
	})
}

func TestUpgradesAddUpAlongALineage(t *testing.T) {
	forRandomCatalogs(t, func(c *Catalog, fail func(string, ...any)) {
		for _, last := range c.Releases[:min(4, len(c.Releases))] {
			for _, middle := range c.Lineage(last) {
				for _, first := range c.Lineage(middle) {
					if !addsUp(c, first, middle, last) {
						fail("%s do not add up", names(first, middle, last))
					}
				}
			}
		}
	})
}

func TestLineagesAreClosedAndAgree(t *testing.T) {
	forRandomCatalogs(t, func(c *Catalog, fail func(string, ...any)) {
		for _, a := range c.Releases {
			lineage, bases := c.Lineage(a), c.Bases(a)
			for _, b := range c.Releases {
				ownSeries := a.Series == b.Series && a.Index <= b.Index
				fromBases := ownSeries || slices.ContainsFunc(bases, func(base *Release) bool { return c.Contains(base, b) })
				if contains := c.Contains(a, b); contains != slices.Contains(lineage, b) || contains != fromBases {
					fail("Contains, Lineage and Bases disagree on %s", names(a, b))
				}
				if c.Contains(a, b) && slices.ContainsFunc(c.Lineage(b), func(r *Release) bool { return !c.Contains(a, r) }) {
					fail("%s: the first contains the second, but not all that it contains", names(a, b))
				}
			}
		}
	})
}

func TestEveryReleaseFromAllSinceHasTheChange(t *testing.T) {
	forRandomCatalogs(t, func(c *Catalog, fail func(string, ...any)) {
		for _, change := range c.Changes() {
			if since := c.ShippedFrom(change.Main).AllSince; since != nil {
				for _, r := range c.Releases[:since.Index+1] {
					if !c.listedIn(r, change.Entries) && !c.listedIn(r, change.Mentions) {
						fail("%s lacks %s", r.Name(), describeEntry(change.Main))
					}
				}
			}
		}
	})
}

func TestReuseAndConcurrentUseChangeNoAnswer(t *testing.T) {
	var previous *Catalog
	forRandomCatalogs(t, func(fresh *Catalog, fail func(string, ...any)) {
		reusing := New(fresh.History, fresh.Config)
		reusing.Reuse(previous)
		previous = reusing
		var users sync.WaitGroup
		for _, r := range reusing.Releases {
			users.Go(func() { reusing.Upgrade(r, reusing.Releases[0]) })
		}
		users.Wait()
		for i, entry := range fresh.Entries {
			if fresh.ChangeOf(entry).Index != reusing.ChangeOf(reusing.Entries[i]).Index {
				fail("%s is in another change", describeEntry(entry))
			}
		}
	})
}
