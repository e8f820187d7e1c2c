// Package subject finds what notes are about (feature gates, flags, metrics, API versions, CVEs, dependencies and the
// user's own sorts) and gives each its history.
//
// Each text is read once, alone, into findings. A finding is sure where the words around it say what it is. The sure
// findings of all texts make the list of subjects; the others count only if they name one of those.
package subject

import (
	"cmp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/analyze/catalog"
	"github.com/annals/annals/generator/internal/base/urls"
	"github.com/annals/annals/generator/notes"
)

// The slugs of the built-in sorts.
const (
	Gate       = "gate"
	Flag       = "flag"
	Metric     = "metric"
	API        = "api"
	CVE        = "cve"
	Dependency = "dependency"
)

// BuiltIn lists the built-in sorts, in the order in which they are shown.
var BuiltIn = []string{Gate, Flag, Metric, API, CVE, Dependency}

// The stages. A flag, a metric and an API version have only the last two.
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

// Sort is a type of subject, such as gate or flag. Exports and plans store it under the key sort.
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
	RenamedTo, RenamedFrom []Rename
	// Stages are oldest first. An x.y.0 is preferred to its pre-releases.
	Stages []Milestone
	// Scopes are all programs that have the flag, or all kinds of the API version, that notes and records name.
	Scopes []string
	// Ambiguous is set if notes also use the name for another thing, as a gate's for an API type.
	Ambiguous bool
	// Aliases are other names of a dependency, which lead to its page.
	Aliases []string
	// FirstFixed holds the first release of each series that fixes a CVE, oldest first.
	FirstFixed []*catalog.Release
}

// Rename leads to a subject's other name. Scopes are the programs in which a flag was renamed, if the note says.
type Rename struct {
	*Subject
	Scopes []string
}

// Event is a place where a release names a subject. One of Entry, Advisory and Dependency is set.
type Event struct {
	Release    *catalog.Release
	Entry      *catalog.Entry
	Advisory   *notes.Advisory
	Dependency *notes.Dependency
	// Stage is the stage that the note states for its own release, if any, and Scopes are as in a Milestone.
	Stage  string
	Scopes []string
	// Version is the version of a toolchain that the note states.
	Version string
	// Stays is set if the note offers the subject as a replacement, or names it as where a removed one was set.
	Stays bool

	// back is set if the note moves a gate back to Stage.
	back bool
}

// Path is the subject's page.
func (s *Subject) Path() urls.Path { return urls.Term(s.Sort.Slug, s.Slug) }

// Of returns the subjects that a note names.
func (x *Index) Of(e *catalog.Entry) []*Subject { return x.byEntry[e.Index] }

// EventOf returns the event of a note that names the subject.
func (s *Subject) EventOf(e *catalog.Entry) Event {
	first, _ := slices.BinarySearchFunc(s.Events, e.Release, func(event Event, r *catalog.Release) int {
		// The events follow the catalog's order of products, and run against it within one.
		byProduct := event.Release.Owner.Releases[0].Index - r.Owner.Releases[0].Index
		return cmp.Or(byProduct, r.Index-event.Release.Index)
	})
	for _, event := range s.Events[first:] {
		if event.Entry == e {
			return event
		}
	}
	return Event{}
}

// Lookup returns the subject of a sort, given by its slug, or nil.
func (x *Index) Lookup(sort, name string) *Subject { return x.byKey[keyOf(sort, name)] }

// key is the same for all spellings of one subject.
type key struct{ sort, name string }

func keyOf(sort, name string) key {
	if ignoresCase(sort) {
		name = strings.ToLower(name)
	}
	if sort == Dependency && goNames[name] {
		name = "go"
	}
	return key{sort, name}
}

func ignoresCase(sort string) bool { return sort == CVE || sort == Dependency }
