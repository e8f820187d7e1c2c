// Package prefix reads what the first words of a note say: its kinds, its component and whether it needs action.
package prefix

import (
	"regexp"
	"strings"
	"unicode"

	"github.com/annals/annals/generator/internal/base/kinds"
	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/read/changelog/credit"
	"github.com/annals/annals/generator/notes"
)

// Prefixes is what the tags and labels at the start of a note say.
type Prefixes struct {
	// Tagged are the kinds of tags such as [BUGFIX], and Suggested those of words and emoji, which yield to a heading.
	Tagged, Suggested []string
	Breaking          bool
	Components        []string
}

const (
	maxPrefixLength = 64
	maxPrefixes     = 6
)

const (
	// typeAndScope matches feat(scope)!, with the three parts as groups.
	typeAndScope = `(\pL+)(?:\(([^()]*)\))?(!?)`
	optionalBold = `(?:\*\*)?`

	squareTag = `[*_]{0,2}\\?\[([^\[\]]+?)\\?\][*_]{0,2}`
	roundTag  = `[*_]{1,2}\(([^()]+)\)[*_]{1,2}`
)

var (
	// conventional matches feat(scope)!: and `Fix(Scope)`.
	conventional = regexp.MustCompile(`^` + optionalBold + typeAndScope + optionalBold + `:` + optionalBold + `\s|` +
		"^`" + typeAndScope + "`:?\\s")
	// enclosed matches [tag], **[tag]**, [**tag**], *(tag)* and 【tag】.
	enclosed = regexp.MustCompile(`^(?:` + squareTag + `|` + roundTag + `)(?::?\s+|:?$)|^【([^】]+)】\s*`)
	// codeTag matches `[scope]`.
	codeTag = regexp.MustCompile("^`\\[([^\\[\\]`]+)\\]`:?\\s+")
)

// Read returns what a note's first words say, and the text without its pure kind tags.
func Read(text string) (Prefixes, string) {
	p := Prefixes{Breaking: isFlagged(text)}
	kept, rest := "", text
	for range maxPrefixes {
		after, pure := p.read(rest)
		if len(after) == len(rest) {
			break
		}
		if !pure || after == "" {
			kept += rest[:len(rest)-len(after)]
		}
		rest = after
	}
	if len(kept)+len(rest) < len(text) {
		text = kept + rest
	}
	if strings.HasPrefix(text, "Updated dependencies") { // as changesets words it
		p.Suggested = []string{notes.KindDependency}
	}
	return p, text
}

// read takes one prefix off text, and reports whether that is a tag of nothing but kinds.
func (p *Prefixes) read(text string) (rest string, pure bool) {
	if meaning, rest := kinds.OfEmoji(text); !meaning.IsZero() {
		// Before a fix, the warning sign warns of the bug.
		isWarning := strings.HasPrefix(text, "⚠") || strings.HasPrefix(text, ":warning:")
		if isWarning && kinds.OfOpening(rest) == notes.KindBug {
			meaning.Breaking = false
		}
		p.suggest(meaning)
		return rest, false
	}
	head := text[:min(len(text), maxPrefixLength)]
	if !strings.ContainsAny(head, ":[(`：【") {
		return text, false
	}
	if match := scan.MatchIf(scan.StartsWithAny(head, `[*_\【`), enclosed, head); match != nil {
		return text[len(match[0]):], p.readTag(credit.CleanLabel(match[1] + match[2] + match[3]))
	}
	if match := scan.MatchIf(strings.HasPrefix(head, "`["), codeTag, head); match != nil && p.name(match[1]) {
		return text[len(match[0]):], false
	}
	match := scan.MatchIf(startsLikeType(head), conventional, head)
	if match != nil && p.readType(match[1]+match[4], match[2]+match[5], match[3]+match[6]) {
		return text[len(match[0]):], false
	}
	label, length := splitLabel(head)
	if meaning := kinds.OfTag(label); !meaning.IsZero() && !isComponentTag(label) {
		p.suggest(meaning)
	} else if !p.name(label) {
		return text, false
	}
	return strings.TrimLeft(text[length:], " "), false
}

// startsLikeType is a quick test for the type of a conventional commit.
func startsLikeType(text string) bool {
	text = strings.TrimLeft(text, "*`")
	after := strings.TrimLeftFunc(text, unicode.IsLetter)
	word := strings.TrimSuffix(text, after)
	return scan.StartsWithAny(after, "(!") || scan.StartsWithAny(after, "*:`") && !kinds.OfTag(word).IsZero()
}

func (p *Prefixes) suggest(meaning kinds.Meaning) {
	if len(p.Suggested) == 0 {
		p.Suggested = meaning.Kinds
	}
	p.Breaking = p.Breaking || meaning.Breaking
}

func (p *Prefixes) readTag(tag string) (pure bool) {
	meaning := kinds.OfTag(tag)
	if meaning.IsZero() || tag == strings.ToLower(tag) && componentTags[tag] {
		p.name(tag)
		return false
	}
	p.Tagged, p.Breaking = scan.AddOnce(p.Tagged, meaning.Kinds...), p.Breaking || meaning.Breaking
	return !meaning.Breaking
}

// componentTags name a part of a project as often as a kind.
var componentTags = scan.Set("ci test tests internal style")

// isComponentTag tells the label "CI:" from the type "ci:" of a conventional commit.
func isComponentTag(label string) bool {
	return !componentTags[label] && componentTags[strings.ToLower(label)]
}

// readType reads the parts of a conventional commit's prefix.
func (p *Prefixes) readType(name, scope, bang string) bool {
	meaning := kinds.OfTag(name)
	if name == "build" && scope != "" {
		meaning.Kinds = []string{notes.KindOther}
	}
	if meaning.IsZero() && bang == "" || isComponentTag(name) && scope == "" {
		return false
	}
	if strings.HasPrefix(scope, "deps") {
		meaning.Kinds = []string{notes.KindDependency}
	}
	meaning.Breaking = meaning.Breaking || bang != ""
	p.suggest(meaning)
	p.name(scope)
	return true
}

// splitLabel returns the words before the colon of "label: ", "**label:** " or "`label`: ", and where the text goes on.
func splitLabel(head string) (string, int) {
	if label, _, found := strings.Cut(head, "："); found && !strings.Contains(label, ":") {
		return credit.CleanLabel(label), len(label) + len("：")
	}
	label, rest, found := strings.Cut(head, ":")
	rest = strings.TrimLeft(rest, "*_")
	if !found || strings.Count(label, "`")%2 != 0 || rest == "" || rest[0] != ' ' && rest[0] != '\n' {
		return "", 0
	}
	// Several words whose colon ends the line lead in to what follows.
	if rest[0] == '\n' && strings.Contains(label, " ") {
		return "", 0
	}
	return strings.Trim(credit.CleanLabel(label), "_"), len(head) - len(rest)
}

// name takes a label as the note's components, if it can be that and the note has none.
func (p *Prefixes) name(label string) bool {
	var names []string
	for name := range strings.SplitSeq(strings.ToLower(label), ",") {
		if name = strings.TrimSpace(name); !IsComponent(name) {
			return false
		}
		names = append(names, name)
	}
	if p.Components == nil {
		p.Components = names
	}
	return true
}
