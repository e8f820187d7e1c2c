package repo

import "github.com/annals/annals/generator/notes"

// Release is a release that has a tag.
type Release struct {
	*notes.Release
	Tip *Commit
}

// Releases are the tagged releases of one checkout, in the order of a notes.History.
type Releases struct {
	Checkout *Checkout
	History  *History
	List     []Release
}
