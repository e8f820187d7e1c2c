package debian

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

var (
	// withRevision matches 2.0-1, 2024c-1 and 2.0~rc1-1ubuntu2. Its group is the upstream version.
	withRevision = regexp.MustCompile(`^(\d[^-]*)-\d[^-]*$`)
	// onlyNumbers matches what a package was called before it had revisions.
	onlyNumbers = regexp.MustCompile(`^\d+(\.\d+)*$`)
)

// IsPackage reports whether a product's versions are those of a Debian package, which have an order of their own:
// the -1 of 2.0-1 marks no pre-release, a tilde always does, and the c of 2024c is only a letter.
// It goes by the versions alone, so that an export reads as its source did. Beside a 2.0, a 2.0-1 is SemVer's pre-release.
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

// Compare orders two releases of a package.
func Compare(a, b *notes.Release) int { return compareDebian(typedVersion(a), typedVersion(b)) }

func versionKey(name string) string {
	parsed, _ := version.Parse(name)
	return parsed.Key()
}

// typedVersion undoes the respelling of usableVersion, but leaves out the epoch, so that each series stays together.
func typedVersion(release *notes.Release) string {
	if usableVersion(release.Title) == release.Version {
		return debianEpoch.ReplaceAllString(release.Title, "")
	}
	return release.Version
}

// compareDebian orders versions without an epoch as dpkg does.
func compareDebian(a, b string) int {
	upstreamA, revisionA := cutRevision(a)
	upstreamB, revisionB := cutRevision(b)
	return cmp.Or(compareRuns(upstreamA, upstreamB), compareRuns(revisionA, revisionB))
}

func cutRevision(text string) (upstream, revision string) {
	if at := strings.LastIndexByte(text, '-'); at >= 0 {
		return text[:at], text[at+1:]
	}
	return text, ""
}

// compareRuns takes turns: what is no digit is compared by character, and digits as a number.
func compareRuns(a, b string) int {
	for a != "" || b != "" {
		var marksA, marksB, numberA, numberB string
		marksA, numberA, a = cutRun(a)
		marksB, numberB, b = cutRun(b)
		for i := range max(len(marksA), len(marksB)) {
			if order := weightAt(marksA, i) - weightAt(marksB, i); order != 0 {
				return order
			}
		}
		if order := cmp.Or(len(numberA)-len(numberB), strings.Compare(numberA, numberB)); order != 0 {
			return order
		}
	}
	return 0
}

// cutRun returns what stands before the first digit, the number there without its leading zeros, and the rest.
func cutRun(text string) (marks, number, rest string) {
	fromNumber := strings.TrimLeftFunc(text, func(r rune) bool { return r < '0' || r > '9' })
	rest = strings.TrimLeft(fromNumber, "0123456789")
	return strings.TrimSuffix(text, fromNumber), strings.TrimLeft(strings.TrimSuffix(fromNumber, rest), "0"), rest
}

// weightAt puts a tilde first, then the end of the marks, then letters, and then all else.
func weightAt(marks string, i int) int {
	switch {
	case i >= len(marks):
		return 0
	case marks[i] == '~':
		return -1
	case unicode.IsLetter(rune(marks[i])):
		return int(marks[i])
	}
	return int(marks[i]) + unicode.MaxASCII
}
