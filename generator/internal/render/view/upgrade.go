package view

// UpgradeIndex is the body of the page that compares any two releases.
type UpgradeIndex struct {
	Picker     *Picker
	Neighbours []Link
	// Manuals tells the script, as JSON, which releases have hand-written pages of their own. It may be empty.
	Manuals string
	// OwnNotes is set if the site has a note.html of its own, whose markup the script then loads.
	OwnNotes bool
}

// Upgrade is the body of the comparison of two neighbouring series.
type Upgrade struct {
	From, To, SafeTarget Link
	Size, Interactive    string
	Groups               []UpgradeGroup
	Subjects             []SubjectList
	Dependencies         []Dependency
	Contents             []Heading
	// Removed are the gates, flags, metrics and API versions that the upgrade takes away.
	Removed []SubjectList
	// Unknown says how many changes even the safe target may lack.
	Unknown string
	// Manual is nil unless the site has the hand-written pages of both series.
	Manual *DocChanges
}

// UpgradeGroup is changes of one importance, or those that are lost or unknown.
type UpgradeGroup struct {
	Key, Title, Count, Explanation string
	Advisories                     []Advisory
	Items                          []UpgradeItem
}

// UpgradeItem is a change of an upgrade.
type UpgradeItem struct {
	Notes   []*Note
	Remarks []Link
	// Recorded has a text, and Notes is empty, for a stage that only a record has. Name is then its subject.
	Name, Recorded Link
}

// SubjectList is the subjects of one sort.
type SubjectList struct {
	Title    string
	Subjects []Tally
}
