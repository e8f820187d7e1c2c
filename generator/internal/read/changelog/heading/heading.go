// Package heading reads what the heading of a release says: versions, products, date, status and title.
package heading

import (
	"cmp"
	"regexp"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/dates"
	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/notes"
	"github.com/annals/annals/generator/version"
)

// MaxLength bounds the headings that are searched for a meaning.
const MaxLength = 1000

// Name is a version of a product.
type Name struct{ Product, Version string }

// Release is a heading that may start a release. Where it stands decides whether it does.
type Release struct {
	Names   []Name
	Aliases []string
	// Previous is the older version of a heading such as "Changes between 1.0 and 1.1".
	Previous string
	// Project holds the words before the version, as in "Rails 7.1.0", and Title those after it.
	Project, Title string
	// Lead is all the words before the version, in lower case, with a formula such as "changes in".
	Lead     string
	Date     Date
	Yanked   bool
	Upcoming bool
	// Wordy says that words run on from the version, as in "1.14 in brief".
	Wordy bool
	// ByDate says that the heading has a date, and no version.
	ByDate bool
	// span holds both ends of a heading such as "6.2.0 - 6.2.3".
	span string
}

// Of returns the heading that names a version and says nothing else.
func Of(number string) *Release { return &Release{Names: []Name{{Version: number}}} }

// Version is the first that the heading names.
func (h *Release) Version() string { return h.Names[0].Version }

// IsUnreleased reports whether the heading is that of the notes that belong to no release.
func (h *Release) IsUnreleased() bool { return h.Version() == notes.Unreleased }

// IsDated reports whether the heading has a date.
func (h *Release) IsDated() bool { return h.Date.Text != "" }

// IsSure reports whether no words stand before the version or run on from it.
func (h *Release) IsSure() bool { return h.Project == "" && !h.Wordy }

// IsPlainVersion is what a line needs to stand for a heading. It is false for nil.
func (h *Release) IsPlainVersion() bool { return h != nil && h.IsSure() && !h.ByDate }

// HasFullVersion reports whether the version has three numbers or more.
func (h *Release) HasFullVersion() bool { return isFull(h.Version()) }

func isFull(number string) bool { return strings.Count(number, ".") > 1 }

var (
	// releasePhrase and releaseWords introduce a version and name no project.
	releasePhrase = regexp.MustCompile(`(?i)\b((overview|summary) of )?((noteworthy|notable|major|significant|important|user.visible) )*` +
		`(release( notes)?|change ?log|change[sd]?|what(.s| is) (new|changed)|news?|notes) (for|in|of|with)\b|` +
		`release notes|change ?log`)
	releaseWords = scan.Set(`version versions release releases released revision changes news the ver v tag
		patch hotfix bugfix minor major initial first stable maintenance security 版本 バージョン リリース`)
	genericTitle = regexp.MustCompile(`^((release|released|releases|release notes|notes|changelog|change log|changes|history|news|on|date|` +
		`版本|发布|リリース|更新日志|変更履歴) ?)*$`)
	// emptyBracket matches what is left of "(released on 2024-03-01)" once the date is taken.
	emptyBracket = regexp.MustCompile(`[(\[（【][\s,:/-]*(?i:(released?|published)( on| date)?)?[\s,:/-]*[)\]）】]`)
	// emojiName matches :tada:.
	emojiName = regexp.MustCompile(`:[a-z_]{2,}:`)
)

// IsGeneric reports whether a title, in lower-case words, says no more than "Changelog".
func IsGeneric(phrase string) bool { return genericTitle.MatchString(phrase) }

// sentenceWords show that a heading describes a version, and does not name its own.
var sentenceWords = scan.Set(`since for to from in of with on and or than before after until vs upgrade upgrading migrating migration update
	bump support drop require requires a an add added adds also are as at be but by bumped dropped fix fixed fixes if introduced
	is it later merge merged no not now over prepare previous required see that these this up updated updates upgraded use used using
	was we were when`)

