package catalog

import (
	"slices"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/notes"
)

// IsSecurityFix reports whether the note fixes a vulnerability, without reading its text again.
func (e *Entry) IsSecurityFix() bool { return e.isSecurityFix }

// DeniesFix reports whether a note that names a vulnerability does so without fixing it.
func DeniesFix(note *notes.Note) bool { return kinds.DeniesFix(note) }

// FixesSecurity reports whether a release has an advisory or a security fix.
func (r *Release) FixesSecurity() bool {
	return len(r.Advisories) > 0 || slices.ContainsFunc(r.Entries, (*Entry).IsSecurityFix)
}
