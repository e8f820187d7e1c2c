package markdown

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/dates"
	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// longestHeading bounds the headings that are searched for a meaning.
const longestHeading = 1000

// maxProducts is how many products one heading may release.
const maxProducts = 64

// name is a version of a product.
type name struct{ product, version string }

// releaseHeading is a heading that may start a release. Where it stands decides whether it does.
type releaseHeading struct {
	names   []name
	aliases []string
	// previous is the older version of a heading such as "Changes between 1.0 and 1.1".
	previous string
	// span holds both ends of a heading such as "6.2.0 - 6.2.3".
	span string
	// project holds the words before the version, as in "Rails 7.1.0", and title those after it.
	project, title string
	date           foundDate
	yanked         bool
	upcoming       bool
	// wordy says that words run on from the version, as in "1.14 in brief".
	wordy bool
	// byDate says that the heading is a date and no more.
	byDate bool
}

// foundDate is a date as written, whose reading may depend on the file's other dates.
type foundDate struct {
	dates.Match
	text string
	line int
}

func (h *releaseHeading) isSure() bool { return h.project == "" && !h.wordy }

// isPlainVersion is what a line needs to stand for a heading. It is false for nil.
func (h *releaseHeading) isPlainVersion() bool { return h != nil && h.isSure() && !h.byDate }

var (
	unreleased = regexp.MustCompile(`^((main|master|trunk|head|next|dev|develop|changes?|version|release|current|v?x [xy] [xz]) )*` +
		`(unreleased|un released|not (yet )?released( yet)?|upcoming|v ?next|next (release|version)|in (development|progress)|work in progress|wip|` +
		`pending( release)?|tbd|tba|未发布|未發布|未發佈|未リリース|未公開|开发中|次期?バージョン)( (changes?|version|release|main|master|head|yyyy mm dd|release ?date|x+( x+)*))*$`)
	branchName = regexp.MustCompile(`^(main|master|trunk|head|next|dev|develop|development( version)?)$`)
	// releasePhrase and releaseWords introduce a version and name no project.
	releasePhrase = regexp.MustCompile(`(?i)\b(release notes|change ?log|changes|what.s (new|changed)|new|notes) (for|in|of)\b|release notes|change ?log`)
	releaseWords  = wordSet("version release ver v tag patch hotfix bugfix minor major initial first stable maintenance security 版本 バージョン リリース")
	genericTitle  = regexp.MustCompile(`^((release|released|releases|release notes|notes|changelog|change log|changes|history|news|on|date|版本|发布|リリース|更新日志|変更履歴) ?)*$`)
	emptyBracket  = regexp.MustCompile(`[(\[（【][\s,:/-]*(?i:(released?|published)( on| date)?)?[\s,:/-]*[)\]）】]`)
	openSeries    = regexp.MustCompile(`(?i)^\W*(?:unreleased\W+(v?\d+(?:\.\d+)?(?:\.x)+)|(v?\d+(?:\.\d+)?(?:\.x)+)\W+unreleased)\W*$`)
	shortcode     = regexp.MustCompile(`:[a-z_]{2,}:`)
)

// sentenceWords show that a heading tells of a version, and does not name its own.
var sentenceWords = wordSet(`since for to from in of with on and or than before after until vs upgrade upgrading migrating migration update
	bump support drop require requires`)

// parseReleaseHeading reads the plain text of a heading. It returns nil if that names no release.
func parseReleaseHeading(text string, line int) *releaseHeading {
	if len(text) > longestHeading || strings.HasPrefix(text, "Downloads for ") || strings.HasPrefix(text, "Changelog since ") {
		return nil
	}
	if v, ok := version.Parse(text); ok && text[0] == 'v' {
		return &releaseHeading{names: []name{{version: v.String()}}}
	}
	if !strings.ContainsAny(text, "0123456789") {
		if phrase := strings.Join(kinds.Words(text), " "); unreleased.MatchString(strings.ReplaceAll(phrase, " and ", " ")) || branchName.MatchString(phrase) {
			return &releaseHeading{names: []name{{version: notes.Unreleased}}, wordy: branchName.MatchString(phrase)}
		}
		return nil
	}
	if series := matchIf(strings.Contains(text, ".x"), openSeries, text); series != nil {
		return &releaseHeading{names: []name{{version: notes.Unreleased}}, title: series[1] + series[2]}
	}
	h := &releaseHeading{}
	rest := h.takeRange(h.takeStatus(h.takeDate(shortcode.ReplaceAllString(plainDigits(text), ""), line)))
	before, after, found := h.takeVersions(rest)
	if !found {
		return h.withoutVersion(rest)
	}
	h.takeTitle(after)
	// "2.1 Installation" is a numbered section, and "1.0 → 2.0" a guide.
	numbered := before == "" && text[0] <= '9' && h.wordy && h.title != "" && h.date.text == "" && strings.Count(h.names[0].version, ".") == 1
	if !h.takeProject(before) || numbered || startsWithAny(h.title, ">→") {
		return nil
	}
	h.title = strings.TrimSpace(h.span + " " + h.title)
	// Without a date, a range may as well be a section of its release.
	h.wordy = h.wordy || h.previous != "" && h.date.text == ""
	return h
}

