package catalog

import (
	"cmp"
	"slices"
	"sort"

	"github.com/annals/annals/generator/version"
)

// Start says where a series begins, and how that is known.
type Start struct {
	// From is nil for a series that starts from nothing.
	From   *Release
	Reason string
}

// The reasons of a Start.
const (
	// StartStated: a release of the series names the x.y.0 of the series before as its previous one.
	StartStated = "stated"
	// StartBackports: the series shares a change with a patch of the series before, so that is a branch.
	StartBackports = "backports"
	// StartOrder: the highest lower release that is not dated after the series.
	StartOrder = "order"
	// StartAncestry: git shows it.
	StartAncestry = "ancestry"
	// StartConfigured: annals.toml says so.
	StartConfigured = "configured"
)

// Start returns what a series starts from.
func (c *Catalog) Start(s *Series) Start { return c.derived.lineages().starts[s] }

func (c *Catalog) inferStart(series, before *Series, startBefore Start, past timeline) Start {
	if before == nil {
		return Start{Reason: StartOrder}
	}
	// Where the sources hold only patches of the series before, the branch point is further back.
	branchPoint := startBefore.From
	if i := slices.IndexFunc(before.Releases, func(r *Release) bool { return !r.Parsed.IsPatch() }); i >= 0 {
		branchPoint = before.Releases[i]
	}
	switch {
	case statesBranch(series, before):
		return Start{branchPoint, StartStated}
	case c.shareBackports(series, before):
		return Start{branchPoint, StartBackports}
	}
	return Start{past.at(series.FirstFinal()), StartOrder}
}

func statesBranch(series, before *Series) bool {
	return slices.ContainsFunc(series.Releases, func(r *Release) bool {
		if r.Previous == "" {
			return false
		}
		previous, ok := version.Parse(r.Previous)
		return ok && !previous.IsPatch() && !previous.IsPrerelease() && sameVersion(previous.Series(), before.Name)
	})
}

func (c *Catalog) shareBackports(series, before *Series) bool {
	prs, texts := map[PR]bool{}, map[uint64]bool{}
	for _, release := range before.Releases {
		if !release.Parsed.IsPatch() {
			break
		}
		for _, entry := range release.Entries {
			for _, number := range entry.namedPRs() {
				prs[PR{release.Repository, number}] = true
			}
			if len(entry.PRs) > 0 {
				text := c.derived.texts()[entry.Index]
				texts[text.Key] = !text.SaysNothing()
			}
		}
	}
	if len(prs) == 0 {
		return false
	}
	for _, release := range series.Releases {
		for _, entry := range release.Entries {
			for _, number := range entry.namedPRs() {
				if prs[PR{release.Repository, number}] || len(entry.PRs) > 0 && texts[c.derived.texts()[entry.Index].Key] {
					return true
				}
			}
		}
	}
	return false
}

// FirstFinal is the lowest release of the series that is no pre-release, or else its highest.
func (s *Series) FirstFinal() *Release {
	for _, release := range slices.Backward(s.Releases) {
		if !release.Prerelease {
			return release
		}
	}
	return s.Releases[0]
}

// timeline holds releases in ascending order of both version and date. A release that is dated after a higher one is left
// out.
type timeline []datedRelease

type datedRelease struct {
	release *Release
	date    string
}

// These sort after every date.
const (
	someDay   = "A"
	notYetOut = "B"
)

// with adds a series that is higher than all before.
func (t timeline) with(series *Series) timeline {
	date := ""
	for _, release := range slices.Backward(series.Releases) {
		// A release without a date is no older than the one below it.
		if date = cmp.Or(release.Date, date); release.Upcoming {
			date = notYetOut
		}
		for len(t) > 0 && t[len(t)-1].date >= date {
			t = t[:len(t)-1]
		}
		t = append(t, datedRelease{release, date})
	}
	return t
}

// at returns the highest release that is not dated after r, or nil.
func (t timeline) at(r *Release) *Release {
	date := cmp.Or(r.Date, someDay)
	if r.Upcoming {
		date = notYetOut
	}
	date += "~" // so that a month takes in its days
	if after := sort.Search(len(t), func(i int) bool { return t[i].date > date }); after > 0 {
		return t[after-1].release
	}
	return nil
}
