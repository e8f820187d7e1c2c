package catalog

import (
	"slices"
	"sort"
)

// Shipped reports which releases of one product carry a change.
type Shipped struct {
	// Firsts has an arrival for each series that lists the change, oldest first.
	Firsts []Arrival
	// AllSince is the release from which on every release has the change, or nil if the notes show none.
	AllSince *Release
	// Reverts has the first note of each series that undoes the change, oldest first.
	Reverts []Revert
}

// Arrival is the first stable release of a series that lists a change, or else its first pre-release.
type Arrival struct {
	Release *Release
	// Entry is the note that lists the change. It may be in a lower release of the series: one that was yanked,
	// or a pre-release whose notes the final release does not repeat.
	Entry *Entry
	// PR is the note's, or 0.
	PR int
	// Inferred is set if only the text ties Entry to the note or the PR that was asked about.
	Inferred bool
	// Commit is the one by which git shows Release to have the change. If only git does, Entry is of another series.
	Commit string
}

// ShippedFrom reports which releases carry the change of a note.
func (c *Catalog) ShippedFrom(e *Entry) Shipped {
	return c.shipped([]*Change{c.ChangeOf(e)}, []*Entry{e}, e.FirstPR())
}

// ShippedPR reports which releases carry the work of a PR, for each product that lists it.
func (c *Catalog) ShippedPR(pr PR) []Shipped {
	var all []Shipped
	for _, changes := range runs(c.ChangesOfPR(pr), func(ch *Change) *Product { return ch.Main.Release.Owner }) {
		var asked []*Entry
		for _, change := range changes {
			for _, entry := range change.Entries {
				if entry.Release.Repository == pr.Repository && entry.names(pr.Number) {
					asked = append(asked, entry)
				}
			}
		}
		all = append(all, c.shipped(changes, asked, pr.Number))
	}
	return all
}

// ShippedNotes reports which releases carry the changes of some notes, such as those that cite one issue, for each product.
// The notes are in the catalog's order.
func (c *Catalog) ShippedNotes(entries []*Entry) []Shipped {
	var all []Shipped
	for _, asked := range runs(entries, func(e *Entry) *Product { return e.Release.Owner }) {
		var changes []*Change
		for _, entry := range asked {
			if change := c.ChangeOf(entry); !slices.Contains(changes, change) {
				changes = append(changes, change)
			}
		}
		all = append(all, c.shipped(changes, asked, 0))
	}
	return all
}

// runs splits a list wherever the key changes.
func runs[T any, K comparable](list []T, key func(T) K) (all [][]T) {
	start := 0
	for end := 1; end <= len(list); end++ {
		if end == len(list) || key(list[end]) != key(list[start]) {
			all, start = append(all, list[start:end]), end
		}
	}
	return all
}

// shipped reports which releases carry some changes of one product. What is inferred is judged from the notes that were
// asked about, and number is the PR that was, or 0.
func (c *Catalog) shipped(changes []*Change, asked []*Entry, number int) Shipped {
	var listings []Arrival
	for _, change := range changes {
		for i, entry := range change.Entries {
			if i > 0 && change.Entries[i-1].Release == entry.Release && slices.Equal(change.Entries[i-1].PRs, entry.PRs) {
				continue
			}
			sure := slices.ContainsFunc(asked, func(e *Entry) bool { return !c.TiedByText(e, entry) })
			listings = append(listings, Arrival{Release: entry.Release, Entry: entry, PR: prOf(entry, number), Inferred: !sure})
		}
	}
	for _, change := range changes {
		// The mentions of a note of several PRs may name any of them, not the one that was asked about.
		for _, entry := range change.Mentions {
			at := slices.IndexFunc(listings, func(l Arrival) bool { return l.PR != 0 && entry.names(l.PR) })
			if at >= 0 {
				pr, inferred := prOf(entry, listings[at].PR), listings[at].Inferred
				listings = append(listings, Arrival{Release: entry.Release, Entry: entry, PR: pr, Inferred: inferred})
			}
		}
	}
	firsts := c.withProofs(c.firstOfEachSeries(listings), asked)
	return Shipped{Firsts: firsts, AllSince: c.allSince(firsts), Reverts: c.firstReverts(changes)}
}

func (c *Catalog) firstOfEachSeries(listings []Arrival) []Arrival {
	slices.SortStableFunc(listings, func(a, b Arrival) int { return b.Release.Index - a.Release.Index })
	var firsts []Arrival
	for _, ofSeries := range runs(listings, func(a Arrival) *Series { return a.Release.Series }) {
		firsts = append(firsts, c.firstOfSeries(ofSeries))
	}
	return firsts
}

// firstReverts prefers a final release to the pre-releases of its series.
func (c *Catalog) firstReverts(changes []*Change) []Revert {
	var all, first []Revert
	for _, change := range changes {
		all = append(all, c.Reverts(change)...)
	}
	slices.SortStableFunc(all, func(a, b Revert) int { return b.Release.Index - a.Release.Index })
	for _, revert := range all {
		if last := len(first) - 1; last < 0 || first[last].Release.Series != revert.Release.Series {
			first = append(first, revert)
		} else if first[last].Release.Prerelease && !revert.Release.Prerelease {
			first[last] = revert
		}
	}
	return first
}

// prOf returns the wanted number if the note has it, else the note's first.
func prOf(e *Entry, wanted int) int {
	if slices.Contains(e.PRs, wanted) {
		return wanted
	}
	return e.FirstPR()
}

func (c *Catalog) firstOfSeries(listings []Arrival) Arrival {
	for _, listing := range listings {
		if listing.Release.Series != nil && !listing.Release.Prerelease {
			listing.Release = c.stableFrom(listing.Release)
			return listing
		}
	}
	first := listings[0]
	if series := first.Release.Series; series != nil && !c.repeatsPrereleases(series) {
		first.Release = c.stableFrom(first.Release)
	}
	return first
}

// stableFrom returns the lowest stable release of r's series that is not below r, or else r.
func (c *Catalog) stableFrom(r *Release) *Release {
	if latest := r.Series.Latest; latest != nil && latest.Index < r.Index {
		for !r.Stable() {
			r = c.Releases[r.Index-1]
		}
	}
	return r
}

func (c *Catalog) allSince(firsts []Arrival) *Release {
	trunk := c.derived.lineages().trunks[firsts[0].Release.Owner]
	at := sort.Search(len(trunk), func(i int) bool {
		return slices.ContainsFunc(firsts, func(a Arrival) bool { return c.Contains(trunk[i], a.Release) })
	})
	if at == len(trunk) || trunk[at].Series == nil {
		return nil
	}
	return trunk[at]
}
