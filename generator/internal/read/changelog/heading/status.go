package heading

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
)

var (
	// unreleased matches, in lower-case words, "Unreleased" and its like, with such words around it as in "main (unreleased)".
	unreleased = regexp.MustCompile(`^((main|master|trunk|head|next|dev|develop|changes?|version|release|current|v?x [xy] [xz]) )*` +
		`(unreleased|un released|not (yet )?released( yet)?|upcoming|v ?next|next (release|version)|in (development|progress)|` +
		`work in progress|wip|pending( release)?|tbd|tba|未发布|未發布|未發佈|未リリース|未公開|开发中|次期?バージョン)` +
		`( (changes?|version|release|main|master|head|yyyy mm dd|release ?date|x+( x+)*))*$`)
	// development matches "Latest changes", and R's "widget (development version)".
	development = regexp.MustCompile(`^((latest|recent|pending) changes|([a-z0-9]+ ){0,3}(development|dev|unreleased) version)$`)
	branchName  = regexp.MustCompile(`^(main|master|trunk|head|git|next|dev|develop|development( version)?)$`)
	// openNumber matches "Changes in release ?.?", "Version x.y" and Perl's "{{$NEXT}}".
	openNumber = regexp.MustCompile(`(?i)^[\w ]*\b(release|version) (\?\.\?|x\.[xy])[\s\W]*$|^\{\{\s*\$NEXT\s*\}\}$`)
	// openSeries matches "2.x (unreleased)".
	openSeries = regexp.MustCompile(`(?i)^\W*(?:unreleased\W+(v?\d+(?:\.\d+)?(?:\.x)+)|(v?\d+(?:\.\d+)?(?:\.x)+)\W+unreleased)\W*$`)
)

// parseUnreleased reads the heading of the notes that belong to no release, or returns nil.
func parseUnreleased(text string) *Release {
	h := Of(notes.Unreleased)
	if series := scan.MatchIf(strings.Contains(text, ".x"), openSeries, text); series != nil {
		h.Title = series[1] + series[2]
		return h
	}
	if strings.ContainsAny(text, ".{") && openNumber.MatchString(text) {
		return h
	}
	if scan.HasDigit(text) && !strings.HasSuffix(text, "version)") || strings.ContainsAny(text, ".") && hasVersion(text) {
		return nil
	}
	phrase := strings.Join(kinds.Words(text), " ")
	h.Wordy = branchName.MatchString(phrase)
	if h.Wordy || development.MatchString(phrase) || unreleased.MatchString(strings.ReplaceAll(phrase, " and ", " ")) {
		return h
	}
	return nil
}

var (
	yanked = regexp.MustCompile(`(?i)\b(yanked|withdrawn|retracted|revoked)\b`)
	// upcoming matches the words for a release that is not out, and a date left open, such as 2024-xx-xx or ????-??-??.
	upcoming = regexp.MustCompile(`(?i)\b(unreleased|not (yet )?released|upcoming|tb[acd]|in development|in progress|pending|wip|` +
		`(20\d\d|20xx|yyyy)-(xx|mm)-(xx|dd))\b|` +
		`(20\d\d-)?\?\?+(-\?\?)+|-(\?\?|xx)|\((xx|\?\?) +\)|未发布|未リリース`)
	// plannedTitle matches the words that say the same only where they are the whole title: "2.0.0 (Next)".
	plannedTitle = regexp.MustCompile(`^(next( release| version)?|planned|draft|future|coming soon|under development|to be released)$`)
	// afterStatus are the words that may go on from a status, as in "yanked due to a fault".
	afterStatus = scan.Set("release version changes date due because since as for from on by in see use please")
	// onlyStatus are the markers that no title has as ordinary words.
	onlyStatus = regexp.MustCompile(`(?i)released|tb[acd]|[^a-z ]`)
)

func (h *Release) takeStatus(text string) string {
	text, h.Yanked = cutStatus(yanked, text)
	text, h.Upcoming = cutStatus(upcoming, text)
	return text
}

// cutStatus removes the markers from a heading, but not from a title such as "1.2.0 - Pending orders".
func cutStatus(marker *regexp.Regexp, text string) (rest string, found bool) {
	kept := 0
	for _, at := range marker.FindAllStringIndex(text, -1) {
		after := strings.TrimLeft(text[at[1]:], " ")
		goesOn := after != "" && scan.IsAlphanumeric(after[0]) && !afterStatus[kinds.Words(after)[0]]
		if goesOn && strings.ContainsAny(text[:at[0]], "0123456789") && !onlyStatus.MatchString(text[at[0]:at[1]]) {
			continue
		}
		rest, kept, found = rest+text[kept:at[0]], at[1], true
	}
	return rest + text[kept:], found
}

var notOutYet = regexp.MustCompile(`^((release )?date )?(unreleased|not (yet )?released( yet)?|(to be|not) (determined|announced)|` +
	`tb[acd]|(currently )?(in|under) development|upcoming)$`)

// SaysUpcoming reports whether a line of plain text only says, in place of a date, that its release is not out yet.
func SaysUpcoming(line string) bool {
	return len(line) < MaxLength && notOutYet.MatchString(strings.Join(kinds.Words(line), " "))
}
