package repo

// Code is where git has the source of a product. The zero value stands for a product that lies in no checkout.
type Code struct {
	Checkout *Checkout
	// Folder is the product's in a monorepo, from the root. It is "" for the whole checkout.
	Folder string
	Tags   []Tag
}
