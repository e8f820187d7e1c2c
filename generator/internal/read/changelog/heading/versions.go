package heading

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/version"
)

// maxProducts is how many products one heading may release.
const maxProducts = 64

const stage = `(alpha|beta|rc|release candidate|preview|pre)[ .]?(\d+)`

var (
	// versionWord matches a version with the package name that is joined to it, if any.
	versionWord = regexp.MustCompile(`(?:^|[^\w.@/-])` +
		`(?:(?P<package>@?[A-Za-z][\w./-]*)@|(?P<prefix>[A-Za-z][\w./-]*?)[-/][vV]|[Vv](?:er\.?|\.)|[Rr]elease[-_/])?` +
		`(?P<number>[vV]?(?:\d!)?\d[\w.+~-]*)`)
	// aliasSlash matches the first version of "1.2.0/2024.1".
	aliasSlash = regexp.MustCompile(`(\d\.\d[\w.-]*)/`)
	// stageNumber matches " Beta 2", " (Beta 2)" and " - Beta 2". Each form has two groups; the seventh is what follows the last.
	stageNumber = regexp.MustCompile(`(?i)^ +` + stage + `\b|^\]? +(?:\(` + stage + `\)|[-–] ` + stage + `( *$| +[-(]))`)
)

// placedName is a name at the bytes from start to end of a heading.
type placedName struct {
	Name
	start, end int
}

// findNames returns the versions in a text, with their products.
func findNames(text string) (found []placedName) {
	for _, at := range versionWord.FindAllStringSubmatchIndex(aliasSlash.ReplaceAllString(text, "$1 "), -1) {
		startOf := func(group string) int { return at[2*versionWord.SubexpIndex(group)] }
		number := startOf("number")
		end := number + len(strings.TrimRight(text[number:at[1]], ".-+~_"))
		v, ok := version.Parse(text[number:end])
		if !ok || !strings.Contains(v.String(), ".") && !isMarkedVersion(text[:number+1]) {
			continue
		}
		start := max(startOf("package"), startOf("prefix"))
		if start < 0 {
			start = number
		}
		product := strings.TrimRight(strings.TrimSuffix(text[start:number], "v"), "@-/")
		found = append(found, placedName{Name{product, v.String()}, start, end})
	}
	return found
}

func hasVersion(text string) bool { return len(findNames(text)) > 0 }

func isVersion(text string) bool {
	_, ok := version.Parse(text)
	return ok
}

// takeVersions reads the first version, and those that are listed with it, and returns the text around them.
func (h *Release) takeVersions(text string) (before, after string, found bool) {
	names := findNames(text)
	if len(names) == 0 {
		return "", "", false
	}
	h.Names = []Name{names[0].Name}
	before, end := text[:names[0].start], names[0].end
	for _, next := range names[1:] {
		if !h.takeListed(text[end:max(next.start, end)], next.Name) {
			return before, text[end:], true
		}
		end = next.end
	}
	return before, h.takeStage(text[end:]), true
}

// takeListed takes a further version, if the joint before it shows that it is listed with the first.
func (h *Release) takeListed(joint string, next Name) bool {
	hasRoom := len(h.Names) < maxProducts
	isList := strings.Trim(strings.Replace(joint, "and", "", 1), " ,&/+") == ""
	unnamed := next.Product == ""
	switch {
	case hasRoom && !unnamed && isList, hasRoom && unnamed && h.Names[0].Product == "" && isTwin(h.Version(), joint, next.Version):
		h.Names = scan.AddOnce(h.Names, next)
	case unnamed && len(h.Names) == 1 && isSpan(h.Version(), joint, next.Version):
		// Only the last of them is sure to have all the changes.
		h.span, h.Names[0].Version = h.Version()+" – "+next.Version, next.Version
	case strings.TrimSpace(joint) == "/":
		h.Aliases = append(h.Aliases, next.Version)
	default:
		return false
	}
	return true
}

// takeStage joins the "Beta 2" that a text starts with to the version, and returns the rest.
func (h *Release) takeStage(text string) string {
	match := stageNumber.FindStringSubmatch(text)
	if match == nil || len(h.Names) > 1 {
		return text
	}
	word, number := match[1]+match[3]+match[5], match[2]+match[4]+match[6]
	if strings.Contains(word, " ") {
		word = "rc"
	}
	h.Names[0].Version += "-" + word + number
	return match[7] + text[len(match[0]):]
}

// isTwin reports whether two full versions are listed as released together, as in "2.0.1 and 1.9.4".
func isTwin(first, joint, second string) bool {
	return slices.Contains([]string{",", "&", "and"}, strings.Trim(joint, " []")) && isFull(first) && isFull(second)
}

