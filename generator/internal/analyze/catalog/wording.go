package catalog

// Wording is equal for the notes of one change that say the same thing, so that one of them can stand for all.
// A change may have several: a PR's note can be rewritten, or be one point of a longer note.
type Wording struct {
	change    *Change
	component string
	gist      uint64
}

// WordingOf returns what a note says.
func (c *Catalog) WordingOf(e *Entry) Wording {
	return Wording{c.ChangeOf(e), e.Component, c.derived.texts()[e.Index].Gist()}
}
