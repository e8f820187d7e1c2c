package debian

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	dpkg "pault.ag/go/debian/version"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	// withRevision matches 2.0-1, 2024c-1 and 2.0~rc1-1ubuntu2. Its group is the upstream version.
	withRevision = regexp.MustCompile(`^(\d[^-]*)-\d[^-]*$`)
	// onlyNumbers matches a version without a revision, as the first releases of a package often have.
	onlyNumbers = regexp.MustCompile(`^(\d+!)?\d+(\.\d+)*$`)
)

// IsPackage reports whether a product's versions are Debian's, where 2.0-1 is a final release and the c of 2024c is only a
// letter. It looks at the versions alone, so that an export is ordered like its source. If there is also a 2.0, then 2.0-1
// is SemVer's pre-release.
func IsPackage(versions []string) bool {
	plain := map[string]bool{}
	var upstreams []string
	for _, name := range versions {
		switch match := withRevision.FindStringSubmatch(name); {
		case match != nil:
			upstreams = append(upstreams, versionKey(match[1]))
		case onlyNumbers.MatchString(name):
			plain[versionKey(name)] = true
		case name != notes.Unreleased:
			return false
		}
	}
	return len(upstreams) > 0 && !slices.ContainsFunc(upstreams, func(key string) bool { return plain[key] })
}

// Compare orders two releases of a package as dpkg does.
func Compare(a, b *notes.Release) int { return dpkg.Compare(dpkgVersion(a), dpkgVersion(b)) }

func versionKey(name string) string {
	parsed, _ := version.Parse(name)
	return parsed.Key()
}

// dpkgVersion undoes the respelling of usableVersion. The epoch counts only if keepEpochs has put it in the version.
func dpkgVersion(release *notes.Release) dpkg.Version {
	epoch, bare, hasEpoch := strings.Cut(release.Version, "!")
	if !hasEpoch {
		epoch, bare = "0", release.Version
	}
	if usableVersion(release.Title) == bare {
		bare = epochPrefix.ReplaceAllString(release.Title, "")
	}
	parsed, _ := dpkg.Parse(epoch + ":" + bare) // it returns the parts even of a version that Debian's policy forbids
	return parsed
}

// keepEpochs puts the epoch back into the versions, from the first epoch on with which the numbers started again.
// Most packages have had one epoch for years, and their users know the versions without it.
func keepEpochs(releases []*notes.Release) {
	epochOf := func(release *notes.Release) int {
		return scan.Number(strings.TrimSuffix(epochPrefix.FindString(release.Title), ":"))
	}
	versioned := slices.DeleteFunc(slices.Clone(releases), func(r *notes.Release) bool { return r.Version == notes.Unreleased })
	slices.SortStableFunc(versioned, func(a, b *notes.Release) int { return cmp.Or(epochOf(a)-epochOf(b), Compare(a, b)) })
	restarted := false
	for i := 1; i < len(versioned); i++ {
		below, release := versioned[i-1], versioned[i]
		restarted = restarted || epochOf(below) < epochOf(release) && Compare(below, release) >= 0
		if restarted {
			release.Version = strconv.Itoa(epochOf(release)) + "!" + release.Version
		}
	}
}
