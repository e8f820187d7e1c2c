package prefix

import (
	"regexp"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// The words that mark a breaking change.
const (
	qualifier    = `(?:(?:potential(?:ly)?|possibl[ey]|slightly|minor|major|small|api|abi|build|binary)[-\s]+)?`
	incompatible = `(?:(?:backwards?[-\s]in|(?:not|non)[- ]backwards?[-\s])compatib(?:le|ility|ilities)(?:\schanges?)?|` +
		`incompatible\s(?:api )?changes?|potential incompatibility)`
	// markPhrase can only be a mark. markWords also has the single words, which may be part of a sentence.
	markPhrase = qualifier + `(?:breaking[-\s](?:(?:api|abi|cli|format|behaviou?r|internal|public|config\w*) ){0,2}changes?|` +
		incompatible + `|action[-_ ]required|bc[- ](?:warning|break))`
	markWords = `(?:` + markPhrase + `|` + qualifier + `(?:breaking|incompatible|incompatibility))`
	// markSentence matches "This is a breaking change".
	markSentence  = `(?:this|it|which|that)\s+(?:change\s+)?is\s+(?:an?\s+)?[*_]*` + qualifier + `(?:breaking[-\s]+change|` + incompatible + `)`
	beforeUpgrade = `(?:before|prior\sto)\s(?:you\s)?upgrad(?:e|ing)\b`
	sameSentence  = `(?:[^.]|\.\S)*`
	// ornaments may stand before a mark: bullets, emphasis, signs, :emoji:, tags of HTML, and a word such as "Warning".
	ornaments = `(?:[^\pL\pN\n"'\x60]|:\w+:|</?\w+>|\b(?:warning|caution|important|note|attention)\b)*`
)

var (
	// opening matches a mark at the start of a text. A single word needs a sign after it that makes it a label.
	opening = regexp.MustCompile(`(?i)^(?:\n|` + ornaments + `)*(?:(?:` + markPhrase + `|` + markSentence + `)(?:\b|_)|` +
		markWords + `[*_]*(?: ?[:\])!*_<]| [-–—] |\.?$))`)
	// inText matches the marks that may stand anywhere.
	inText = regexp.MustCompile(`(?im)` + strings.Join([]string{
		`^` + ornaments + `(?:action[-_ ]required|bc[- ](?:warning|break)\b|` + markWords + `[*_]* ?[:\])!*])`, // a label on a line
		`[(\[][*_]*` + markWords + `[*_!]*(?:\)|\](?:[^(]|$)|[,:;]? #\d)`,                                      // in brackets, but no link
		`^ *>` + ornaments + markWords + `[^\pL\pN]*$`,                                                         // all that a quotation's line says
		`^ *[-*+] ` + ornaments + markPhrase + `\b`,                                                            // the start of a nested bullet
		`\A` + ornaments + `[*_\[]breaking\b[^*\]\n]{0,60}(?:\*|\](?:[^(]|$))`,                                 // an opening label that says more
		`!\[` + markWords + `\]`, // a badge
		`(?:^|[\s(])(?:[*_]+|<\w+>)` + markWords + `[:!.]?(?:[*_]|</)`, // in emphasis
		`[.,:;!)\]] +` + markPhrase + ` ?[:!](?:\s|$)`,                 // a label after a sentence or another label
		`\b` + markSentence,
	}, "|"))
	inCapitals = regexp.MustCompile(`(?m)(?:^|[\s(\[*])(?:ACTION[-_ ]REQUIRED|BREAKING\b|` +
		`BACKWARDS?[-\s]INCOMPATIB|INCOMPATIBLE CHANGE|POTENTIAL INCOMPATIBILITY)`)
	// dutyBeforeUpgrade matches a sentence such as "Before upgrading, old jobs must be deleted".
	dutyBeforeUpgrade = regexp.MustCompile(`(?i)\b` + beforeUpgrade + sameSentence + `\bmust\b|\bmust\b` + sameSentence + beforeUpgrade)
	// denied matches "no action required", "not a breaking change" and "Breaking changes: none".
	denied = regexp.MustCompile(`(?i)(?:\b|_)(?:not an?|not|no|non|without)[-\s][*_]*(?:` + markPhrase + `|breaking)|` +
		markWords + `[*_:? ]+(?:none|n/a|no)[*_.]*(?:\n|$)`)
	onlyMark = regexp.MustCompile(`(?i)^(?:\n|` + ornaments + `)*(?:` + markWords + `|` + markSentence + `)(?:[^\pL\pN]|:\w+:|</\w+>)*$`)
)

// withoutDenials returns the text in which to look for a mark, or "" if it can have none.
// Backslashes go, since the stars of a plain text are escaped in its Markdown.
func withoutDenials(text string) string {
	lower := strings.ToLower(text)
	has := func(word string) bool { return strings.Contains(lower, word) }
	isIncompatible := has("compatib") && (has("incompatib") || has("backward"))
	mayHaveMark := has("breaking") || isIncompatible || has("required") && has("action") ||
		has("bc break") || has("bc-break") || has("bc warning") || has("bc-warning")
	if !mayHaveMark {
		return ""
	}
	if text = strings.ReplaceAll(text, `\`, ""); !mayDeny(lower) {
		return text
	}
	return denied.ReplaceAllString(text, "no\n")
}

// mayDeny spares most texts the slow pattern. It looks for the words of a denial right beside those of a mark.
func mayDeny(lower string) bool {
	const reach = 40
	for _, word := range []string{"breaking", "compatib", "required", "bc"} {
		for _, rest, found := strings.Cut(lower, word); found; _, rest, found = strings.Cut(rest, word) {
			at := len(lower) - len(rest) - len(word)
			near := lower[max(0, at-reach):min(len(lower), at+reach)]
			if strings.Contains(near, "no") || strings.Contains(near, "without") || strings.Contains(near, "n/a") {
				return true
			}
		}
	}
	return false
}

var (
	// breakingLabel matches an opening of a few words with "breaking" among them, that a colon, a dash or emphasis sets apart:
	// "Breaking feature:", "Breaking for build systems -", "**Compatibility breaking changes**". Its group is those words.
	breakingLabel = regexp.MustCompile(`(?i)^` + ornaments + `((?:[\w/-]+ ){0,2}breaking(?: [\w/-]+){0,4})(?:[*_]* ?[:;](?:\s|$)|\*| [-–—] )`)
	// breakingVerb matches the word where it describes a bug: "Fix breaking builds", "Line breaking", "Breaking the loop".
	breakingVerb = regexp.MustCompile(`(?i)\b(fix\w*|avoid\w*|stop\w*|prevent\w*|revert\w*|allow\w*|line|word|page|tie|circuit)[- ].*breaking|` +
		`breaking (the|an?|when|out|up|on|with|of)\b`)
)

func hasBreakingLabel(text string) bool {
	match := breakingLabel.FindStringSubmatch(text)
	return match != nil && !breakingVerb.MatchString(match[1])
}

// isFlagged reports whether the Markdown of a note marks it as one that needs action.
func isFlagged(text string) bool {
	if scan.ContainsFold(text, "must") && scan.ContainsFold(text, "upgrad") && dutyBeforeUpgrade.MatchString(text) {
		return true
	}
	text = withoutDenials(text)
	return text != "" && (opening.MatchString(text) || hasBreakingLabel(text) || inCapitals.MatchString(text) || inText.MatchString(text))
}

// OpensWithFlag reports whether a text starts with such a mark, and whether it says nothing else.
func OpensWithFlag(text string) (opens, only bool) {
	text = withoutDenials(text)
	opens = opening.MatchString(text) || hasBreakingLabel(text)
	return opens, opens && onlyMark.MatchString(text)
}

// leadIn matches the end of "This update has a few breaking changes:".
var leadIn = regexp.MustCompile(`(?i)` + markPhrase + `(?:\s\S+){0,4}?[*_]*:[*_]*$`)

// aboutRelease matches the start of "This release is entirely BREAKING changes."
var aboutRelease = regexp.MustCompile(`(?i)^this (release|version|update) is\b`)

// IntroducesFlagged reports whether a paragraph says that the list after it holds breaking changes.
func IntroducesFlagged(text string) bool {
	return leadIn.MatchString(withoutDenials(text)) || aboutRelease.MatchString(text) && isFlagged(text)
}
