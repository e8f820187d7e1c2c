package view

// Terms is the body of an index of SIGs, authors, gates and the like.
type Terms struct {
	Size  string
	Terms []Tally
	Pages []Link
}

// Term is the body of the page of a SIG, an author, a kind, an area, a component or a ticket.
type Term struct {
	Size        string
	Upstream    Link
	PictureHTML string
	// Series lead to the term's page for each series, if it has those.
	Series []Tally
	// Partial says that Groups holds only the newest changes.
	Partial bool
	Groups  []NoteGroup
	Pages   []Link
}
