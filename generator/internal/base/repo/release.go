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

// Code is where git has the source of a product. The zero value stands for a product that lies in no checkout.
type Code struct {
	Checkout *Checkout
	// Folder is the product's in a monorepo, from the root. It is "" for the whole checkout.
	Folder string
	Tags   []Tag
}
