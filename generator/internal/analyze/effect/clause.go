package effect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// clause is a sentence or an item of a list, in lower-case words and a few marks.
type clause []string

// These words stand for any name of their sort.
const (
	flagName    = "FLAG"
	codeName    = "CODE"
	versionName = "VERSION"
)

var (
	// pieces finds, in this order: a code block, a code span, a link's target, an address, the start of an item or
	// paragraph, a word, a mark.
	pieces = regexp.MustCompile("(?s)```.*?```|`[^`\n]+`|\\]\\([^)\\s]*\\)|https?://[^\\s)]+|\n\\s*(?:[-*+] |\n)|" +
		`[\w-]+(?:[./#'][\w-]+)*(?:\(\))?|[.!?;](?:\s|$)|[,:()]`)
	// "[Storage] Remove" is read like "Storage: Remove".
	leadingTag = regexp.MustCompile(`^\W*\[([\w /-]{1,30})\][*_]* `)
	// A line that begins with a verb in capitals is a sentence of its own.
	unpunctuated  = regexp.MustCompile(`\n\s*(Remove|Drop|Delete|Deprecate)`)
	versionNumber = regexp.MustCompile("^`?v?\\d+(\\.\\d+)+`?$")
	// identifier fits code without backticks: podIP, max_size, close(), Client.Get.
	identifier = regexp.MustCompile(`[a-z][A-Z]|\w_\w|\(\)|[A-Za-z][.#][A-Za-z]{2}`)
)

func clauses(text string) []clause {
	all := []clause{nil}
	text = unpunctuated.ReplaceAllString(leadingTag.ReplaceAllString(text, "$1: "), ". $1")
	for _, piece := range pieces.FindAllString(text, -1) {
		last := &all[len(all)-1]
		switch {
		case strings.HasPrefix(piece, "```"), strings.HasPrefix(piece, "]("), strings.Contains(piece, "://"), piece == "-":
		case strings.ContainsAny(piece[:1], "\n.!?;"):
			all = append(all, nil)
		case strings.HasPrefix(strings.TrimPrefix(piece, "`"), "--"):
			*last = append(*last, flagName)
		case strings.Contains(piece, "DeprecationWarning"):
			*last = append(*last, "deprecation", "warning")
		case versionNumber.MatchString(piece):
			*last = append(*last, versionName)
		case piece[0] == '`', identifier.MatchString(piece) && piece != "apiVersion" && piece != "apiVersions":
			*last = append(*last, codeName)
		default:
			*last = append(*last, strings.ToLower(strings.Trim(piece, "_")))
		}
	}
	return all
}

// word returns "" outside the clause.
func (c clause) word(i int) string {
	if i < 0 || i >= len(c) {
		return ""
	}
	return c[i]
}

func (c clause) has(words set) bool {
	return slices.ContainsFunc(c, func(word string) bool { return words[word] })
}

// undoes fits `Revert "Remove the --port flag"`.
func (c clause) undoes() bool {
	return slices.ContainsFunc(c[:min(len(c), 3)], func(word string) bool { return strings.HasPrefix(word, "revert") })
}

// opens reports whether the verb at i tells what the release does: "Remove", "cli: remove", "We have removed", "and remove".
func (c clause) opens(i int) bool {
	for i--; i >= 0 && openers[c[i]]; i-- {
		if c[i] == ":" || c[i] == "we" || c[i] == "and" || c[i] == "," {
			return !c[:i].has(circumstances)
		}
	}
	followsLabel := i == 0 && (c[0] == "breaking" || strings.Contains(c[0], "-")) // "kube-proxy removes"
	followsMark := c.word(i) == "required" || c.word(i) == ")"                    // "Action required Remove", "(cli) Remove"
	return i < 0 || followsLabel || followsMark
}

// circumstances open a sentence that tells of behaviour or gives advice: "If the file is there, remove it".
var circumstances = scan.Set("if when please should must will")

// object returns the words after i that name a thing.
func (c clause) object(i int) clause {
	rest := c[min(i+1, len(c)):]
	if rest.word(0) == "of" || rest.word(0) == ":" {
		rest = rest[1:]
	}
	if end := slices.IndexFunc(rest, func(word string) bool { return phraseEnds[word] }); end >= 0 {
		return rest[:end]
	}
	return rest
}

// verbStart returns where the auxiliaries and adverbs before the participle at i begin.
func (c clause) verbStart(i int) int {
	for auxiliaries[c.word(i-1)] || adverbs[c.word(i-1)] {
		i--
	}
	return i
}

// subject returns the words before the verb at i, from the last label on, without asides.
func (c clause) subject(i int) clause {
	var words clause
	depth := 0
	for _, word := range c[:max(i, 0)] {
		switch {
		case word == "(":
			depth++
		case word == ")":
			depth = max(0, depth-1)
		case depth > 0:
		case word == ":":
			words = nil
		default:
			words = append(words, word)
		}
	}
	return words
}

// head returns the words that name the thing of a subject: "the flag" of "the flag for the log".
func (c clause) head() clause {
	for i, word := range c {
		if i > 0 && phraseEnds[word] && word != "," {
			return c[:i]
		}
	}
	return c
}

// lastConjunct drops what has had its own verb: "B" of "A is gone and B".
func (c clause) lastConjunct() clause {
	if and := slices.Index(c, "and"); and > 0 && c[:and].has(beings) {
		return c[and+1:]
	}
	return c
}

// isCircumstance reports whether a subject belongs to a condition or an aside, as in "a panic when a pod" and
// "the flag, which". In "the flag that was deprecated" the aside has had its own verb.
func (c clause) isCircumstance() bool {
	if aside := slices.IndexFunc(c, func(word string) bool { return word == "that" || word == "which" }); aside > 0 {
		if beings[c.word(aside+1)] && !c[:aside].has(conditions) {
			return strings.HasPrefix(c[0], "fix")
		}
	}
	for i := len(c) - 1; i >= 0; i-- {
		switch word := c[i]; {
		case word == ",", word == "graduated":
			return false
		case word == "as" && (c.word(i+1) == "of" || c.word(i+1) == "well"):
		case conditions[word]:
			return true
		}
	}
	return strings.HasPrefix(c.word(0), "fix")
}