// plainDigits replaces the full-width digits and the typographic hyphens that dates are typed with.
func plainDigits(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= '０' && r <= '９':
			return r - '０' + '0'
		case r == '\u2010' || r == '\u2011':
			return '-'
		}
		return r
	}, text)
}

// takeProject reads the words before the version, and reports whether they can be a project's name.
func (h *releaseHeading) takeProject(before string) bool {
	var words []string
	for word := range strings.FieldsSeq(releasePhrase.ReplaceAllString(before, " ")) {
		word = strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '@' })
		if lower := strings.ToLower(word); sentenceWords[lower] {
			return false
		} else if word != "" && !releaseWords[lower] {
			words = append(words, word)
		}
	}
	h.project = strings.Join(words, " ")
	return len(words) <= 4
}

func (h *releaseHeading) takeDate(text string, line int) string {
	match, found := dates.Find(text)
	if found && strings.HasSuffix(text[:match.Start], ".") {
		// The last part of the version is no day: "5.2.2 - January 2026".
		skipped := len(text) - len(strings.TrimLeft(text[match.Start:], "0123456789"))
		if later, ok := dates.Find(text[skipped:]); ok && isVersionLike(text, match) {
			match = later
			match.Start, match.End = later.Start+skipped, later.End+skipped
		}
	}
	if !found {
		return h.takeCompactDate(text, line)
	}
	written := text[match.Start:match.End]
	rest := text[:match.Start] + " " + text[match.End:]
	if isVersionLike(text, match) && strings.HasSuffix(text[:match.Start], "(") && strings.Contains(written, "-") {
		h.date = foundDate{match, written, line} // "(2024-01-15.2)" is the second release of that day.
	}
	if isVersionLike(text, match) || strings.Contains(written, ".") && isVersion(written) && !new(releaseHeading).hasVersion(rest) {
		return text // CalVer
	}
	h.date = foundDate{match, written, line}
	return rest
}

var compactDate = regexp.MustCompile(`\d\.\d.*(?:\(| [-/] )((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:\)|$)`)

// takeCompactDate reads 20240115 where it is set apart from a version.
func (h *releaseHeading) takeCompactDate(text string, line int) string {
	parts := matchIf(strings.ContainsAny(text, "(-/"), compactDate, text)
	if parts == nil {
		return text
	}
	match, _ := dates.Find(strings.Join(parts[1:], "-"))
	h.date = foundDate{match, strings.Join(parts[1:], ""), line}
	return strings.Replace(text, h.date.text, "", 1)
}

// isVersionLike reports whether a date is only a part of a longer version, as in 2024.01.15.2 or 1.0.0-2024-01-15.
func isVersionLike(text string, match dates.Match) bool {
	before, after := text[:match.Start], text[match.End:]
	return len(after) > 1 && (after[0] == '.' || after[0] == '-') && isAlphanumeric(after[1]) && !strings.HasPrefix(strings.ToLower(after), "-xx") ||
		len(before) > 1 && before[len(before)-1] == '.' && isAlphanumeric(before[len(before)-2])
}

func isVersion(text string) bool {
	_, ok := version.Parse(text)
	return ok
}

func (h *releaseHeading) hasVersion(text string) bool {
	_, _, found := h.takeVersions(text)
	return found
}

func (h *releaseHeading) takeTitle(after string) {
	after = strings.Join(strings.Fields(emptyBracket.ReplaceAllString(after, "")), " ")
	h.title = strings.Trim(strings.TrimLeft(after, "])"), " ,.:;/|-–—~：")
	for _, pair := range []string{"()", "[]", `""`} {
		if inner, found := strings.CutPrefix(h.title, pair[:1]); found && inner != "" && strings.Index(inner, pair[1:]) == len(inner)-1 {
			h.title = strings.TrimSpace(inner[:len(inner)-1])
		}
	}
	words := kinds.Words(h.title)
	h.wordy = len(words) > 0 && isAlphanumeric(after[0])
	if genericTitle.MatchString(strings.Join(words, " ")) {
		h.title = ""
	}
}

// withoutVersion reads a heading that is a date alone, or "Unreleased" with one.
func (h *releaseHeading) withoutVersion(rest string) *releaseHeading {
	if !genericTitle.MatchString(strings.Join(kinds.Words(rest), " ")) {
		return nil
	}
	if h.upcoming {
		return &releaseHeading{names: []name{{version: notes.Unreleased}}}
	}
	date, ok := h.date.Date(dates.Unknown)
	if !ok {
		return nil
	}
	if len(date) == len("2006-01") {
		date = strings.Replace(date, "-", ".", 1)
	}
	h.names, h.byDate = []name{{version: date}}, true
	return h
}
