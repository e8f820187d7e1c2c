package version

import "fmt"

// Step is the part of a version that a release raises.
type Step int

// The steps of Semantic Versioning, smallest first.
const (
	Patch Step = iota
	Minor
	Major
)

// firstYear is the lowest major version that is taken for a year.
const firstYear = 1990

// FollowsSemVer reports whether v has two or three numbers, no epoch, and does not start with a year.
func (v Version) FollowsSemVer() bool {
	return (len(v.numbers) == 2 || len(v.numbers) == 3) && v.epoch == 0 && v.numbers[0] < firstYear
}

// IsInitial reports whether the major version is 0.
func (v Version) IsInitial() bool { return v.number(0) == 0 }

// Final returns v's first three numbers without any suffix: the release that a pre-release leads to.
func (v Version) Final() Version { return fromNumbers(v.number(0), v.number(1), v.number(2)) }

// Next returns the release that is one step above v.
func (v Version) Next(step Step) Version {
	switch step {
	case Major:
		return fromNumbers(v.number(0)+1, 0, 0)
	case Minor:
		return fromNumbers(v.number(0), v.number(1)+1, 0)
	default:
		return fromNumbers(v.number(0), v.number(1), v.number(2)+1)
	}
}

func fromNumbers(major, minor, patch int) Version {
	v, _ := Parse(fmt.Sprintf("%d.%d.%d", major, minor, patch))
	return v
}
