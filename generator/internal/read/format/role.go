package format

import "slices"

// Role is what a format does in the merge of a release. A file that is no source has none.
type Role string

const (
	// Primary says which notes there are, and how they read.
	Primary Role = "primary"
	// WholeCopy holds a release as annals once read it, so only one is used.
	WholeCopy Role = "copy"
	// Supplement adds dates, links and downloads, and its text where the release has none.
	Supplement Role = "supplement"
	// Labels adds kinds, areas and flags to the notes of the same PR.
	Labels Role = "labels"
	// Correction holds no release, but changes those of other sources.
	Correction Role = "correction"
)

// Precedence orders the roles that hold releases. The first that has a release decides how it reads.
var Precedence = []Role{Primary, WholeCopy, Supplement, Labels}

// Outranks reports whether r comes before other in Precedence.
func (r Role) Outranks(other Role) bool {
	return slices.Index(Precedence, r) < slices.Index(Precedence, other)
}
