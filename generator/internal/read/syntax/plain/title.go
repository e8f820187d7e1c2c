package plain

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/internal/read/syntax/compose"
	"github.com/annals/annals/generator/version"
)

const (
	longestTitle  = 160
	mostNameWords = 4
	unreleased    = "Unreleased"
)

// title is a line that may start a release.
type title struct {
	at    line
	index int
	// marker is the bullet or the ornament that opens the line, and lead the words before the version, in lower case.
	marker, lead string
	// project is those of them that are no formula such as "Changes in", and rest is what follows the version.
	project, rest     string
	version, previous string
	date              string
	// asides are what would crowd a heading: the time of day, and the hash of a commit.
	asides []string
	// wordy says that words run on from the version, as in a sentence.
	wordy bool
	// apart says that a blank line or a rule stands above the line.
	apart, underlined bool
}

var (
	// formula holds the words with which a title introduces its version.
	formula = scan.Set(`changes changed change changelog log noteworthy notable major significant important user-visible
		overview summary of in for with the what what's is new news notes version versions ver release releases released
		v revision tag`)
	// sentenceWords show that a line tells of a version, and does not name its own.
	sentenceWords = scan.Set(`a an add added adds after also are as at be before bug bump bumped but by drop dropped
		fix fixed fixes from if introduced it later merge merged no not now on or over prepare previous
		require required requires see since support than that these this to until up update updated updates
		upgrade upgraded use used using was we were when`)
	// versionWords make a version of a number without a dot.
	versionWords = scan.Set("version versions release v with revision")

	// opening and ornament match the marks before and after the words: "* ", "== [", " ==", ":".
	opening  = regexp.MustCompile(`^(?:[-=*#~+]+ ?\[|[-=*#~+•]+ |[=*#~]{2,}|o |[\[(])\s*`)
	ornament = regexp.MustCompile(`(\s+[-=*#~]+|[=*#~]{2,}|:)$`)
	// number has as groups a possible version with its v, and without.
	number = regexp.MustCompile(`(?:^|[\s(\[#:,-])((?:[vV]\.?)?(\d[\w.+~-]*))`)
	// rangeStart matches "Changes from Widget 1.0 to 1.1", and arrowRange "1.0 -> 1.1".
	rangeStart = regexp.MustCompile(`(?i)^(.*?\b(?:between|from)|version) ((?:[^\s\d]\S* ){0,3}?)v?(\d[\w.*+-]*) (?:and|to|->) (.+)`)
	arrowRange = regexp.MustCompile(`^\D*?(\d+\.[\w.]+)[ |]*(?:-+>|→) *(.+)`)
	commitHash = regexp.MustCompile(`\b[0-9a-f]{40}\b`)
	// openNumber matches "Version x.y" and Perl's "{{$NEXT}}".
	openNumber = regexp.MustCompile(`(?i)^[\w ]*\b(release|version) (\?\.\?|x\.[xy])[\s\W]*$|^\{\{\s*\$NEXT\s*\}\}$`)
)

// parseTitle returns nil for a line that cannot be a title.
func parseTitle(l line) *title {
	if len(l.Text) > longestTitle || !scan.HasDigit(l.Text) || strings.Contains(l.Text, "://") {
		return nil
	}
	t := &title{at: l}
	text := t.takeOrnaments(l.Text)
	if hash := commitHash.FindString(text); hash != "" {
		t.asides, text = append(t.asides, compose.Code(hash)), strings.Replace(text, hash, "", 1)
	}
	before, after, found := t.takeVersion(t.takeRange(t.takeDate(text)))
	if !found || !t.takeLead(before) {
		return nil
	}
	t.takeRest(after)
	return t
}

// parseUnreleased reads a line that stands for the next release, which has no number yet.
func parseUnreleased(l line, clues syntax.Clues) *title {
	if l.IsBlank() || len(l.Text) > longestTitle || scan.HasDigit(l.Text) {
		return nil
	}
	t := &title{at: l, version: unreleased}
	switch text := strings.TrimSuffix(t.takeOrnaments(l.Text), "]"); {
	case openNumber.MatchString(text):
	case clues.IsVersion(compose.Text(text)):
		t.version = text
	default:
		return nil
	}
	return t
}

func (t *title) takeOrnaments(text string) string {
	start := opening.FindString(text)
	t.marker = strings.TrimSpace(start)
	return strings.Join(strings.Fields(ornament.ReplaceAllString(text[len(start):], "")), " ")
}

