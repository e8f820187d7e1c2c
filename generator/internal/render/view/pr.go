package view

// PRList is the body of the PR index and of each range.
type PRList struct {
	Ranges []Tally
	PRs    []PRRow
	// Finder labels the box that leads to any number, which only an index has. If it has Ranges, Newest holds its highest numbers.
	Finder string
	Newest []PRRow
}

// PRRow is a pull request in a list.
type PRRow struct {
	Text, URL, Summary, Version string
	// HTML is the whole list item.
	HTML string
}

// PR is the body of a pull request's page.
type PR struct {
	// UpstreamHTML is the link to Upstream.
	Upstream, UpstreamHTML string
	Changes                []Change
}

// Change is one piece of work and where it shipped.
type Change struct {
	Notes []*Note
	// Heading goes above the Arrivals.
	Heading  string
	Arrivals []Arrival
	AllSince Link
	// AlsoListed are the releases that list the change, besides those of Arrivals.
	AlsoListed []Link
	// PictureHTML is empty: each arrival has its own picture.
	PictureHTML string
	// Reverts lead to the notes that undo the change.
	Reverts []Link
	// AllArrivals leads to the whole list, where Arrivals is only a part of it.
	AllArrivals Link
	// ClosingHTML shows AllArrivals, AllSince and AlsoListed.
	ClosingHTML string
}

// Arrival is the first release of a series that has a change.
type Arrival struct {
	// HTML is the whole list item. The other fields are its parts.
	HTML                string
	Series, Release, PR Link
	Date                Date
	Remark              string
	// Proof says that git confirms it, and leads to the commit.
	Proof Link
}
