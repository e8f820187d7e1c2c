// Package version parses the version numbers that projects write and orders them as people expect:
// 1.9 before 1.10, rc9 before rc10, a pre-release before its release. For versions in normal form, that is PEP 440's order.
package version

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Version is a parsed version number. The zero Version is lower than every other.
type Version struct {
	text    string
	series  string
	epoch   int
	numbers []int
	phase   phase
	suffix  []string // lower-case words and unpadded numbers
	build   string
}

// phase says where a suffix puts a version among those of the same numbers.
type phase int8

const (
	before phase = iota - 1
	final
	after
)

var (
	dotted      = regexp.MustCompile(`^(\d{1,14}(?:\.\d{1,14}){0,4})((?:[-._~]?[A-Za-z]|-\d)(?:[-._]?[0-9A-Za-z])*)?(?:\+([0-9A-Za-z][-.0-9A-Za-z]*))?$`)
	calendarDay = regexp.MustCompile(`^(\d{4}-\d\d-\d\d(?:\.\d{1,4})?)()()$`)
	// epochPrefix matches the start of PEP 440's 1!0.5 and of Debian's 1:0.5.
	epochPrefix = regexp.MustCompile(`^(\d{1,4})[!:]\d+\.`)
	// buildDate matches the end of 9.4.54.v20240208, which is a final release.
	buildDate = regexp.MustCompile(`^\.v\d{8,14}(?:-\d+)?$`)
	token     = regexp.MustCompile(`[a-z]+|\d+`)
)

// Parse reads SemVer, CalVer, versions of one to five parts, and suffixes such as rc5, -beta-2 and .post1, and epochs.
// A leading v is dropped. The second result is false if text is not a version.
func Parse(text string) (Version, bool) {
	if len(text) > 1 && (text[0] == 'v' || text[0] == 'V') {
		text = text[1:]
	}
	if !strings.ContainsAny(text, "!:") {
		return parseWithoutEpoch(text)
	}
	match := epochPrefix.FindStringSubmatch(text)
	if match == nil {
		return Version{}, false
	}
	v, ok := parseWithoutEpoch(text[len(match[1])+1:])
	if !ok {
		return Version{}, false
	}
	if v.epoch, _ = strconv.Atoi(match[1]); v.epoch > 0 {
		// A version names a folder of the site, and Windows allows no colon there.
		v.text, v.series = match[1]+"!"+v.text, match[1]+"!"+v.series
	}
	return v, true
}

func parseWithoutEpoch(text string) (Version, bool) {
	pattern, separator := dotted, "."
	if len(text) >= len("2006-01-02") && text[4] == '-' && calendarDay.MatchString(text) {
		pattern, separator = calendarDay, "-"
	}
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return Version{}, false
	}
	parts := strings.FieldsFunc(match[1], func(r rune) bool { return r == '.' || r == '-' })
	v := Version{text: text, series: strings.Join(parts[:min(2, len(parts))], separator), build: strings.ToLower(match[3])}
	for _, part := range parts {
		number, err := strconv.Atoi(part)
		if err != nil {
			return Version{}, false
		}
		v.numbers = append(v.numbers, number)
	}
	// 001 and 011 count the releases before a project had dotted versions.
	if len(parts) == 1 && len(parts[0]) == len("001") && parts[0][0] == '0' {
		v.numbers = []int{0, 0, v.numbers[0]}
	}
	if buildDate.MatchString(match[2]) {
		v.build = match[2][1:] + v.build
		return v, true
	}
	words := token.FindAllString(strings.ToLower(match[2]), -1)
	if len(words) > 0 && words[0] == "x" && match[2][0] == '.' {
		return Version{}, false // 2.x names a line of releases
	}
	v.phase, v.suffix = readSuffix(words, len(match[2]) == 1)
	return v, true
}

// String returns the version as it was typed, without a leading v. An epoch ends in "!".
func (v Version) String() string { return v.text }

// Series returns major.minor as typed, or the only part of a one-part version.
func (v Version) Series() string { return v.series }

// IsPrerelease reports whether v leads up to a release, as 1.0-rc.1 and 1.0.post1.dev3 do.
func (v Version) IsPrerelease() bool {
	return v.phase == before || slices.ContainsFunc(v.suffix, isDevWord)
}

// IsPatch reports whether v comes after the x.y.0 of its series.
func (v Version) IsPatch() bool {
	return v.phase == after || slices.ContainsFunc(v.numbers[min(2, len(v.numbers)):], func(n int) bool { return n != 0 })
}

// Key is the same for two spellings of one version, such as 1.2 and v1.2.0, or 1.0.0-RC.1 and 1.0.0rc1.
func (v Version) Key() string {
	numbers := v.numbers
	for len(numbers) > 1 && numbers[len(numbers)-1] == 0 {
		numbers = numbers[:len(numbers)-1]
	}
	var key []byte
	if v.epoch > 0 {
		key = append(strconv.AppendInt(key, int64(v.epoch), 10), '!')
	}
	for _, number := range numbers {
		key = append(strconv.AppendInt(key, int64(number), 10), '.')
	}
	return string(key) + strconv.Itoa(int(v.phase)) + strings.Join(v.suffix, ".") + "+" + v.build
}

// Compare returns a negative number if a is lower than b, a positive one if it is higher, and 0 if their keys are equal.
func Compare(a, b Version) int {
	if len(a.numbers) == 0 || len(b.numbers) == 0 {
		return cmp.Compare(len(a.numbers), len(b.numbers))
	}
	if a.epoch != b.epoch {
		return cmp.Compare(a.epoch, b.epoch)
	}
	for i := range max(len(a.numbers), len(b.numbers)) {
		if order := cmp.Compare(a.number(i), b.number(i)); order != 0 {
			return order
		}
	}
	if a.phase != b.phase {
		return cmp.Compare(a.phase, b.phase)
	}
	if order := compareSuffixes(a.suffix, b.suffix); order != 0 || a.build == b.build {
		return order
	}
	return cmp.Or(
		slices.CompareFunc(token.FindAllString(a.build, -1), token.FindAllString(b.build, -1), compareWords),
		strings.Compare(a.build, b.build),
	)
}

func (v Version) number(i int) int {
	if i < len(v.numbers) {
		return v.numbers[i]
	}
	return 0
}
