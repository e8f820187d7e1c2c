// Package topic reads what the headings and labels within a release say about the notes below them.
package topic

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/internal/read/changelog/heading"
)

// Role says what the bullets under a heading are.
type Role uint8

// The roles.
const (
	// Changes are notes.
	Changes Role = iota
	// Highlights repeat notes, and are prose unless the release has nothing else.
	Highlights
	// Background, such as known issues or how to install, is prose, but for bullets with a PR.
	Background
	// Thanks are prose, although each newcomer is named with a PR.
	Thanks
)

// rolePattern gives a role to the headings that match whole, or that hold one of the parts.
type rolePattern struct {
	role  Role
	whole *regexp.Regexp
	parts []string
}

func (p rolePattern) matches(phrase string) bool {
	return slices.ContainsFunc(p.parts, func(part string) bool { return strings.Contains(phrase, part) }) || p.whole.MatchString(phrase)
}

var roles = []rolePattern{
	{
		role: Thanks,
		whole: regexp.MustCompile(`^(new |first time |our |external |community )?` +
			`(contributors?|committers|authors|credits|acknowledge?ments|(special )?thanks|thank you)( \d+| to .*| for .*)?$`),
		parts: []string{"贡献者", "貢献者", "致谢", "謝辞"},
	},
	{
		role: Background,
		whole: regexp.MustCompile(`^(\d.* what s new|(release |key )?themes|introduction( to .*)?|previous releases.*|` +
			`(supported|compatible) .*versions|` +
			`(downloads?|installation|install|assets|checksums|requirements|links|(docker |container )?images)( for .*)?)$`),
		parts: []string{
			"known issue", "known problem", "known bug", "known limitation", "major themes", "external dependenc",
			"kubernetes version support", "已知问题", "既知の",
		},
	},
	{role: Highlights, whole: regexp.MustCompile(`^(release )?(highlights|overview|summary|statistics|stats)$`)},
}

// Title is what a heading says by itself.
type Title struct {
	kinds.Meaning
	Role Role
	SIGs []string
	// Phrase is the title in lower-case words.
	Phrase string
}

// Titles reads the plain text of headings, and remembers them, since the same few recur in every release.
type Titles map[string]Title

// Of returns what a heading says.
func (known Titles) Of(text string) Title {
	t, found := known[text]
	if found {
		return t
	}
	t = Title{Phrase: strings.Join(kinds.Words(text), " ")}
	if len(text) <= heading.MaxLength {
		t.Meaning, t.SIGs = kinds.OfHeading(text), sigsOf(text)
		if i := slices.IndexFunc(roles, func(entry rolePattern) bool { return entry.matches(t.Phrase) }); i >= 0 {
			t.Role = roles[i].role
		}
	}
	known[text] = t
	return t
}

var aside = regexp.MustCompile(`\s*\(.*\)$|:$`)

// sigsOf returns the SIGs that a heading is named for. "SIG CLI adds a command" is a sentence, not a name.
func sigsOf(title string) []string {
	if !credit.HasSIGPrefix(title) {
		return nil
	}
	title = aside.ReplaceAllString(title, "")
	words := strings.Fields(title)
	hasCapitals := title != strings.ToLower(title)
	if len(words) > 3 && hasCapitals && scan.ContinuesSentence(words[len(words)-1]) {
		return nil
	}
	return credit.SIGNames(title)
}
