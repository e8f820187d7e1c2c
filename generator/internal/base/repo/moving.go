package repo

import (
	"strings"

	"github.com/annals/annals/generator/version"
)

// Moving returns the names of the tags such as v1 and v1.2 that follow the newest release under them, and so name none.
// It needs no dates or commits, but finds more with them.
func Moving(tags []Tag) map[string]bool {
	short := map[[2]string]Tag{}
	for _, tag := range tags {
		if tag.Version.String() == tag.Version.Series() {
			short[[2]string{tag.Prefix, tag.Version.String()}] = tag
		}
	}
	moving := map[string]bool{}
	for _, tag := range tags {
		major, _, _ := strings.Cut(tag.Version.Series(), ".")
		for _, line := range []string{major, tag.Version.Series()} {
			if above, found := short[[2]string{tag.Prefix, line}]; found && follows(above, tag) {
				moving[above.Name] = true
			}
		}
	}
	return moving
}

// follows reports whether a longer tag under a short one shows that the short one is no release of its own.
// v252 beside v252.1 is one, and so is v1.2 if v1.2.1 came later.
func follows(short, longer Tag) bool {
	extraNumbers := strings.Count(longer.Version.String(), ".") - strings.Count(short.Version.String(), ".")
	if extraNumbers < 1 || longer.Version.IsPrerelease() {
		return false
	}
	sameRelease := version.Compare(short.Version, longer.Version) == 0 || short.Commit != "" && short.Commit == longer.Commit
	madeLater := longer.Date != "" && short.Date > longer.Date
	// v1 beside v1.2.0 is never a release, but v0.16 beside v0.16.0.1 is.
	isBareMajor := extraNumbers > 1 && !strings.Contains(short.Version.String(), ".")
	return sameRelease || madeLater || isBareMajor
}
