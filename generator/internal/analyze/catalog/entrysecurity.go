package catalog

import (
	"slices"

	"github.com/annals/annals/generator/notes"
)

// IsSecurityFix returns what the function of that name has said of the note, without reading its text again.
func (e *Entry) IsSecurityFix() bool { return slices.Contains(e.Kinds, notes.KindSecurity) }
