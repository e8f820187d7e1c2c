package view

// Subject is the body of the page of a gate, a flag, a metric, an API version, a CVE or a dependency.
type Subject struct {
	Upstream               Link
	RenamedTo, RenamedFrom []Link
	// Renames are those that hold for only some programs, and so are in neither of the lists above.
	Renames     []Rename
	Stages      []Stage
	PictureHTML string
	Advisories  []Advisory
	FirstFixed  []Arrival
	Versions    []VersionRun
	Groups      []NoteGroup
	Pages       []Link
}

// Rename is a flag's other name in one program. Lead is as in "In kubelet, replaced by".
type Rename struct {
	Lead string
	Name Link
}

// Stage is a stage and the release that reaches it.
type Stage struct {
	Text    string
	Release Link
	// Detail names the programs or kinds that it holds for, a gate's default, or what to use instead.
	Detail string
	// Source says whether it is recorded or inferred, and leads to the note.
	Source Link
}

// VersionRun is consecutive releases that have one version of a dependency. Last is empty if there is only one.
type VersionRun struct {
	First, Last, StatedIn Link
	Version               string
}
