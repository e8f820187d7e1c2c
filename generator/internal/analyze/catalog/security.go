package catalog

import (
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/notes"
)

// DeniesFix reports whether a note that names a vulnerability does so without fixing it.
func DeniesFix(note *notes.Note) bool { return kinds.DeniesFix(note) }

// NamesAdvisory reports whether a note has the whole id of an advisory, in any case.
func NamesAdvisory(note *notes.Note, id string) bool { return kinds.NamesAdvisory(note, id) }
