package markdown

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/kinds"
	"github.com/annals/annals/generator/notes"
)

// prefixes is what the tags and labels at the start of a note say.
type prefixes struct {
	// tagged are the kinds of tags such as [BUGFIX], and hinted those of words and emoji, which yield to a heading.
	tagged, hinted []string
	breaking       bool
	components     []string
}

const longestPrefix = 64

var (
	// conventional matches feat(scope)!: and `Fix(Scope)`.
	conventional = regexp.MustCompile("^(?:\\*\\*)?(\\pL+)(?:\\(([^()]*)\\))?(!?)(?:\\*\\*)?:(?:\\*\\*)?\\s|^`(\\pL+)(?:\\(([^()]*)\\))?(!?)`:?\\s")
	// enclosed matches [tag], **[tag]**, [**tag**], *(tag)* and 【tag】.
	enclosed = regexp.MustCompile(`^(?:[*_]{0,2}\\?\[([^\[\]]+?)\\?\][*_]{0,2}|[*_]{1,2}\(([^()]+)\)[*_]{1,2})(?::?\s+|:?$)|^【([^】]+)】\s*`)
	// shouted matches a flag that needs no colon.
	shouted = regexp.MustCompile(`(?im)^[-*_(\[ ]*(?:action[-_ ]required|breaking(?:[- ]changes?)?[*_]* ?[:\])!*])|(?-i:(?:^|[^O] |[(\[*])(?:ACTION[-_ ]REQUIRED|BREAKING CHANGE)|^BREAKING )|` +
		`[(\[][*_]*breaking(?: change)?[*_]*(?:\)|\](?:[^(]|$))`)
	denied = regexp.MustCompile(`(?i)\b(?:not an?|not|no|non)[- ][*_]*breaking change`)
	// codeTag matches `[scope]`.
	codeTag = regexp.MustCompile("^`\\[([^\\[\\]`]+)\\]`:?\\s+")
)

// notComponents are the words that a label of a component never has.
var notComponents = wordSet(`a action add added adds allow alpha also an are attention be beta breaking bug bugfix bump caution
	change changed changes default deprecate deprecated deprecation description details e.g example examples experimental feat
	feature fix fixed fixes following for from ga graduate implement important improve improved in info introduce is
	issue kep known link make nb new no not note notes notice now of on please promote reason reminder remove removed rename
	required revert see set stable summary support the this tip to todo update updated upgrade upgrading usage use warning when
	wip with x`)

// readPrefixes returns what a note's first words say, and the text without its pure kind tags.
func readPrefixes(text string) (prefixes, string) {
	p := prefixes{breaking: isFlagged(text)}
	kept, rest := "", text
	for range 6 {
		after, pure := p.read(rest)
		if len(after) == len(rest) {
			break
		}
		if !pure || after == "" {
			kept += rest[:len(rest)-len(after)]
		}
		rest = after
	}
	if len(kept)+len(rest) == len(text) {
		return p, text
	}
	return p, kept + rest
}

func isFlagged(text string) bool {
	for _, part := range []string{"quired", "QUIRED", "eaking", "EAKING"} {
		if !strings.Contains(text, part) {
			continue
		}
		for line := range strings.Lines(text) {
			if lower := strings.ToLower(line); (strings.Contains(lower, "action") || strings.Contains(lower, "breaking")) && shouted.MatchString(denied.ReplaceAllString(line, "")) {
				return true
			}
		}
		break
	}
	return false
}

