package view

// Terms is the body of an index of SIGs, authors, gates and the like.
type Terms struct {
	Size  string
	Terms []Tally
	Pages []Link
	// Top ranks the terms with the most changes, and Letters holds Terms by their initials. Only a long index has them.
	Top     []Tally
	Letters []Letter
}

// Letter is the terms that start alike.
type Letter struct {
	Text, ID string
	Terms    []Tally
}

// Term is the body of the page of a SIG, an author, a kind, an area, a component or a ticket.
type Term struct {
	Size     string
	Upstream Link
	// PictureHTML shows the changes of each series, with the links of Series.
	PictureHTML string
	// Series lead to the term's page for each series, if it has those.
	Series []Tally
	// Advisories are set for the kind "security".
	Advisories []Advisory `json:",omitempty"`
	// Partial says that Groups holds only the newest changes.
	Partial bool
	Groups  []NoteGroup
	Pages   []Link
	// Only a long page has Filters, and Contents to jump to each series.
	Filters  *Filters
	Contents []Heading
}