// isSpan reports whether two versions are the ends of a run of patches, as in "6.2.0 - 6.2.3".
func isSpan(first, joint, last string) bool {
	a, _ := version.Parse(first)
	b, _ := version.Parse(last)
	return slices.Contains([]string{"-", "–", "—", "to", "through"}, strings.Trim(joint, " []")) &&
		isFull(first) && a.Series() == b.Series() && version.Compare(a, b) < 0
}

// rangeHeading matches "Changes between 1.0 and 1.1" and "Major changes from Widget 1.0 to 1.1".
var rangeHeading = regexp.MustCompile(`(?i)^(?:(?:[\w-]+ ){0,3}change[sd] (?:in \S+ )?(?:between|from)|version) (?:[^\s\d]\S* ){0,3}?` +
	`(v?\d[\w.*+-]*) (?:and|to) (.+)`)

// bareRange matches "0.5 to 0.6".
var bareRange = regexp.MustCompile(`^(v?\d+(?:\.\d+)+) to (v?\d+(?:\.\d+)+) *$`)

// takeRange reads the start of "Changes between 1.0 and 1.1", and returns the text that names the newer version.
func (h *Release) takeRange(text string) string {
	match := scan.MatchIf(scan.ContainsFold(text, "changes") || scan.ContainsFold(text, " to "), rangeHeading, text)
	if bare := scan.MatchIf(strings.Contains(text, " to "), bareRange, text); bare != nil && !isSpan(bare[1], "to", bare[2]) {
		match = bare
	}
	if match == nil {
		return text
	}
	older, _ := version.Parse(match[1])
	h.Lead = "changes"
	if h.Previous = older.String(); scan.StartsWithAny(match[2], "0123456789") {
		return "v" + match[2]
	}
	return match[2]
}

// isMarkedVersion reports whether a lone number, whose first byte text ends with, is called a version.
func isMarkedVersion(text string) bool {
	word := scan.LastWord(strings.TrimRight(text[:len(text)-1], ": "))
	return scan.LastWord(text) == "v" || word == "version" || word == "release" || word == "revision" ||
		word == "with" && scan.ContainsFold(text, "changes with")
}

var sinceHeading = regexp.MustCompile(`(?i)^\W*(?:change ?log|changes|commits|what's changed|release notes) (?:since|from) ` +
	`(?:version |release )?(v?\d[\w.+-]*?)[.:]?$`)

// PreviousOf returns the version of a heading such as "Changelog since v1.2.3".
func PreviousOf(text string) string {
	match := scan.MatchIf(scan.ContainsFold(text, "since") || scan.ContainsFold(text, "from"), sinceHeading, text)
	if match == nil {
		return ""
	}
	v, _ := version.Parse(match[1])
	return v.String()
}

// SameVersion reports whether a and b are spellings of one version.
func SameVersion(a, b string) bool {
	x, okX := version.Parse(a)
	y, okY := version.Parse(b)
	return a == b || okX && okY && version.Compare(x, y) == 0
}

// IsLower reports whether both are versions, and a is the lower.
func IsLower(a, b string) bool {
	x, okX := version.Parse(a)
	y, okY := version.Parse(b)
	return okX && okY && version.Compare(x, y) < 0
}

var (
	// stability matches Composer's 2.0.0@RC-1.
	stability      = regexp.MustCompile(`(?i)(\d\.\d+)@(alpha|beta|rc)[-.]?(\d*)`)
	hyphenatedSpan = regexp.MustCompile(`\b(v?\d+\.\d+\.\d+)-(v?\d+\.\d+\.\d+)\b`)
	hyphenatedName = regexp.MustCompile(`((?:^|\b(?:in|for|to) )[A-Za-z][\w+]*(?:-[A-Za-z]\w*)*)-(\d+\.\d)`)
)

// partHyphens puts spaces where a hyphen is no part of a version: in the span "1.2.0-1.2.3", and in "Widget-1.2".
func partHyphens(text string) string {
	if !strings.Contains(text, "-") {
		return text
	}
	if ends := hyphenatedSpan.FindStringSubmatch(text); ends != nil && isSpan(ends[1], "-", ends[2]) {
		text = strings.Replace(text, ends[0], ends[1]+" - "+ends[2], 1)
	}
	return hyphenatedName.ReplaceAllString(text, "$1 $2")
}

// FinalOf returns the release that a pre-release leads to. Any other version is its own.
func FinalOf(name string) string {
	if v, _ := version.Parse(name); !v.IsPrerelease() {
		return name
	}
	rest := strings.TrimLeft(name, "0123456789.")
	return strings.TrimRight(strings.TrimSuffix(name, rest), ".")
}
