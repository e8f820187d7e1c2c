package catalog

import "slices"

// Wording is equal for the notes of one change that say the same thing, so that one of them can stand for all.
// A change may have several: a PR's note can be rewritten, or be one point of a longer note.
type Wording int

// WordingOf returns what a note says. A note of a pre-release says what the final release has made of it.
func (c *Catalog) WordingOf(e *Entry) Wording { return c.derived.wordings()[e.Index] }

func (c *Catalog) numberWordings() []Wording {
	type content struct {
		change    *Change
		component string
		gist      uint64
	}
	wordings, numbers := make([]Wording, len(c.Entries)), make(map[content]Wording, len(c.Entries))
	for i, e := range c.Entries {
		if e.Release.Prerelease {
			e = c.finalNote(e)
		}
		key := content{c.ChangeOf(e), e.Component, c.derived.texts()[e.Index].Gist()}
		if _, found := numbers[key]; !found {
			numbers[key] = Wording(len(numbers))
		}
		wordings[i] = numbers[key]
	}
	return wordings
}

// finalNote returns the note of the same change in the next final release of the series, or e if there is none.
// Of several, it prefers one that says the same.
func (c *Catalog) finalNote(e *Entry) *Entry {
	texts, entries := c.derived.texts(), c.ChangeOf(e).Entries
	higher, _ := slices.BinarySearchFunc(entries, e.Release.Index-1, func(other *Entry, index int) int { return index - other.Release.Index })
	final := e
	for _, other := range entries[higher:min(len(entries), higher+maxComparisons)] {
		if other.Release.Series != e.Release.Series || final != e && other.Release != final.Release {
			break
		}
		if !other.Release.Prerelease && (final == e || texts[other.Index].Gist() == texts[e.Index].Gist()) {
			final = other
		}
	}
	return final
}
