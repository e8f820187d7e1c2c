package view

// PRList is the body of the PR index and of each range.
type PRList struct {
	Ranges []Tally
	PRs    []PRRow
}

// PRRow is a pull request in a list.
type PRRow struct{ Text, URL, Summary, Version string }

// PR is the body of a pull request's page.
type PR struct {
	Upstream string
	Changes  []Change
}

// Change is one piece of work and where it shipped.
type Change struct {
	Notes       []*Note
	Arrivals    []Arrival
	AllSince    Link
	PictureHTML string
	// Reverts lead to the notes that undo the change.
	Reverts []Link
	// AllArrivals leads to the whole list, where Arrivals is only a part of it.
	AllArrivals Link
}

// Arrival is the first release of a series that has a change.
type Arrival struct {
	Series, Release, PR Link
	Date                Date
	Remark              string
	// Proof says that git confirms it, and leads to the commit.
	Proof Link
}
