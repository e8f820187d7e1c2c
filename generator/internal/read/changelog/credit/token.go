package credit

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/internal/read/syntax"
	"github.com/annals/annals/generator/notes"
)

// token is a piece of a trailer.
type token struct {
	shape      shape
	start, end int
	mention    mention
	sigs       []string
	// inside holds the tokens of a group.
	inside []token
}

var connectives = map[string]shape{
	"and": wordAnd, "&": wordAnd, "with": wordAnd, "by": wordBy, "thanks": wordBy, "thx": wordBy, "in": wordIn, "via": wordIn,
	"closes": wordCloses, "close": wordCloses, "fixes": wordCloses, "resolves": wordCloses, "refs": wordCloses,
	"issue": wordIssue, "issues": wordIssue, "pr": wordPR, "prs": wordPR, "mr": wordPR,
	"contributed": wordContributed, "authored": wordContributed, "submitted": wordContributed,
	"both": filler, "to": filler, "-": dash,
}

// partsWords holds the characters at which a word ends, beside spaces.
var partsWords = [utf8.RuneSelf]bool{'(': true, ')': true, '[': true, ']': true, ',': true, ';': true}

func punctuationShape(r rune) shape {
	switch r {
	case '(', '[', '（':
		return openBracket
	case ')', ']', '）':
		return closeBracket
	case ',', ';', '，', '、':
		return comma
	case '.', '!', '。', ':':
		return stop
	case '–', '—':
		return dash
	}
	return 0
}

// lastToken reads the token that text ends with.
func (r *Reader) lastToken(text string) (token, bool) {
	text = strings.TrimRight(text, " \t\n")
	if start, label, url := lastLink(text); start >= 0 {
		m, ok := mentionOfLink(label, url)
		return tokenOf(m, start, len(text)), ok
	}
	if sigs, start := lastSIGs(text); sigs != nil {
		return token{shape: sigList, start: start, end: len(text), sigs: sigs}, true
	}
	stem := trimBot(text)
	last, size := utf8.DecodeLastRuneInString(text)
	if found := punctuationShape(last); found != 0 && stem == text {
		return token{shape: found, start: len(strings.TrimSuffix(text[:len(text)-size], `\`)), end: len(text)}, true
	}
	start := len(stem)
	for start > 0 && text[start-1] > ' ' && text[start-1] < utf8.RuneSelf && !partsWords[text[start-1]] {
		start--
	}
	if found, ok := connectives[strings.ToLower(text[start:])]; ok {
		return token{shape: found, start: start, end: len(text)}, true
	}
	m, ok := r.mentionOfWord(text[start:])
	return tokenOf(m, start, len(text)), ok
}

// trimBot cuts the end of a handle such as renovate[bot], whose brackets would read as a group.
func trimBot(text string) string {
	return strings.TrimSuffix(strings.TrimSuffix(text, "[bot]"), `\[bot\]`)
}

func tokenOf(m mention, start, end int) token {
	t := token{shape: number, start: start, end: end, mention: m}
	switch {
	case m.Type == refAuthor:
		t.shape = author
	case m.Type == notes.RefCommit && !m.linked:
		t.shape = bareHash
	}
	return t
}

// lastLink finds the link that text ends with. Its start is -1 if there is none.
func lastLink(text string) (start int, label, url string) {
	if !strings.HasSuffix(text, ")") {
		return -1, "", ""
	}
	open := len(text) - 2
	for open > 0 && text[open] != '(' && text[open] != ')' {
		open--
	}
	if open <= 0 || text[open] != '(' || text[open-1] != ']' {
		return -1, "", ""
	}
	const maxLabelLength = 200
	floor := max(0, open-maxLabelLength)
	head := trimBot(text[floor : open-1])
	if start = strings.LastIndexByte(head, '['); start < 0 {
		return -1, "", ""
	}
	inside := text[open+1 : len(text)-1]
	if url = syntax.Destination(inside); url == "" && strings.TrimSpace(inside) != "" {
		return -1, "", "" // words in brackets, not a URL
	}
	return floor + start, text[floor+start+1 : open-1], url
}

// A trailer may be wrapped over a few lines, and a group of PRs over more.
const (
	trailerLines = 4
	groupLines   = 32
)

// lastUnits returns, in source order, the tokens that text ends with. Brackets and what they hold are one group.
// The second result is where the search ended. The next call overwrites the tokens.
func (r *Reader) lastUnits(text string) ([]token, int) {
	units, inside := r.units[:0], r.tokens[:0]
	defer func() { r.units = units }()
	depth, at, lines, grouped := 0, len(text), 0, false
	for lines <= trailerLines || depth > 0 && lines <= groupLines && !grouped {
		t, ok := r.lastToken(text[:at])
		if !ok || t.shape == openBracket && depth == 0 {
			break
		}
		at, lines = t.start, lines+strings.Count(text[t.start:at], "\n")
		if t.shape == closeBracket {
			depth++
		}
		if depth == 0 {
			units = append(units, t)
			continue
		}
		if inside = append(inside, t); t.shape != openBracket {
			continue
		}
		if depth--; depth == 0 {
			units, inside, grouped = append(units, groupOf(inside)), inside[len(inside):], true
		}
	}
	return reversed(units), at
}

// groupOf makes one token of brackets and their content, given backwards. Brackets that name nothing are no group.
func groupOf(backwards []token) token {
	whole := token{shape: filler, end: backwards[0].end, inside: reversed(backwards)}
	whole.start = whole.inside[0].start
	for _, t := range whole.inside {
		if t.mention.Type != "" {
			whole.shape = group
		}
	}
	return whole
}

func reversed(tokens []token) []token {
	slices.Reverse(tokens)
	return tokens
}
