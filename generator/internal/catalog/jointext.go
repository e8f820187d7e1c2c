package catalog

import (
	"cmp"
	"slices"

	"github.com/annals/annals/generator/internal/textmatch"
)

// link proposes to join two notes by their text.
type link struct {
	a, b  *Entry
	score float64
}

const (
	// sameText outranks every cosine.
	sameText = 2
	// mostNeighbours is how many notes of one wording a note is tried with.
	mostNeighbours = 12
	// mostComparisons bounds the work of one join.
	mostComparisons = 256
)

// joinByText joins the notes that read alike, where neither release contains the other.
func (j *joiner) joinByText() {
	onTrunk := j.derived.lineages().onTrunk
	for _, product := range j.Products {
		if !slices.ContainsFunc(product.Releases, func(r *Release) bool { return !onTrunk[r.Index] }) {
			continue
		}
		links := j.proposeLinks(product)
		// A cherry-pick is opened soon after its original, so of equal texts the nearest numbers belong together.
		slices.SortStableFunc(links, func(x, y link) int {
			return cmp.Or(cmp.Compare(y.score, x.score), cmp.Compare(x.distance(), y.distance()))
		})
		for _, l := range links {
			if a, b := j.root(int32(l.a.Index)), j.root(int32(l.b.Index)); a != b && j.mayBeBackports(a, b) {
				j.join(a, b)
			}
		}
	}
}

func (l link) distance() int {
	x, y := firstPR(l.a), firstPR(l.b)
	return max(x-y, y-x)
}

func firstPR(e *Entry) int {
	if len(e.PRs) == 0 {
		return 0
	}
	return e.PRs[0]
}

func (j *joiner) proposeLinks(product *Product) []link {
	texts, wordings, onBranch := j.wordings(product)
	var links []link
	propose := func(a *Entry, others []*Entry, score float64) {
		for _, b := range others[:min(len(others), mostNeighbours)] {
			if j.root(int32(a.Index)) != j.root(int32(b.Index)) && j.parallel(a.Release, b.Release) {
				links = append(links, link{a, b, score})
			}
		}
	}
	for i, entries := range wordings {
		if onBranch[i] {
			slices.SortStableFunc(entries, func(a, b *Entry) int { return firstPR(a) - firstPR(b) })
			for k, entry := range entries {
				propose(entry, entries[k+1:], sameText)
			}
		}
	}
	for _, pair := range textmatch.Similar(texts, onBranch) {
		for _, entry := range wordings[pair.A][:min(len(wordings[pair.A]), mostNeighbours)] {
			propose(entry, wordings[pair.B], pair.Score)
		}
	}
	return links
}

// wordings returns the product's distinct texts that say something, the notes of each, and whether one of those is
// off the trunk: of two releases that do not contain each other, one always is.
func (j *joiner) wordings(product *Product) (texts []*textmatch.Text, entries [][]*Entry, onBranch []bool) {
	all, onTrunk := j.derived.texts(), j.derived.lineages().onTrunk
	places := map[uint64]int{}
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
// lists both, or if one was already old when the other came. Only the next series may list again what it contains:
// a fix that is picked into a release candidate is new to the trunk as well.
func (j *joiner) mayBeBackports(a, b int32) bool {
	if len(j.members[a])*len(j.members[b]) > mostComparisons {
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
