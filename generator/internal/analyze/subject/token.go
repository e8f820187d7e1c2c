package subject

import (
	"slices"
	"strings"

	"github.com/annals/annals/generator/internal/base/scan"
)

// token is a word or a mark of punctuation. Dots, slashes and dashes inside a word belong to it.
type token struct {
	text, lower string
	// quoted is set for a word that stands alone in backticks or quotes.
	quoted bool
	// partial is set for a word that is only a part of a name, as in `--log-*` or `jobs_{ok,failed}`.
	partial bool
}

type tokens []token

// The tokens that stand for several spellings.
const (
	stop    = "."
	newline = "\n"
	arrow   = "->"
)

var escapes = strings.NewReplacer(`\_`, "_", `\-`, "-", `\*`, "*", "&#39;", "'", "&#34;", `"`, "&gt;", ">", "&lt;", "<")

func unescape(text string) string {
	if strings.IndexByte(text, '\\') < 0 && strings.IndexByte(text, '&') < 0 {
		return text
	}
	return escapes.Replace(text)
}

// split appends the tokens of a Markdown text, less its web addresses.
func split(text string, into tokens) tokens {
	lower := lowerASCII(text)
	for i := 0; i < len(text); {
		rest, mark, size := text[i:], "", 1
		switch c := rest[0]; {
		case c == ' ', c == '\n' && wraps(text, i):
		case strings.HasPrefix(rest, "-->"), strings.HasPrefix(rest, "→"):
			mark, size = arrow, 3
		case strings.HasPrefix(rest, "->"), strings.HasPrefix(rest, "=>"):
			mark, size = arrow, 2
		case c == 'h' && (strings.HasPrefix(rest, "https://") || strings.HasPrefix(rest, "http://")):
			size = lengthBefore(rest, " \n)>`\"")
		case strings.HasPrefix(rest, "]("):
			size = 1 + lengthBefore(rest[1:], " \n)")
			if byteAt(rest, size) == ')' {
				size++
			}
		case inWord(c):
			into, size = appendWord(into, text, lower, i)
		case strings.IndexByte(",;:()=\n&", c) >= 0:
			mark = rest[:1]
		case c == '!', c == '?':
			mark = stop
		}
		if mark != "" {
			into = append(into, token{text: mark, lower: mark})
		}
		i += size
	}
	return into
}

// wraps reports whether the line break at i is inside a sentence, and not before an item or a name alone on its line.
func wraps(text string, i int) bool {
	next := strings.TrimSpace(text[i+1 : i+1+lengthBefore(text[i+1:], "\n")])
	first, rest, _ := strings.Cut(next, " ")
	isItem := first == "-" || first == "*" || first == "+" || scan.IsDigit(byteAt(first, 0)) && strings.HasSuffix(first, ".")
	return rest != "" && !isItem && byteAt(text, i-1) != '\n' && byteAt(text, i-1) != ':'
}

func appendWord(into tokens, text, lower string, from int) (tokens, int) {
	next := from + 1
	for next < len(text) && inWord(text[next]) && !strings.HasPrefix(text[next:], "->") {
		next++
	}
	start, end := from, next
	for start < end && text[start] == '_' {
		start++
	}
	for end > start && !scan.IsAlphanumeric(text[end-1]) {
		end--
	}
	if start < end {
		before, after := byteAt(text, from-1), byteAt(text, end)
		endsQuote := isQuote(after) || after == '=' || after == ' ' && isQuote(byteAt(text, end+1))
		endsInDash := after == '-' && end < next
		// Underscores on both sides are emphasis, and so are stars.
		hasOneUnderscore := (start > from) != (after == '_')
		hasWildcard := after == '*' && before != '*' && byteAt(text, end+1) != '*'
		into = append(into, token{
			text:    text[start:end],
			lower:   lower[start:end],
			quoted:  isQuote(before) && endsQuote,
			partial: endsInDash || hasOneUnderscore || hasWildcard,
		})
	}
	if text[next-1] == '.' && !strings.HasSuffix(lower[:next], "e.g.") && !strings.HasSuffix(lower[:next], "i.e.") {
		into = append(into, token{text: stop, lower: stop})
	}
	return into, next - from
}

// word returns token i in lower case, or "" if there is none.
func (t tokens) word(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i].lower
}

// words returns the tokens in lower case. They are parts of a copy of the text, not of the text itself.
func (t tokens) words() []string {
	words := make([]string, len(t))
	for i, word := range t {
		words[i] = word.lower
	}
	return words
}

// skip returns the first index from i on, going by step, whose token is not in the set.
func (t tokens) skip(i, step int, skipped set) int {
	for skipped[t.word(i)] {
		i += step
	}
	return i
}

// sentence returns the tokens of the sentence around i, or the nearest ones of a long one.
func (t tokens) sentence(i int) tokens {
	const reach = 30
	start, end := i, i
	for start > max(0, i-reach) && t[start-1].text != stop {
		start--
	}
	for end < min(len(t), i+reach) && t[end].text != stop {
		end++
	}
	return t[start:end]
}

func (t tokens) hasAny(words set) bool {
	return slices.ContainsFunc(t, func(word token) bool { return words[word.lower] })
}

var joiners = setOf(", and or &")

// listEnd returns the index after a list of names such as "A=true, B and C" whose first is at i.
func (t tokens) listEnd(i int, isName func(token) bool) int {
	for {
		end := i + 1
		if t.word(end) == "=" && (t.word(end+1) == "true" || t.word(end+1) == "false") {
			end += 2
		}
		i = t.skip(end, 1, joiners)
		if i == end || i >= len(t) || !isName(t[i]) {
			return end
		}
	}
}

// lists calls visit with the bounds of each list of names. One name is a list too.
func (t tokens) lists(isName func(token) bool, visit func(start, end int)) {
	for i := 0; i < len(t); i++ {
		if isName(t[i]) {
			end := t.listEnd(i, isName)
			visit(i, end)
			i = end - 1
		}
	}
}

type set = map[string]bool

// setOf is scan.Set with more members, which may be white space.
func setOf(words string, more ...string) set {
	s := scan.Set(words)
	for _, word := range more {
		s[word] = true
	}
	return s
}

// lowerASCII keeps every byte in its place.
func lowerASCII(text string) string {
	lower := []byte(text)
	for i, c := range lower {
		if scan.IsUpper(c) {
			lower[i] = c + 'a' - 'A'
		}
	}
	return string(lower)
}

func lengthBefore(text, stops string) int {
	if i := strings.IndexAny(text, stops); i >= 0 {
		return i
	}
	return len(text)
}

func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func isQuote(c byte) bool { return c == '`' || c == '"' || c == '\'' }

func inWord(c byte) bool {
	return scan.IsAlphanumeric(c) || c == '-' || c == '_' || c == '.' || c == '/' || c == '@'
}
