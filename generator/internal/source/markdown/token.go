package markdown

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/annals/annals/generator/notes"
)

// token is a piece of a trailer. Its shape is one byte, so that a run of tokens can be matched as a string.
type token struct {
	shape      byte
	start, end int
	mention    mention
	sigs       []string
	// inside holds the tokens of a group.
	inside []token
}

const (
	shapeOpen   = '('
	shapeClose  = ')'
	shapeComma  = ','
	shapeStop   = '.'
	shapeDash   = '-'
	shapeAnd    = '&'
	shapeNumber = 'N' // a PR, an issue, a ticket or a linked commit
	shapeHash   = 'H' // a bare hash, which counts only in a group
	shapeAuthor = 'A'
	shapeSIGs   = 'S'
	shapeGroup  = 'G'
	shapeBy     = 'b'
	shapeCredit = 'w' // a word before "by" that names the author, not a reporter
	shapeIn     = 'i'
	shapeCloses = 'c'
	shapeIssue  = 'u'
	shapePR     = 'p'
	shapeFiller = 'f'
)

var connectives = map[string]byte{
	"and": shapeAnd, "&": shapeAnd, "with": shapeAnd, "by": shapeBy, "thanks": shapeBy, "thx": shapeBy, "in": shapeIn, "via": shapeIn,
	"closes": shapeCloses, "close": shapeCloses, "fixes": shapeCloses, "resolves": shapeCloses, "refs": shapeCloses,
	"issue": shapeIssue, "issues": shapeIssue, "pr": shapePR, "prs": shapePR, "mr": shapePR,
	"contributed": shapeCredit, "authored": shapeCredit, "submitted": shapeCredit,
	"both": shapeFiller, "to": shapeFiller, "-": shapeDash,
}

var partsWords = [utf8.RuneSelf]bool{'(': true, ')': true, '[': true, ']': true, ',': true, ';': true}

func punctuationShape(r rune) byte {
	switch r {
	case '(', '[', '（':
		return shapeOpen
	case ')', ']', '）':
		return shapeClose
	case ',', ';', '，', '、':
		return shapeComma
	case '.', '!', '。', ':':
		return shapeStop
	case '–', '—':
		return shapeDash
	}
	return 0
}

// lastToken reads the token that text ends with.
func (r *reader) lastToken(text string) (token, bool) {
	text = strings.TrimRight(text, " \t\n")
	if start, label, url := lastLink(text); start >= 0 {
		m, ok := r.mentionOfLink(label, url)
		return tokenOf(m, start, len(text)), ok
	}
	if sigs, start := lastSIGs(text); sigs != nil {
		return token{shape: shapeSIGs, start: start, end: len(text), sigs: sigs}, true
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(text, "[bot]"), `\[bot\]`)
	last, size := utf8.DecodeLastRuneInString(text)
	if shape := punctuationShape(last); shape != 0 && stem == text {
		return token{shape: shape, start: len(strings.TrimSuffix(text[:len(text)-size], `\`)), end: len(text)}, true
	}
	start := len(stem)
	for start > 0 && text[start-1] > ' ' && text[start-1] < utf8.RuneSelf && !partsWords[text[start-1]] {
		start--
	}
	if shape, ok := connectives[strings.ToLower(text[start:])]; ok {
		return token{shape: shape, start: start, end: len(text)}, true
	}
	m, ok := r.mentionOfWord(text[start:])
	return tokenOf(m, start, len(text)), ok
}

func tokenOf(m mention, start, end int) token {
	t := token{shape: shapeNumber, start: start, end: end, mention: m}
	switch {
	case m.Type == refAuthor:
		t.shape = shapeAuthor
	case m.Type == notes.RefCommit && !m.linked:
		t.shape = shapeHash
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
	floor := max(0, open-200)
	head := strings.TrimSuffix(strings.TrimSuffix(text[floor:open-1], "[bot]"), `\[bot\]`)
	if start = strings.LastIndexByte(head, '['); start < 0 {
		return -1, "", ""
	}
	inside := text[open+1 : len(text)-1]
	if url = destination(inside); url == "" && strings.TrimSpace(inside) != "" {
		return -1, "", "" // words in brackets, not an address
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
func (r *reader) lastUnits(text string) ([]token, int) {
	units, inside := r.units[:0], r.tokens[:0]
	defer func() { r.units = units }()
	depth, at, lines, grouped := 0, len(text), 0, false
	for lines <= trailerLines || depth > 0 && lines <= groupLines && !grouped {
		t, ok := r.lastToken(text[:at])
		if !ok || t.shape == shapeOpen && depth == 0 {
			break
		}
		at, lines = t.start, lines+strings.Count(text[t.start:at], "\n")
		if t.shape == shapeClose {
			depth++
		}
		if depth == 0 {
			units = append(units, t)
			continue
		}
		if inside = append(inside, t); t.shape != shapeOpen {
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
	group := token{shape: shapeFiller, end: backwards[0].end, inside: reversed(backwards)}
	group.start = group.inside[0].start
	for _, t := range group.inside {
		if t.mention.Type != "" {
			group.shape = shapeGroup
		}
	}
	return group
}

func reversed(tokens []token) []token {
	slices.Reverse(tokens)
	return tokens
}

func shapes(tokens []token) string {
	out := make([]byte, len(tokens))
	for i := range tokens {
		out[i] = tokens[i].shape
	}
	return string(out)
}