// read takes one prefix off text, and reports whether that is a tag of nothing but kinds.
func (p *prefixes) read(text string) (rest string, pure bool) {
	if meaning, rest := kinds.OfEmoji(text); !meaning.IsZero() {
		p.hint(meaning)
		return rest, false
	}
	head := text[:min(len(text), longestPrefix)]
	if !strings.ContainsAny(head, ":[(`：【") {
		return text, false
	}
	if match := matchIf(startsWithAny(head, `[*_\【`), enclosed, head); match != nil {
		return text[len(match[0]):], p.readTag(cleanLabel(match[1] + match[2] + match[3]))
	}
	if match := matchIf(strings.HasPrefix(head, "`["), codeTag, head); match != nil && p.name(match[1]) {
		return text[len(match[0]):], false
	}
	word := strings.TrimLeft(head, "*`")
	after := strings.TrimLeftFunc(word, unicode.IsLetter)
	typed := startsWithAny(after, "(!") || startsWithAny(after, "*:`") && !kinds.OfTag(word[:len(word)-len(after)]).IsZero()
	if match := matchIf(typed, conventional, head); match != nil && p.readType(match[1]+match[4], match[2]+match[5], match[3]+match[6]) {
		return text[len(match[0]):], false
	}
	label, length := splitLabel(head)
	if meaning := kinds.OfTag(label); !meaning.IsZero() && !isComponentTag(label) {
		p.hint(meaning)
	} else if !p.name(label) {
		return text, false
	}
	return strings.TrimLeft(text[length:], " "), false
}

// matchIf spares the many notes without a prefix the cost of a regular expression.
func matchIf(possible bool, pattern *regexp.Regexp, text string) []string {
	if !possible {
		return nil
	}
	return pattern.FindStringSubmatch(text)
}

func startsWithAny(text, characters string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return strings.ContainsRune(characters, first)
}

func (p *prefixes) hint(meaning kinds.Meaning) {
	if len(p.hinted) == 0 {
		p.hinted = meaning.Kinds
	}
	p.breaking = p.breaking || meaning.Breaking
}

func (p *prefixes) readTag(tag string) (pure bool) {
	meaning := kinds.OfTag(tag)
	if meaning.IsZero() || tag == strings.ToLower(tag) && componentTags[tag] {
		p.name(tag)
		return false
	}
	p.tagged, p.breaking = kinds.Union(p.tagged, meaning.Kinds...), p.breaking || meaning.Breaking
	return !meaning.Breaking
}

// componentTags name a part of a project as often as a kind.
var componentTags = wordSet("ci test tests internal style")

// isComponentTag tells the label "CI:" from the type "ci:" of a conventional commit.
func isComponentTag(label string) bool {
	return !componentTags[label] && componentTags[strings.ToLower(label)]
}

// readType reads the parts of a conventional commit's prefix.
func (p *prefixes) readType(name, scope, bang string) bool {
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
	p.hint(meaning)
	p.name(scope)
	return true
}

// splitLabel returns the words before the colon of "label: ", "**label:** " or "`label`: ", and where the text goes on.
func splitLabel(head string) (string, int) {
	if label, _, found := strings.Cut(head, "："); found && !strings.Contains(label, ":") {
		return cleanLabel(label), len(label) + len("：")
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
	return strings.Trim(cleanLabel(label), "_"), len(head) - len(rest)
}

// name takes a label as the note's components, if it can be that and the note has none.
func (p *prefixes) name(label string) bool {
	var names []string
	for name := range strings.SplitSeq(strings.ToLower(label), ",") {
		if name = strings.TrimSpace(name); !isComponent(name) {
			return false
		}
		names = append(names, name)
	}
	if p.components == nil {
		p.components = names
	}
	return true
}

func isComponent(name string) bool {
	words := strings.Fields(name)
	if len(words) == 0 || len(words) > 3 || len(name) < 2 || len(name) > 48 {
		return false
	}
	// Unless it is a path, such a name is an identifier or a person.
	if (strings.Count(name, "_") > 1 || name[0] == '@') && !strings.Contains(name, "/") {
		return false
	}
	for _, word := range words {
		if notComponents[word] || !isNamePart(word) {
			return false
		}
	}
	return true
}

// isNamePart rules out flags, numbers, the ends of sentences and the names of advisories and tickets.
func isNamePart(word string) bool {
	stem := strings.TrimRight(word, "0123456789-.")
	if stem == "" || stem == "v" || word[0] == '-' || strings.HasSuffix(word, ".") || strings.HasPrefix(word, "ghsa-") ||
		strings.HasPrefix(word[len(stem):], "-") || strings.HasPrefix(word, "semver-") {
		return false
	}
	return !strings.ContainsFunc(word, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./@", r)
	})
}
