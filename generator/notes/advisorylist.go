package notes

import (
	"slices"
	"strings"
)

// AdvisoryList is what a vulnerability database records of a product. An empty list says that it records nothing.
type AdvisoryList struct {
	Product    string             `json:"product,omitempty"`
	Advisories []RecordedAdvisory `json:"advisories"`
}

// RecordedAdvisory is a vulnerability with the versions that it affects: those in Ranges and those in Versions.
// With neither, the database does not say which are affected.
type RecordedAdvisory struct {
	Advisory
	Ranges   []Range  `json:"ranges,omitempty"`
	Versions []string `json:"versions,omitempty"`
}

// Range is a run of affected versions. An empty bound is open.
type Range struct {
	Introduced   string `json:"introduced,omitempty"`
	LastAffected string `json:"last_affected,omitempty"`
	// Fixed and Limit are both outside the range, but only Fixed is known to have a fix.
	Fixed string `json:"fixed,omitempty"`
	Limit string `json:"limit,omitempty"`
}

// IsCalled reports whether id is the advisory's own or one of its aliases, in any case.
func (a *Advisory) IsCalled(id string) bool {
	return strings.EqualFold(a.ID, id) || slices.ContainsFunc(a.Aliases, func(alias string) bool { return strings.EqualFold(alias, id) })
}
