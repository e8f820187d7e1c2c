package catalog

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/analyze/textmatch"
)

// link proposes to join two notes by their text.
type link struct {
	a, b  *Entry
	score float64
	// distance is that of their PR numbers.
	distance int
}

const (
	// sameText outranks every cosine.
	sameText = 2
	// maxNeighbours is how many notes of one wording a note is tried with.
	maxNeighbours = 12
	// maxComparisons bounds the work of one join.
	maxComparisons = 256
)

// linksByText returns, strongest first, the notes that read alike where neither release contains the other.
func (c *Catalog) linksByText() []link {
	onTrunk := c.derived.lineages().onTrunk
	var links []link
	for _, product := range c.Products {
		if slices.ContainsFunc(product.Releases, func(r *Release) bool { return !onTrunk[r.Index] }) {
			links = append(links, c.proposeLinks(product)...)
		}
	}
	// A cherry-pick is opened soon after its original, so of equal texts the nearest numbers belong together.
	slices.SortFunc(links, func(x, y link) int {
		if x.score != y.score {
			return cmp.Compare(y.score, x.score)
		}
		return cmp.Or(x.distance-y.distance, x.a.Index-y.a.Index, x.b.Index-y.b.Index)
	})
	return links
}

func (c *Catalog) proposeLinks(product *Product) []link {
	texts, wordings, onBranch := c.wordings(product)
	var links []link
	propose := func(a *Entry, others []*Entry, score float64) {
		for _, b := range others[:min(len(others), maxNeighbours)] {
			if c.parallel(a.Release, b.Release) {
				links = append(links, link{a, b, score, max(a.FirstPR()-b.FirstPR(), b.FirstPR()-a.FirstPR())})
			}
		}
	}
	for i, entries := range wordings {
		if onBranch[i] {
			slices.SortStableFunc(entries, func(a, b *Entry) int { return a.FirstPR() - b.FirstPR() })
			for k, entry := range entries {
				propose(entry, entries[k+1:], sameText)
			}
		}
	}
	for _, pair := range textmatch.Similar(texts, onBranch) {
		for _, entry := range wordings[pair.A][:min(len(wordings[pair.A]), maxNeighbours)] {
			propose(entry, wordings[pair.B], pair.Score)
		}
	}
	return links
}

// wordings returns the product's distinct texts and the notes of each, without texts such as "Update dependencies".
// onBranch marks the texts with a note off the trunk. Only those can be backports.
func (c *Catalog) wordings(product *Product) (texts []*textmatch.Text, entries [][]*Entry, onBranch []bool) {
	all, onTrunk := c.derived.texts(), c.derived.lineages().onTrunk
	places := make(map[uint64]int, len(all)/len(c.Products)/2)
	for _, release := range product.Releases {
		for _, entry := range release.Entries {
			text := all[entry.Index]
			if text.SaysNothing() {
				continue
			}
			place, ok := places[text.Key]
			if !ok {
				place, places[text.Key] = len(texts), len(texts)
				texts, entries, onBranch = append(texts, text), append(entries, nil), append(onBranch, false)
			}
			entries[place] = append(entries[place], entry)
			onBranch[place] = onBranch[place] || !onTrunk[release.Index]
		}
	}
	return texts, entries, onBranch
}

// mayBeBackports reports whether two sets can be one piece of work on different branches. They cannot if one series
// lists both, or if a release of one contains a release of the other. The next series is an exception: a fix that is
// picked into 1.2.0-rc.1 is listed for 1.3.0 too.
func (j *joiner) mayBeBackports(a, b int32) bool {
	if len(j.members[a])*len(j.members[b]) > maxComparisons {
		return false
	}
	for _, x := range j.members[a] {
		for _, y := range j.members[b] {
			high, low := x.Release, y.Release
			if high.Index > low.Index {
				high, low = low, high
			}
			if high.Series == low.Series || j.Contains(high, low) && !j.follows(high, low.Series) {
				return false
			}
		}
	}
	return true
}

// follows reports whether r is in the series next above s.
func (c *Catalog) follows(r *Release, s *Series) bool {
	return c.Releases[s.Releases[0].Index-1].Series == r.Series
}
