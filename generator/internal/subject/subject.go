// Package subject finds what notes are about (feature gates, flags, metrics, CVEs, dependencies and the user's own
// sorts) and gives each its history.
//
// Each text is read once, alone, into findings. A finding is sure where the words around it say what it is. The sure
// findings of all texts make the list of subjects; the others count only if they name one of those.
package subject

import (
	"strings"

	"github.com/annals/annals/generator/internal/catalog"
	"github.com/annals/annals/generator/internal/urls"
	"github.com/annals/annals/generator/notes"
)

// The slugs of the built-in sorts.
const (
	Gate       = "gate"
	Flag       = "flag"
	Metric     = "metric"
	CVE        = "cve"
	Dependency = "dependency"
)

// The stages of a feature gate.
const (
	Alpha      = "alpha"
	Beta       = "beta"
	GA         = "ga"
	Deprecated = "deprecated"
	Removed    = "removed"
)

// Index holds the subjects of a catalog. It is safe to share.
type Index struct {
	// Sorts are those that have subjects: the built-in ones, then the user's.
	Sorts []*Sort

	byKey   map[key]*Subject
	byEntry [][]*Subject
	memory  memory
}

// Sort is a sort of subject.
type Sort struct {
	Slug string
	// Title is set only for a user's sort.
	Title string
	// Subjects are ordered by name.
	Subjects []*Subject
}

// Subject is something that notes are about.
type Subject struct {
	Sort *Sort
	// Name is as the notes write it; a flag's has its dashes.
	Name, Slug string
	// Events are in version order, oldest first.
	Events                 []Event
	RenamedTo, RenamedFrom []*Subject
	// Stages holds a gate's first event of each stage, oldest first. An x.y.0 is preferred to its pre-releases.
	Stages []Event
	// FirstFixed holds the first release of each series that fixes a CVE, oldest first.
	FirstFixed []*catalog.Release
}

// Event is a place where a release names a subject. One of Entry, Advisory and Dependency is set.
type Event struct {
	Release    *catalog.Release
	Entry      *catalog.Entry
	Advisory   *notes.Advisory
	Dependency *notes.Dependency
	// Stage is the stage that the note states for a gate, if any.
	Stage string
}

// Path is the subject's page.
func (s *Subject) Path() urls.Path { return urls.Term(s.Sort.Slug, s.Slug) }

// Of returns the subjects that a note names.
func (x *Index) Of(e *catalog.Entry) []*Subject { return x.byEntry[e.Index] }

// Lookup returns the subject of a sort, given by its slug, or nil.
func (x *Index) Lookup(sort, name string) *Subject { return x.byKey[keyOf(sort, name)] }

// key is the same for all spellings of one subject.
type key struct{ sort, name string }

func keyOf(sort, name string) key {
	if ignoresCase(sort) {
		name = strings.ToLower(name)
	}
	return key{sort, name}
}

func ignoresCase(sort string) bool { return sort == CVE || sort == Dependency }