var (
	emptyPair  = regexp.MustCompile(`\([\s,]*\)|\[[\s,]*\]`)
	anyVersion = regexp.MustCompile(`\d\.\d|(?i:version|release) v?\d`)
	// openDay is what is left of a date whose day is not known yet: "(xx Jan 2024)".
	openDay = regexp.MustCompile(`(?i)^\(?(xx|\?\?)\W*$`)
)

// gap stands where the date was, to show that it set the words around it apart.
const gap = " | "

// takeDate returns the text without its date. A date that is all the line's numbers is a version by the calendar.
func (t *title) takeDate(text string) string {
	d, found := cutDate(text)
	if !found || !anyVersion.MatchString(d.before+" "+d.after) {
		return text
	}
	if t.date = d.date; d.time != "" {
		t.asides = append(t.asides, datedText{date: d.date, time: d.time}.line())
	}
	return joinAround(d.before, d.after)
}

func joinAround(before, after string) string {
	if joined := before + after; emptyPair.MatchString(joined) {
		return emptyPair.ReplaceAllString(joined, gap)
	}
	return before + gap + after
}

// takeRange reads the older version of "Changes from 1.0 to 1.1", and returns the text that names the newer one.
func (t *title) takeRange(text string) string {
	if match := scan.MatchIf(strings.ContainsAny(text, ">→"), arrowRange, text); match != nil && !t.isBullet() {
		t.previous = match[1]
		return match[2]
	}
	match := rangeStart.FindStringSubmatch(text)
	if match == nil {
		return text
	}
	start, project, older, newer := match[1], match[2], match[3], match[4]
	lead := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(start), "between"), "from")
	if !strings.Contains(lead, "change") && lead != "version" {
		return text
	}
	t.previous = older
	if scan.StartsWithAny(newer, "v0123456789") {
		newer = project + newer
	}
	return start[:len(lead)] + " " + newer
}

// takeVersion reads the first version. A number without a dot must be called one.
func (t *title) takeVersion(text string) (before, after string, found bool) {
	for _, at := range number.FindAllStringSubmatchIndex(text, -1) {
		written := strings.TrimRight(text[at[4]:at[5]], ".-+~_")
		hasV := at[2] < at[4]
		isCalled := hasV || versionWords[scan.LastWord(strings.TrimRight(text[:at[2]], ": "))] || t.previous != ""
		if _, ok := version.Parse(written); ok && (isCalled || strings.Contains(written, ".")) {
			t.version = written
			return text[:at[2]], text[at[4]+len(written):], true
		}
	}
	return "", "", false
}

// takeLead reads the words before the version, and reports whether they can be a formula and a project's name.
func (t *title) takeLead(before string) bool {
	var lead, project []string
	for word := range strings.FieldsSeq(before) {
		word = strings.TrimFunc(word, func(r rune) bool { return !compose.IsWordRune(r) && r != '+' })
		switch lower := strings.ToLower(strings.ReplaceAll(word, "’", "'")); {
		case word == "":
			continue
		case sentenceWords[lower]:
			return false
		case !formula[lower]:
			project = append(project, word)
		}
		lead = append(lead, strings.ToLower(word))
	}
	t.lead, t.project = strings.Join(lead, " "), strings.Join(project, " ")
	return len(project) <= mostNameWords
}

var (
	closingFormula = regexp.MustCompile(`(?i)^ (release notes|released?|final)\??( *$| *[|(:,-])`)
	stage          = regexp.MustCompile(`(?i)^ (alpha|beta|rc|release candidate) ?(\d+)\b`)
)

func (t *title) takeRest(after string) {
	if match := stage.FindStringSubmatch(after); match != nil {
		t.version += "-" + strings.Replace(strings.ToLower(match[1]), "release candidate", "rc", 1) + match[2]
		after = after[len(match[0]):]
	}
	after = closingFormula.ReplaceAllString(after, "$2")
	t.wordy = strings.HasPrefix(after, " ") && compose.IsWordRune(compose.RuneAt(after, 1))
	after = strings.Join(strings.Fields(strings.ReplaceAll(after, strings.TrimSpace(gap), " ")), " ")
	t.rest = strings.TrimRight(strings.TrimLeft(after, " ,.:;/-–—)]?"), " ,.:;/-–—?")
	if !strings.Contains(t.rest, "[") {
		t.rest = strings.TrimSuffix(t.rest, "]")
	}
	if openDay.MatchString(t.rest) {
		t.rest = unreleased
	}
}