// Parse reads the plain text of a heading. It returns nil if that names no release.
func Parse(text string) *Release {
	h := ParseTitle(text)
	if h == nil || h.IsDated() && h.Wordy && h.Project != "" {
		return cmp.Or(ParsePost(text), h)
	}
	if scan.StartsWithAny(text, "0123456789") && h.Lead == "" && h.hasSectionNumber() {
		return nil // "2.1 Installation"
	}
	return h
}

// ParseTitle is Parse for a line that cannot be a numbered section, since it is set as the titles of releases are.
func ParseTitle(text string) *Release {
	// sentenceWords would refuse these too, but only after all the patterns, and krel writes both for every release.
	isKrelSection := strings.HasPrefix(text, "Downloads for ") || strings.HasPrefix(text, "Changelog since ")
	if len(text) > MaxLength || isKrelSection {
		return nil
	}
	if v, ok := version.Parse(text); ok && text[0] == 'v' {
		return Of(v.String())
	}
	if h := parseUnreleased(text); h != nil || !scan.HasDigit(text) {
		return h
	}
	h := &Release{}
	rest := partHyphens(emojiName.ReplaceAllString(plainDigits(text), ""))
	if strings.Contains(rest, "@") {
		rest = stability.ReplaceAllString(rest, "$1-$2$3")
	}
	rest = h.takeDate(rest)
	rest = h.takeStatus(rest)
	rest = h.takeRange(rest)
	before, after, found := h.takeVersions(rest)
	if !found {
		return h.withoutVersion(rest)
	}
	h.takeTitle(after)
	if isGuide := scan.StartsWithAny(h.Title, ">→"); isGuide || !h.takeProject(before) { // "1.0 → 2.0"
		return nil
	}
	h.Title = strings.TrimSpace(h.span + " " + h.Title)
	// Without a date, a range may as well be a section of its release.
	h.Wordy = h.Wordy || h.Previous != "" && !h.IsDated()
	return h
}

func (h *Release) hasSectionNumber() bool {
	return h.Wordy && h.Title != "" && !h.IsDated() && strings.Count(h.Version(), ".") == 1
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
func (h *Release) takeProject(before string) bool {
	h.Lead = strings.Join(kinds.Words(h.Lead+" "+before), " ")
	var words []string
	for word := range strings.FieldsSeq(releasePhrase.ReplaceAllString(before, " ")) {
		word = strings.TrimFunc(word, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '@' })
		if word == "and" && len(words) == 1 && strings.Contains(strings.ToLower(before), "lib") {
			break // "widget and libwidget"
		}
		if lower := strings.ToLower(word); sentenceWords[lower] {
			return false
		} else if word != "" && !releaseWords[lower] {
			words = append(words, word)
		}
	}
	h.Project = strings.Join(words, " ")
	return len(words) <= 4
}

func (h *Release) takeTitle(after string) {
	after = strings.Join(strings.Fields(emptyBracket.ReplaceAllString(after, "")), " ")
	h.Title = strings.Trim(strings.TrimLeft(after, "])"), " ,.:;/|-–—~：")
	for _, pair := range []string{"()", "[]", `""`} {
		if inner, found := strings.CutPrefix(h.Title, pair[:1]); found && inner != "" && strings.Index(inner, pair[1:]) == len(inner)-1 {
			h.Title = strings.TrimSpace(inner[:len(inner)-1])
		}
	}
	words := kinds.Words(h.Title)
	h.Wordy = len(words) > 0 && scan.IsAlphanumeric(after[0])
	switch phrase := strings.Join(words, " "); {
	case IsGeneric(phrase):
		h.Title = ""
	case plannedTitle.MatchString(phrase):
		h.Title, h.Upcoming, h.Wordy = "", true, false
	}
}

// withoutVersion reads a heading that is a date alone, or "Unreleased" with one.
func (h *Release) withoutVersion(rest string) *Release {
	if !IsGeneric(strings.Join(kinds.Words(rest), " ")) {
		return nil
	}
	if h.Upcoming {
		return Of(notes.Unreleased)
	}
	date, ok := h.Date.Date(dates.Unknown)
	if !ok {
		return nil
	}
	if len(date) == len("2006-01") {
		date = strings.Replace(date, "-", ".", 1)
	}
	h.Names, h.ByDate = []Name{{Version: date}}, true
	return h
}
