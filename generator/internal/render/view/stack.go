package view

// StackRow is a product that a team runs.
type StackRow struct {
	Product Link
	// Chart says which chart installs it, if one does.
	Chart string
	// Problem says why its running version is not known. Then the fields below are empty.
	Problem string
	Running Link
	// Patch and Latest are empty unless they are higher than Running, and Patch also if it is Latest.
	Patch, Latest Link
	// Behind is the distance from Latest, in words.
	Behind  string
	Support Support
	// Advisories are the first few that affect Running. OtherAdvisories counts the rest, or says why there are none.
	Advisories      []Link
	OtherAdvisories string
	// Action and Removals count such changes on the way to Latest, in words, and Plan leads to them.
	Action, Removals string
	Plan             Link
}
