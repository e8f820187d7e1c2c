package effect

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
	"github.com/annals/annals/generator/internal/base/token"
)

// word is a token, or all tokens of a code span.
type word struct {
	// text is in lower case, or one of the constants below.
	text string
	// first is the word's first token, and from is its index. to is the index of the next word's first token.
	first    *token.Token
	from, to int
	// opens is set for the first word of a line that does not continue a sentence.
	opens token.Line
	// owns is set for a possessive: "the agent's".
	owns bool
}

// These placeholders replace the text of any word of their type.
const (
	flagName    = "FLAG"
	codeName    = "CODE"
	versionName = "VERSION"
	codeBlock   = "BLOCK"
)

// clause is a sentence or an item of a list, or some of the words of one.
type clause []word

func clauses(tokens token.List) []clause {
	var all []clause
	open := make(clause, 0, len(tokens)) // each clause takes the next part of this
	var line token.Line
	end := func() {
		if len(open) > 0 {
			all, open = append(all, slices.Clip(open)), open[len(open):]
		}
	}
	for i := 0; i < len(tokens); {
		w := wordAt(tokens, i)
		i = w.to
		switch w.text {
		case token.Newline:
			if wraps := w.first.Before == token.LoneWord && len(open) > 0 && open[0].opens == 0; !wraps {
				end()
				line = w.first.Before
			}
		case token.Stop, ";":
			end()
		case "=":
		case "s":
			if len(open) > 0 {
				open[len(open)-1].owns = true
			}
		default:
			w.opens, line = line, 0
			open = append(open, w)
		}
	}
	end()
	return all
}

func wordAt(tokens token.List, i int) word {
	first := &tokens[i]
	w := word{text: first.Lower, first: first, from: i, to: i + 1}
	for first.Code != nil && w.to < len(tokens) && tokens[w.to].Code == first.Code {
		w.to++
	}
	switch {
	case first.Code != nil && first.Code.Block:
		w.text = codeBlock
	case strings.HasPrefix(first.Text, "--"):
		w.text = flagName
	case strings.HasSuffix(first.Text, "DeprecationWarning"):
		w.text = warningClass
	case first.Lower == "that" && (tokens.Word(i-1) == "means" || tokens.Word(i-1) == "note"):
		w.text = ":" // what follows is a statement of its own
	case token.IsVersion(first.Lower) && strings.Trim(first.Lower, "v0123456789.") == "":
		w.text = versionName
	case first.Code != nil, isIdentifier(first) && !strings.HasPrefix(first.Text, "apiVersion"):
		w.text = codeName
	}
	return w
}

// isIdentifier matches code without backticks: podIP, max_size, close(), Client.Get, Jar::Lid.
func isIdentifier(t *token.Token) bool {
	isLetter := func(i int) bool { return scan.IsLower(token.ByteAt(t.Lower, i)) }
	for i := 1; i < len(t.Text); i++ {
		switch c := t.Text[i]; {
		case c == '_', scan.IsUpper(c) && scan.IsLower(t.Text[i-1]):
			return true
		case (c == '.' || c == '#' || c == ':') && isLetter(i+1) && isLetter(i+2):
			return true
		}
	}
	return t.Call
}

// isName also matches what may be a name without looking like code: sync-period, jobs/v1, Timer.
func (w word) isName() bool {
	text := w.first.Text
	return w.text == codeName || w.text == flagName || w.first.Quoted || strings.ContainsAny(text, "-/") || scan.IsUpper(text[0])
}

// word returns "" outside the clause.
func (c clause) word(i int) string {
	if i < 0 || i >= len(c) {
		return ""
	}
	return c[i].text
}

func (c clause) isName(i int) bool { return 0 <= i && i < len(c) && c[i].isName() }

// index returns the place of the first word that is in the set, or -1.
func (c clause) index(words set) int {
	return slices.IndexFunc(c, func(w word) bool { return words[w.text] })
}

func (c clause) has(words set) bool { return c.index(words) >= 0 }

func (c clause) hasCode() bool { return c.has(names) || c.has(flagNames) }

func (c clause) find(text string) int {
	return slices.IndexFunc(c, func(w word) bool { return w.text == text })
}

// skip returns the first place from i on, going by step, whose word is not in the set.
func (c clause) skip(i, step int, skipped set) int {
	for skipped[c.word(i)] {
		i += step
	}
	return i
}

// holds reports whether one of the words has the token with the index i.
func (c clause) holds(i int) bool {
	return slices.ContainsFunc(c, func(w word) bool { return w.from <= i && i < w.to })
}

// reverts matches `Revert "Remove the --port flag"`.
func (c clause) reverts() bool {
	return slices.ContainsFunc(c[:min(len(c), 3)], func(w word) bool { return strings.HasPrefix(w.text, "revert") })
}

// isChore matches a label of work that users do not see: "perf: remove a copy".
func (c clause) isChore() bool { return c.word(1) == ":" && chores[c.word(0)] }

// opens reports whether the verb at i says what the release does: "Remove", "cli: remove", "We have removed", "and remove".
func (c clause) opens(i int) bool {
	for i--; openers[c.word(i)]; i-- {
		if clauseStarts[c.word(i)] {
			return !c[:i].has(adviceOrCondition)
		}
	}
	followsLabel := i == 0 && (c.word(0) == "breaking" || strings.Contains(c.word(0), "-")) // "kube-proxy removes"
	followsMark := c.word(i) == "required" || c.word(i) == ")"                              // "Action required Remove", "(cli) Remove"
	return i < 0 || followsLabel || followsMark
}

// verbStart returns where the auxiliaries and adverbs before the participle at i begin.
func (c clause) verbStart(i int) int {
	for auxiliaries[c.word(i-1)] || adverbs[c.word(i-1)] {
		i--
	}
	return i
}

// isPassive matches "is removed", "is deprecated and removed", and a short "`old()` removed".
// The participle is at i, and its auxiliaries begin at start.
func (c clause) isPassive(start, i int) bool {
	switch {
	case c.word(start-1) == "we":
		return false
	case c[start:i].has(formsOfBe), c.word(i-1) == "now" && start > 1:
		return true
	case c.word(start-1) == "and":
		return c.word(start-2) == "deprecated"
	}
	const maxSubject = 5
	hasSubject := start > 0 && !openers[c.word(start-1)] && i <= maxSubject
	hasNoObject := i == len(c)-1 || c.word(i+1) == "," || c.word(i+1) == "("
	return hasSubject && hasNoObject
}

// isPlanned matches "will be removed", "to be removed" and "scheduled for removal".
func (c clause) isPlanned(i int) bool {
	isInfinitive := c.word(i-2) == "to" && c.word(i-1) == "be"
	return c[max(0, i-4):i].has(futures) || isInfinitive || c.word(i-1) == "for" && c.word(i) == "removal"
}

// namesRelease reports whether the clause soon says when: "in 2.0", "in a future release".
func (c clause) namesRelease() bool { return c[:min(len(c), 8)].has(releaseWords) }

// seriesAfter returns the version in "removed in v1.25" and "deprecated since Kubernetes 1.8".
func (c clause) seriesAfter(verb int) string {
	if at := c.skip(verb+1, 1, beforeSeries); dateWords[c.word(verb+1)] && c.word(at) == versionName {
		return strings.TrimPrefix(c[at].first.Lower, "v")
	}
	return ""
}

// firstSeries returns the first version that the clause gives as a time.
func (c clause) firstSeries() string {
	for i := range c {
		if series := c.seriesAfter(i); series != "" {
			return series
		}
	}
	return ""
}
