package source

import "slices"

// role is what a format does in the merge of a release. A file that is no source has none.
type role string

const (
	// primary says which notes there are, and how they read.
	primary role = "primary"
	// wholeCopy holds a release as annals once read it, so only one is used.
	wholeCopy role = "copy"
	// supplement adds dates, links and downloads, and its text where the release has none.
	supplement role = "supplement"
	// labels adds kinds, areas and flags to the notes of the same PR.
	labels role = "labels"
	// correction holds no release, but changes those of other sources.
	correction role = "correction"
)

// precedence orders the roles that hold releases. The first that has a release decides how it reads.
var precedence = []role{primary, wholeCopy, supplement, labels}

func (r role) outranks(other role) bool {
	return slices.Index(precedence, r) < slices.Index(precedence, other)
}

// leadingRole returns the role that decides how a release of these parts reads.
func leadingRole(parts []part) role {
	leader := parts[0].doc.role
	for _, p := range parts {
		if p.doc.role.outranks(leader) {
			leader = p.doc.role
		}
	}
	return leader
}
